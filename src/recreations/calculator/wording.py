"""Reading a move in the words of the book's sample plays."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from recreations.core import IllegalMove
from recreations.core.text import normalize

M = TypeVar("M")

ACE = "^(ace|a)$", "1"
VERBS = ("^add", "+"), ("^subtract", "-"), ("^multiply(by)?", "*"), ("^divide(by)?", "/")


def reworded(read: Callable[[str], M], text: str, *changes: tuple[str, str]) -> M:
    """Read `text` as it stands, or else with each pattern replaced in turn.

    The patterns see it in lower case, with no spaces, quotes or full stop. A refusal quotes what
    was typed.
    """
    try:
        return read(text)
    except IllegalMove:
        words = normalize(text).strip('"“”').rstrip(".")
        for pattern, replacement in changes:
            words = re.sub(pattern, replacement, words)
        with suppress(IllegalMove):
            return read(words)
        raise
