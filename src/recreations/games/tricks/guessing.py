"""Naming a pair of cards from the rows in which they lie."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Self

import attrs

from recreations.core import InvalidOption, NoSolution
from recreations.core.checks import whole
from recreations.core.text import brief
from recreations.games.tricks.fields import numbers

MAX_ROWS = 1000


def _rows(key: str | Iterable[Sequence[Hashable]]) -> tuple[Sequence[Hashable], ...]:
    try:
        rows = tuple(key.upper().split()) if isinstance(key, str) else tuple(map(tuple, key))
        hash(rows)
    except TypeError:
        raise InvalidOption(f"key must be words, or rows of labels, got {brief(key)}") from None
    return rows


@attrs.frozen
class GuessPair:
    """Cards are shown in pairs, or larger sets, and laid out by a key: a set goes on equal letters.

    The rows that hold the set thought of then give it away. Sets are numbered from 1 as their
    letters first occur. A key in which two letters have the same rows is refused.

    >>> trick = GuessPair("MUTUS DEDIT NOMEN COCIS")
    >>> trick.perform(3), trick.reveal((2, 1)), trick.places(3)
    ((1, 2), 3, ((1, 3), (2, 5)))
    """

    key: tuple[Sequence[Hashable], ...] = attrs.field(
        default="MUTUS DEDIT NOMEN COCIS", converter=_rows
    )

    def __attrs_post_init__(self) -> None:
        if not self._places:
            raise InvalidOption("key must have a letter")
        self._sets  # noqa: B018

    @classmethod
    def of_rows(cls, rows: int) -> Self:
        """Return the regular layout of `rows * (rows + 1)` cards.

        A pair within row h lies in its columns h and h + 1; a pair in rows h < k lies in column
        k + 1 of the first and column h of the second.

        >>> trick = GuessPair.of_rows(7)
        >>> trick.places(trick.reveal((3, 5)))
        ((3, 6), (5, 3))
        """
        span = range(1, whole("rows", rows, 1, limit=MAX_ROWS) + 1)
        return cls(
            [[(c, r) for c in span if c <= r] + [(r, k) for k in span if k >= r] for r in span]
        )

    @cached_property
    def _places(self) -> list[tuple[tuple[int, int], ...]]:
        places = defaultdict(list)
        for row, letters in enumerate(self.key, 1):
            for column, letter in enumerate(letters, 1):
                places[letter].append((row, column))
        return [tuple(each) for each in places.values()]

    @cached_property
    def _sets(self) -> dict[tuple[int, ...], int]:
        sets: dict[tuple[int, ...], int] = {}
        for number in range(1, len(self) + 1):
            if sets.setdefault(rows := self.perform(number), number) != number:
                raise InvalidOption(f"key: two letters both lie in rows {rows}")
        return sets

    def __len__(self) -> int:
        return len(self._places)

    def places(self, secret: int) -> tuple[tuple[int, int], ...]:
        """Return the row and column, from 1, of each card of the set."""
        return self._places[whole("secret", secret, 1, len(self)) - 1]

    def perform(self, secret: int) -> tuple[int, ...]:
        """Return the row of each card of the set."""
        return tuple(row for row, _ in self.places(secret))

    def reveal(self, replies: Iterable[int]) -> int:
        """Return the set with a card in each row named. A row named alone holds them all."""
        rows = tuple(sorted(numbers("replies", replies, len(self.key))))
        found = self._sets.get(rows) or self._sets.get(rows * len(self._places[0]))
        if found is None:
            raise NoSolution(f"no set lies in rows {rows}")
        return found
