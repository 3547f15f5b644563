"""The board of Pascal's Papers: its cells, named `r,k`, and the ways to move between them."""

import functools
from collections import Counter
from collections.abc import Container, Iterator
from itertools import product
from math import comb

import attrs

LAST_ROW = 12
HOME = "0,0"
PLACES = {f"{r},{k}": (r, k) for r in range(LAST_ROW + 1) for k in range(r + 1)}
NUMBERS = {cell: comb(*place) for cell, place in PLACES.items()}
LIBRARY = frozenset(cell for cell, number in NUMBERS.items() if number % 7 == 0)
ONES = tuple(cell for cell, number in NUMBERS.items() if number == 1 and cell != HOME)
SHELVES = ("8,3", "8,4", "8,5", "9,4", "9,5", "10,5")

SPINS = ("one", "orthogonal", "diagonal", "fibonacci", "compass", "hockey", "dice")
THROWS = Counter(f"{max(dice)},{min(dice)}" for dice in product(range(1, LAST_ROW + 1), repeat=2))

_RIDES = {
    "orthogonal": ((0, 1), (2, 1)),
    "diagonal": ((1, 0), (1, 1)),
    "fibonacci": ((1, -1), (1, 2)),
}
_STEPS = {**_RIDES, "compass": sum(_RIDES.values(), ()), "one": ((0, 1), (1, 0), (1, 1))}


@attrs.frozen
class Thief:
    cell: str
    carried: int = 0
    jail: int = 0


@functools.cache
def _rays(spin: str, cell: str) -> tuple[tuple[str, ...], ...]:
    r, k = PLACES[cell]
    rays: list[list[str]] = []
    if spin == "hockey":
        for j in range(1, LAST_ROW - r):
            rays += [[f"{r + j + 1},{end}"] for edge, end in ((0, j), (r, r + 1)) if k == edge]
        return tuple(dict.fromkeys(map(tuple, rays)))
    for (dr, dk), way in product(_STEPS[spin], (1, -1)):
        lengths = range(way, way * (2 if spin == "one" else LAST_ROW + 1), way)
        rays.append([f"{r + n * dr},{k + n * dk}" for n in lengths])
    return tuple(tuple(step for step in ray if step in PLACES) for ray in rays)


def reach(spin: str, cell: str, occupied: Container[str]) -> Iterator[str]:
    """Yield the cells that a spin other than the dice leads to, up to the first piece each way."""
    for ray in _rays(spin, cell):
        for step in ray:
            yield step
            if step in occupied:
                break
