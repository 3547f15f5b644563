"""A move's text as words and the marks between them, and which marks may stand for which."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from recreations.core.text import plain_signs

TOUCHING, BLANK = "", " "

_WRAPPING = re.compile(r"""[()\[\]{}'"`\u2018\u2019“”]""")
_SYNONYMS = (
    (re.compile(r"[-=]?>|→"), ">"),
    (re.compile(r"[\u2010-\u2014]|(?<=\S)--(?=\w)"), "-"),
    # An x between cells is a mark. It is held as a sign that no word contains.
    (re.compile(r"(?<=\d)x(?=[a-z]?\d)", re.IGNORECASE), "×"),
)
# People type these for marks, in a game that does not have them as words.
SPOKEN = {
    "to": (re.compile(r"(?<=\S)\s+to\s+(?=\S)", re.IGNORECASE), ">"),
    "and": (re.compile(r"(?<=\S)\s+and\s+(?=\S)", re.IGNORECASE), "&"),
    "x": (re.compile(r"(?<![^\W\d])x(?![^\W\d])", re.IGNORECASE), "×"),
}
# A minus after another mark belongs to its number. An unknown symbol is a word.
_WORD = re.compile(r"((?:(?<=[\s,;])-)?\d+|[^\W\d_]+|[^\w\s,;:.|/*+=@&>×-])")
_FREE = (BLANK, ";", "_", ">")  # Typed, these say only that one word has ended.
_PARTING = ("-", ",", ":", "@", "=", "_", ";", "|", ".", ">", BLANK)


class Notation(NamedTuple):
    """Words, with a mark before, between and after them.

    >>> Notation.of("c3 to d4", ["to"])
    Notation(words=('c', '3', 'd', '4'), marks=('', '', '>', '', ''))
    """

    words: tuple[str, ...]
    marks: tuple[str, ...]

    @classmethod
    def of(cls, text: str, spoken: Iterable[str] = ()) -> "Notation":
        text = _WRAPPING.sub(" ", plain_signs(text))
        for pattern, mark in (*_SYNONYMS, *map(SPOKEN.__getitem__, spoken)):
            text = pattern.sub(mark, text)
        parts = _WORD.split(text.strip().rstrip(",;. "))
        gaps = [gap.replace("×", "x") for gap in parts[::2]]
        marks = [BLANK if gap.isspace() else "".join(gap.split()) for gap in gaps]
        return cls(tuple(parts[1::2]), tuple(marks))

    @property
    def shape(self) -> tuple[tuple[bool, ...], tuple[str, ...]]:
        """What is left when only the kind of each word is kept."""
        return tuple([word[-1].isdigit() for word in self.words]), self.marks

    def spelt(self, marks: tuple[str, ...]) -> str:
        """Return these words with other marks."""
        return "".join(map(str.__add__, marks, (*self.words, "")))

    def fits(self, marks: tuple[str, ...], used: Collection[str]) -> bool:
        """Tell whether somebody who typed this may have meant the same words with those marks.

        `used` has the marks of the legal moves. Typed, such a mark means what it does there.
        """
        ends = [(self.marks[end], marks[end]) for end in (0, -1)]
        kinds = self.shape[0]
        inner = zip(self.marks[1:-1], marks[1:-1], pairwise(kinds), strict=True)
        return all(typed == meant or typed + meant == "x*" for typed, meant in ends) and all(
            typed in (".", ",")  # A decimal point is not a separator: 1/2 is never 1.2.
            if meant == "." and all(numbers)
            else _stands_for(typed, meant, used, all(kinds))
            for typed, meant, numbers in inner
        )


def _stands_for(typed: str, meant: str, used: Collection[str], numeric: bool) -> bool:
    if typed in (meant, BLANK) or {typed, meant} == {"x", "*"}:
        return True
    if typed in used and typed != TOUCHING:
        return False
    if "+" in used or "*" in used:  # In arithmetic, a dash or a stroke is an operation.
        return typed in _FREE and meant != TOUCHING
    if meant == TOUCHING:
        return typed in (",", "-", *_FREE)
    if typed in (*_FREE, TOUCHING):
        return True
    if typed in ("+", "&"):
        return meant in (",", "+", "&")
    if typed == "/":  # Between names, it parts groups, which a comma does not.
        return meant == "-" or (numeric and meant in _PARTING)
    return typed in _PARTING and meant in (*_PARTING, "x")
