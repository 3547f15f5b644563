"""Talking to the people at the keyboard."""

import sys
from contextlib import suppress
from typing import Any

from recreations.core import State
from recreations.kit.scene import Scene


class Terminal:
    """Colour where the terminal takes it, and none in a pipe or under `NO_COLOR`."""

    def __init__(self) -> None:
        from rich.console import Console

        self._console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 - importing it gives `input` its line editing.

    def say(self, text: str = "", style: str | None = None) -> None:
        self._console.print(text, style=None if self._console.no_color else style)

    def show(self, state: State[Any], seat: int | None) -> None:
        """Draw what the seat may see; with none, what the referee sees."""
        from rich.text import Text

        scene = state.scene(seat)
        self.say()
        if isinstance(scene, Scene) and not self._console.no_color:
            self._console.print(Text.from_ansi(scene.text(colour=True)))
        else:
            self.say(state.render(seat))

    def ask(self, prompt: str) -> str:
        """Return a line of input. Raises `EOFError` at its end."""
        try:
            return input(prompt).strip()
        except UnicodeDecodeError:
            return "?"

    def clear(self) -> None:
        self._console.clear()
