"""Runs: adjacent cards of which all but the last, read left to right, make the last."""

import functools
from itertools import starmap

import attrs

from recreations.calculator.cards.expressions import UNIT, Cards, onward

SHORT = 6  # A run of up to so many cards may pass through any number.
BOUND = 1000  # A longer one keeps to whole numbers of at most this size.


@attrs.frozen(order=True)
class Run:
    """The cards from one position to another, counted from 1, written `4-8`."""

    first: int
    last: int

    def __len__(self) -> int:
        return self.last - self.first + 1

    def __str__(self) -> str:
        return f"{self.first}-{self.last}"

    def removed_from(self, row: Cards) -> Cards:
        return row[: self.first - 1] + row[self.last :]


_run = functools.cache(Run)  # A full row has hundreds of runs, and all rows can share them.


@functools.cache
def _made(cards: Cards) -> frozenset[int]:
    return frozenset(onward(_made(cards[:-1]), cards[-1]) if cards[1:] else {cards[0] * UNIT})


@functools.lru_cache(maxsize=2**18)
def is_short_run(cards: Cards) -> bool:
    """Tell whether three to six cards are a run, by working from both ends to the middle."""
    middle = len(cards) // 2
    return not _made(cards[:middle]).isdisjoint(_made(cards[middle:][::-1]))


def _long_runs(row: Cards, longest: int) -> list[tuple[int, int]]:
    """Follow all starts at once: for each number, a bit for every start that can have made it."""
    import numpy as np

    found, starts = [], np.zeros(2 * BOUND + 1, np.uint64)
    for place, card in enumerate(row):
        ending = int(starts[BOUND + card])
        firsts = range(max(0, place + 1 - longest), place + 1 - SHORT)
        found += [(first + 1, place + 1) for first in firsts if ending >> first & 1]
        before, starts = starts, np.zeros(len(starts), np.uint64)
        multiples = slice(BOUND % card, None, card)
        quotients = slice(BOUND - BOUND // card, BOUND + BOUND // card + 1)
        starts[card:] = before[:-card]
        starts[:-card] |= before[card:]
        starts[multiples] |= before[quotients]
        starts[quotients] |= before[multiples]
        starts[BOUND + card] |= np.uint64(1 << place)
    return found


@functools.lru_cache(maxsize=2**10)
def runs(row: Cards, longest: int | None, backward: bool = False) -> tuple[Run, ...]:
    """Return the runs in a row of at most 64 cards, read `backward` if need be, in order."""
    size = len(row)
    longest, cards = min(longest or size, size), row[::-1] if backward else row
    found = [
        (first + 1, first + length)
        for length in range(3, min(longest, SHORT) + 1)
        for first in range(size - length + 1)
        if is_short_run(cards[first : first + length])
    ]
    if longest > SHORT:
        found += _long_runs(cards, longest)
    if backward:
        found = [(size + 1 - last, size + 1 - first) for first, last in found]
    return tuple(starmap(_run, sorted(found)))
