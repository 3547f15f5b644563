"""The commonest move in these games, an operation with a number, and sets of such moves."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

import attrs

from recreations.calculator.display import compute, read_decimal, scale, show
from recreations.calculator.functions import FUNCTIONS, POWERS
from recreations.calculator.numerals import Decimals
from recreations.calculator.scaled import ERROR, ONE
from recreations.core import Exact
from recreations.core.moves import MoveSet, describe, locate
from recreations.kit.spaces import Fields, Space

_ENTRY = re.compile(r"([-+*/^]|root)([^:]+)(?::([a-z]+))?")


@attrs.frozen
class Entry:
    """An operation and its number, such as `+6`, perhaps with a function key after: `+6:sqrt`.

    Attributes:
        operation: One of `+ - * / ^ root`.
        number: What follows it: an int, or a Fraction that the display can show.
        then: The function key, or nothing.

    >>> str(Entry("*", 3)), str(Entry("+", 6, "sqrt"))
    ('*3', '+6:sqrt')
    """

    operation: str
    number: Exact
    then: str = ""

    def on(self, shown: int) -> int:
        """Return what this entry makes of a scaled number: another, or `ERROR`."""
        number = self.number
        if self.operation in POWERS:
            result = POWERS[self.operation](shown, int(number))
        else:
            right = number * ONE if type(number) is int else scale(number)
            result = compute(shown, self.operation, right)
        return FUNCTIONS[self.then](result) if self.then and result != ERROR else result

    def __str__(self) -> str:
        number = self.number if isinstance(self.number, int) else show(scale(self.number))
        return f"{self.operation}{number}:{self.then}" if self.then else f"{self.operation}{number}"


def read_entry(text: str) -> Entry | None:
    """Return the entry that normalized text spells, legal or not, or None."""
    match = _ENTRY.fullmatch(text)
    number = None if match is None else read_decimal(match[2])
    return None if match is None or number is None else Entry(match[1], number, match[3] or "")


class Entries(MoveSet[Entry]):
    """Every operation with every number, by operation and then by number, built on demand.

    >>> moves = Entries("+-*/", range(10, 1000))
    >>> len(moves), str(moves[990]), moves.read("*22")
    (3960, '-10', Entry(operation='*', number=22, then=''))
    """

    __slots__ = ("_columns", "_width", "numbers", "operations")

    def __init__(self, operations: Sequence[str], numbers: Sequence[Exact]) -> None:
        self.operations = tuple(operations)
        self.numbers, self._width = numbers, len(numbers)
        # Comparing fractions is slow, so listed numbers are not searched.
        listed = () if isinstance(numbers, range | MoveSet) else numbers
        self._columns = {number: column for column, number in enumerate(listed)}

    def _recipe(self) -> object:
        return self.operations, self.numbers

    def __len__(self) -> int:
        return len(self.operations) * self._width

    def __iter__(self) -> Iterator[Entry]:
        return (Entry(sign, number) for sign in self.operations for number in self.numbers)

    def at(self, place: int) -> Entry:
        (row, column), numbers = divmod(place, self._width), self.numbers
        number = numbers.at(column) if type(numbers) is Decimals else numbers[column]
        return Entry(self.operations[row], number)

    def find(self, move: object) -> int | None:
        if not isinstance(move, Entry) or move.then or move.operation not in self.operations:
            return None
        if self._columns and type(move.number) in (int, Fraction):
            column = self._columns.get(move.number)
        elif type(self.numbers) is Decimals:  # It needs none of the checks that `locate` makes.
            column = self.numbers.find(move.number)
        else:
            column = locate(self.numbers, move.number)
        if column is None:
            return None
        return self.operations.index(move.operation) * self._width + column

    def read(self, text: str) -> Entry | None:
        place = self.find(read_entry(text))
        return None if place is None else self.at(place)

    def describe(self) -> str:
        numbers = self.numbers
        listed = [show(scale(n)) for n in numbers] if self._columns else numbers
        lead = "one of " if len(self.operations) > 1 else ""
        return f"{lead}{' '.join(self.operations)} followed by {describe(listed)}"

    @property
    def space(self) -> Space:
        """These moves as actions: the operation is one choice, and the number another."""
        return Fields(Entry, self.operations, self.numbers)
