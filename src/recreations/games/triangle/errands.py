"""How long a thief needs to bank the papers, alone on the board of Pascal's Papers."""

import functools
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from recreations.games.triangle.library import HOME, NUMBERS, PLACES, SHELVES, SPINS, THROWS, reach

_ROW = {cell: row for row, cell in enumerate(PLACES)}
_BIT = {cell: 2 << place for place, cell in enumerate(SHELVES)}  # Bit 0 is for a laden thief.
_HORIZON = 60  # Turns. With some spinners he would never finish.


def turns_left(spinner: tuple[int, ...], cell: str, lying: Iterable[str], *, laden: bool) -> float:
    """Return the turns that he needs on average with best play, counting none past a horizon."""
    return float(_table(spinner)[_ROW[cell], sum(map(_BIT.__getitem__, lying)) + laden])


@functools.lru_cache(8)
def _table(spinner: tuple[int, ...]) -> NDArray[np.float32]:
    """Run value iteration, with a row for each cell and a column for each set of bits."""
    chances = np.array(
        [
            [w * (spin != "hockey" or n == 1) for n in NUMBERS.values()]
            for spin, w in zip(SPINS, spinner, strict=True)
        ],
        object,  # A weight may be too large for a float.
    )
    chances = (chances / chances.sum(0)).astype(np.float32)[:, :, None]
    choices = []
    for spin in SPINS[:-1]:
        ends = [[_ROW[end] for end in [*reach(spin, cell, ())] or [cell]] for cell in PLACES]
        width = max(map(len, ends))
        choices.append(np.array([(each * width)[:width] for each in ends]).T)
    throws = np.array([THROWS[cell] / THROWS.total() for cell in PLACES], np.float32)
    home, columns = _ROW[HOME], np.arange(2 << len(SHELVES))
    turns = np.zeros((len(PLACES), len(columns)), np.float32)
    for _ in range(_HORIZON):
        walked, thrown = turns.copy(), turns.copy()
        walked[home] = turns[home, columns & ~1]
        for shelf, bit in _BIT.items():
            row, found = _ROW[shelf], columns[columns & bit > 0]
            walked[row, found] = turns[row, found - bit | 1] - 1  # He moves again.
            thrown[row, found] = turns[home, (found - bit) & ~1]
        # A matrix product would round differently from one processor to another.
        turns = 1 + chances[-1] * (throws[:, None] * thrown).sum(0)
        for chance, ends_by_cell in zip(chances, choices, strict=False):
            turns += chance * walked[ends_by_cell].min(0)
        turns[:, 0] = 0
    return turns
