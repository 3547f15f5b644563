"""Keeping a game in a file while it is played."""

import os
import shlex
import tempfile
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from recreations.cli.terminal import Terminal
from recreations.core import InvalidFile, InvalidOption
from recreations.core.files import as_path
from recreations.records import Record


class Saver:
    """Writes one game's records. The game's own file is `path`, and no other is overwritten.

    `flags` are those that set the same table again, for the command that resumes the game.
    """

    def __init__(
        self, terminal: Terminal, first: Record, path: Path | None, flags: Sequence[str]
    ) -> None:
        self._terminal, self._first, self._path, self._flags = terminal, first, path, flags

    def save(self, record: Record, name: str = "") -> None:
        """Save under this name, which becomes the game's own; by default, a new one if need be."""
        path = os.path.expanduser(name) or self._path or _unused(Path(), record.slug)
        if self._write(record, path):
            self._announce(record)

    def update(self, record: Record) -> None:
        """Bring the game's own file up to date, if it has one."""
        if self._path is not None:
            self._write(record, self._path)

    def rescue(self, record: Record) -> None:
        """Save a game in which something has happened, wherever it can be written."""
        if self._path is None and record == self._first:
            return
        spares = (_unused(folder, record.slug) for folder in (Path(), Path(tempfile.gettempdir())))
        if any(path is not None and self._write(record, path) for path in (self._path, *spares)):
            self._announce(record)

    def _write(self, record: Record, name: str | Path) -> bool:
        try:
            path = as_path("the name", name)
            if path != self._path and os.path.lexists(path):
                raise InvalidFile(f"{path} already exists: choose another name")
            record.save(path)
        except (InvalidFile, InvalidOption) as error:
            self._terminal.say(str(error), "red")
            return False
        self._path = path
        return True

    def _announce(self, record: Record) -> None:
        if record.state.outcome() is None:
            words = ["play", "--resume", str(self._path), *self._flags]
            self._terminal.say(f"saved; go on with: recreations {shlex.join(words)}")
        else:
            self._terminal.say(f"saved; see: recreations replay {shlex.quote(str(self._path))}")


def _unused(folder: Path, slug: str) -> Path:
    paths = (folder / f"{slug}-{number}.json" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
