"""Patterns in the binomial triangle."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from itertools import pairwise
from math import comb
from typing import TypeAlias

import attrs

from recreations.core import InvalidOption
from recreations.core.checks import whole
from recreations.core.text import brief
from recreations.kit.scene import Cell, Honeycomb
from recreations.kit.scene.showing import Drawable

Place: TypeAlias = tuple[int, int]

MAX_ROW = 2000
MAX_ROW_DRAWN = 255

_LAST_ROW_NUMBERED = 19  # Beyond it the numbers do not fit their cells.


@attrs.frozen
class Pattern(Drawable):
    """Some (row, place) cells of the triangle down to `last_row`. It prints, and draws to row 255.

    >>> print(multiples(2, last_row=4))
            1
          1   1
        1  [2]  1
      1   3   3   1
    1  [4] [6] [4]  1
    """

    cells: tuple[Place, ...] = attrs.field(repr=brief)
    last_row: int

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def numbers(self) -> tuple[int, ...]:
        """What each cell holds."""
        return tuple(comb(*cell) for cell in self.cells)

    def scene(self) -> Honeycomb:
        """Return the triangle with these cells picked out, or raise `TooLarge`."""
        last_row, chosen = whole("last_row", self.last_row, limit=MAX_ROW_DRAWN), set(self.cells)

        def shown(place: Place) -> Cell:
            glyph = str(comb(*place)) if last_row <= _LAST_ROW_NUMBERED else ""
            if place in chosen:
                return Cell(f"[{glyph}]" if glyph else "#", glyph=glyph, tint=0)
            return Cell(glyph, tint=None if glyph else 9)

        return Honeycomb([[shown((r, k)) for k in range(r + 1)] for r in range(last_row + 1)])

    def __str__(self) -> str:
        return self.scene().text() if self.last_row <= MAX_ROW_DRAWN else repr(self)


def _rows(last_row: int, modulus: int | None = None) -> Iterator[list[int]]:
    numbers = [1]
    for _ in range(last_row + 1):
        if modulus is not None:
            numbers = [number % modulus for number in numbers]
        yield numbers
        numbers = [left + right for left, right in pairwise((0, *numbers, 0))]


def _where(test: Callable[[int], object], last_row: int, modulus: int | None = None) -> Pattern:
    last_row = whole("last_row", last_row, limit=MAX_ROW)
    rows = enumerate(_rows(last_row, modulus))
    cells = tuple((r, k) for r, numbers in rows for k, number in enumerate(numbers) if test(number))
    return Pattern(cells, last_row)


def mask(predicate: Callable[[int], object], *, last_row: int = 12) -> Pattern:
    """Return the cells whose numbers pass a test, down to row 2,000 at most.

    >>> mask(lambda number: number > 500).numbers
    (792, 924, 792)
    """
    if not callable(predicate):
        raise InvalidOption(f"predicate must be callable, got {brief(predicate)}")
    return _where(predicate, last_row)


def multiples(m: int, *, last_row: int = 12) -> Pattern:
    """Return the cells that hold multiples of `m`, found from remainders alone.

    >>> len(multiples(7))
    21
    """
    return _where(lambda remainder: not remainder, last_row, whole("m", m, 1))


def row(r: int) -> Pattern:
    """Return one row: the ways to choose 0, 1, ... of `r` things, which sum to 2**r.

    >>> row(4).numbers
    (1, 4, 6, 4, 1)
    """
    r = whole("r", r, limit=MAX_ROW)
    return Pattern(tuple((r, k) for k in range(r + 1)), r)


def row_as_number(r: int, *, base: int = 10) -> int:
    """Read a row as digits, carrying where one is too large. That gives (base + 1)**r.

    >>> row_as_number(5)
    161051
    """
    base, number = whole("base", base, 2), 0
    for digit in row(r).numbers:
        number = number * base + digit
    return number


def shallow_diagonal(n: int) -> Pattern:
    """Return the cells (n - k, k), whose numbers sum to the Fibonacci number F(n + 1).

    >>> shallow_diagonal(6).numbers
    (1, 5, 6, 1)
    """
    n = whole("n", n, limit=MAX_ROW)
    return Pattern(tuple((n - k, k) for k in range(n // 2 + 1)), n)


def hockey_stick(r: int, length: int) -> Pattern:
    """Return `length` cells running down from (r, 0), then the cell that holds their sum.

    From row 2, the shaft holds the triangular numbers.

    >>> hockey_stick(5, 5).numbers
    (1, 6, 21, 56, 126, 210)
    """
    r, length = whole("r", r), whole("length", length, 1)
    last_row = whole("r + length", r + length, limit=MAX_ROW)
    return Pattern((*((r + i, i) for i in range(length)), (last_row, length - 1)), last_row)


def wrong_cells(filling: Iterable[Sequence[int | None]]) -> Pattern:
    """Return the cells of a filled triangle that hold the wrong number. None is an empty cell.

    >>> wrong_cells([[1], [1, 1], [1, 3, None]]).cells
    ((2, 1),)
    """
    if not isinstance(filling, Iterable):
        raise InvalidOption(f"filling must be a list of rows, got {brief(filling)}")
    wrong, r = [], 0
    for r, given in enumerate(filling):
        whole("the last row", r, limit=MAX_ROW)
        if not isinstance(given, Sized) or len(given) != r + 1:
            raise InvalidOption(f"row {r} must have {r + 1} cells, got {brief(given)}")
        wrong += [
            (r, k)
            for k, tile in enumerate(given)
            if tile is not None and whole(f"cell {r},{k}", tile, None) != comb(r, k)
        ]
    return Pattern(tuple(wrong), r)
