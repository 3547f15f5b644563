"""A game as it is stored: its slug, its options and its moves."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Self

import attrs

from recreations.core import IllegalMove, InvalidFile, RecreationsError, Rules, State
from recreations.core.checks import whole
from recreations.core.files import PathLike, as_path, read_versioned, write_atomically
from recreations.core.options import to_json
from recreations.core.rules import values_of
from recreations.core.text import brief, suggest
from recreations.registry import make_rules

FORMAT = 1
_KEYS = ("format", "game", "options", "moves")


@attrs.frozen
class Record:
    """An immutable game record. Make one with `start` or `load`.

    Attributes:
        slug: The game's name in the catalog.
        rules: Its `Rules`; `options` gives them by name.
        moves: The text of each move so far.
        state: The position that they lead to.

    >>> record = Record.start("nim", heaps=(3, 4, 5)).play("1-2").play("3-5")
    >>> record.moves, record.state.heaps, record.undo().state.heaps
    (('1-2', '3-5'), (1, 4, 0), (1, 4, 5))
    """

    slug: str
    rules: Rules
    moves: tuple[str, ...]
    state: State[Any] = attrs.field(eq=False, repr=False)

    @classmethod
    def start(cls, slug: str, /, **options: Any) -> Self:
        """Begin a record, with the arguments of `new`."""
        rules = make_rules(slug, options)
        return cls(slug, rules, (), rules.start())

    @property
    def options(self) -> dict[str, Any]:
        """Every option, defaults included, so that a changed default cannot change the game."""
        return values_of(self.rules)

    def play(self, *moves: object) -> Self:
        """Return the record with more moves, each given as itself or as its text."""
        state, texts = self.state, []
        for given in moves:
            move = state.parse_move(given) if isinstance(given, str) else given
            state = state.apply(move)
            texts.append(str(move))
        return type(self)(self.slug, self.rules, (*self.moves, *texts), state)

    def undo(self, moves: int = 1) -> Self:
        """Return the record without its last moves."""
        kept = len(self.moves) - whole("moves", moves)
        if kept < 0:
            raise IllegalMove(f"there is no move to undo before the {len(self.moves)} played")
        return type(self)(self.slug, self.rules, (), self.rules.start()).play(*self.moves[:kept])

    def states(self) -> Iterator[State[Any]]:
        """Yield the first position, and the one after each move."""
        state = self.rules.start()
        yield state
        for text in self.moves:
            state = state.play(text)
            yield state

    def save(self, path: PathLike) -> None:
        """Write the record as JSON. The file is replaced in one step, or not at all."""
        options = {name: to_json(value) for name, value in self.options.items()}
        values = (FORMAT, self.slug, options, self.moves)
        lines = [f'  "{key}": {json.dumps(v)}' for key, v in zip(_KEYS, values, strict=True)]
        write_atomically(as_path("path", path), "{\n" + ",\n".join(lines) + "\n}\n")

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read a record and replay it. Only games in the catalog are ever imported.

        Raises:
            InvalidFile: Naming the cause and, for an illegal move, its number.
        """
        document = read_versioned(as_path("path", path), "record", FORMAT)
        try:
            slug, options, moves = _parts(document)
            return cls.start(slug, **options)._replay(moves)
        except RecreationsError as error:
            raise InvalidFile(f"{path}: {error}") from error

    def _replay(self, texts: Iterable[object]) -> Self:
        state, played = self.state, []
        for number, text in enumerate(texts, 1):
            try:
                move = state.parse_move(_quoted(text))
                state = state.apply(move)
            except IllegalMove as error:
                raise IllegalMove(f"move {number}: {error}") from None
            played.append(str(move))
        return type(self)(self.slug, self.rules, tuple(played), state)


def _parts(document: dict[str, Any]) -> tuple[str, dict[str, Any], list[object]]:
    if "game" not in document:
        raise InvalidFile('a record needs a "game"')
    for key in document:
        if key not in _KEYS:  # A misspelt "moves" must not load as an empty game.
            raise InvalidFile(f"a record has no key {brief(key)}{suggest(key, _KEYS)}")
    options, moves = document.get("options", {}), document.get("moves", [])
    if not isinstance(options, dict):
        raise InvalidFile(f'"options" must be an object, got {brief(options)}')
    if not isinstance(moves, list):
        raise InvalidFile(f'"moves" must be a list, got {brief(moves)}')
    slug = _quoted(document["game"])
    return slug.strip().lower() if isinstance(slug, str) else slug, options, moves


def _quoted(value: Any) -> Any:
    """People write the move 5, and the game 1001, without quotes."""
    return str(value) if type(value) is int else value
