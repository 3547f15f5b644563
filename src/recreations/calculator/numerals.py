"""Lazy sets of numbers: whole ones whose digits are restricted, and all that can be shown."""

import functools
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

import attrs

from recreations.calculator.display import LARGEST, read_decimal, scale, show
from recreations.core import Exact
from recreations.core.arrays import Ints
from recreations.core.budget import off_the_clock
from recreations.core.moves import MoveSet, locate, read_int


@attrs.frozen(eq=False, repr=False)
class Numerals(MoveSet[int]):
    """The numbers of `length` digits from `digits`, none more than `repeats` times, ascending."""

    length: int
    digits: range
    repeats: int = 1

    @functools.cached_property
    def _numbers(self) -> "array[int]":
        with off_the_clock():
            digits = list(map(str, self.digits))
            texts = [digit for digit in digits if digit != "0"]
            for _ in range(self.length - 1):
                texts = [text + d for text in texts for d in digits if text.count(d) < self.repeats]
            return array("i", map(int, texts))

    def __len__(self) -> int:
        return len(self._numbers)

    def at(self, place: int) -> int:
        return self._numbers[place]

    def find(self, move: object) -> int | None:
        place = bisect_left(self._numbers, move) if type(move) is int else len(self)
        return place if place < len(self) and self._numbers[place] == move else None

    def read(self, text: str) -> int | None:
        number = read_int(text)
        return number if number in self else None

    def describe(self) -> str:
        phrase = f"numbers of {self.length} digits from {self.digits[0]} to {self.digits[-1]}"
        often = "repeated" if self.repeats == 1 else f"used more than {self.repeats} times"
        return phrase if self.repeats >= self.length else f"{phrase}, none {often}"

    def array(self) -> Ints:
        """Return them all at once."""
        import numpy as np

        return np.array(self._numbers)


_DECIMALS = 7
_DECADE: int = 9 * 10**_DECIMALS  # The numbers from 10 to 100, from 100 to 1000, and so on.

_UNITS: tuple[int, ...] = tuple(10**n for n in range(_DECIMALS, -1, -1))  # Steps in 1, by decade.


class Decimals(MoveSet[Exact]):
    """Every number from 0 up that the display can show, ascending.

    >>> numbers = Decimals()
    >>> numbers[1], numbers[-1], Fraction(5, 2) in numbers, Fraction(1, 3) in numbers
    (Fraction(1, 10000000), 99999999, True, False)
    """

    __slots__ = ()

    def _recipe(self) -> object:
        return ()

    def __len__(self) -> int:
        return LARGEST + 1 + _DECIMALS * _DECADE

    def at(self, place: int) -> Exact:
        decade = max(0, (place - _UNITS[0]) // _DECADE)
        digits, unit = place - decade * _DECADE, _UNITS[decade]
        return Fraction(digits, unit) if digits % unit else digits // unit

    def find(self, move: object) -> int | None:
        if type(move) is not int and type(move) is not Fraction:
            return None
        top, bottom = move.as_integer_ratio()
        if not 0 <= top <= LARGEST * bottom:
            return None
        decade = len(str(top // bottom)) - 1
        digits, rest = divmod(top * _UNITS[decade], bottom)
        return None if rest else digits + decade * _DECADE

    def read(self, text: str) -> Exact | None:
        number = read_decimal(text)
        return number if number in self else None

    def describe(self) -> str:
        return "a number of up to eight digits"


class Spelt(MoveSet[str]):
    """The texts of some numbers, as the display shows them."""

    __slots__ = ("_numbers",)

    def __init__(self, numbers: Sequence[Exact]) -> None:
        self._numbers = numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def at(self, place: int) -> str:
        return show(scale(self._numbers[place]))

    def find(self, move: object) -> int | None:
        place = self._place(move) if isinstance(move, str) else None
        return place if place is not None and self.at(place) == move else None

    def read(self, text: str) -> str | None:
        place = self._place(text)
        return None if place is None else self.at(place)

    def describe(self) -> str:
        numbers = self._numbers
        return numbers.describe() if isinstance(numbers, MoveSet) else super().describe()

    def _place(self, text: str) -> int | None:
        number = read_decimal(text)
        return None if number is None else locate(self._numbers, number)
