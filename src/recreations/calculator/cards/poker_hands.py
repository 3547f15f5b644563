"""The ranks and odds of five-digit poker hands."""

import functools
from collections import Counter
from collections.abc import Mapping
from itertools import combinations_with_replacement
from math import factorial, prod

RANKS = (
    "high digit",
    "pair",
    "two pairs",
    "three alike",
    "straight",
    "flush",
    "full house",
    "four alike",
    "even straight flush",
    "odd straight flush",
    "five alike",
)
HANDS = 10**5

_SHAPES = {
    (5,): "five alike",
    (4, 1): "four alike",
    (3, 2): "full house",
    (3, 1, 1): "three alike",
    (2, 2, 1): "two pairs",
    (2, 1, 1, 1): "pair",
    (1, 1, 1, 1, 1): "high digit",
}


def strength(hand: str) -> tuple[int, str]:
    """Return a hand's place in `RANKS`, and its digits in the order that breaks ties."""
    return _strength("".join(sorted(hand)))


@functools.cache
def _strength(digits: str) -> tuple[int, str]:
    names = [_SHAPES[tuple(sorted(Counter(digits).values(), reverse=True))]]
    if digits in "0123456789":
        names.append("straight")
    if len({int(digit) % 2 for digit in digits}) == 1:
        names.append("flush")
    if digits in ("02468", "13579"):
        names.append("even straight flush" if digits[0] == "0" else "odd straight flush")
    ordered = sorted(digits, key=lambda digit: (digits.count(digit), digit), reverse=True)
    return max(map(RANKS.index, names)), "".join(ordered)


@functools.cache
def multisets(size: int) -> Mapping[str, int]:
    """Return each choice of so many digits, ascending, with the number of its orders."""
    return {
        "".join(digits): factorial(size) // prod(map(factorial, Counter(digits).values()))
        for digits in combinations_with_replacement("0123456789", size)
    }


def poker_census() -> dict[str, int]:
    """Count the strings of five digits that have each rank of Calculator Poker, best first.

    >>> from recreations.calculator import poker_census
    >>> poker_census()["full house"]
    900
    """
    counts = dict.fromkeys(reversed(RANKS), 0)
    for hand, orders in multisets(5).items():
        counts[RANKS[strength(hand)[0]]] += orders
    return counts


@functools.cache
def _shares_beaten() -> Mapping[str, float]:
    shares, below = {}, 0
    for hand in sorted(multisets(5), key=strength):
        shares[hand] = (below + multisets(5)[hand] / 2) / HANDS
        below += multisets(5)[hand]
    return shares


@functools.cache
def prospect(kept: str, rivals: int) -> float:
    """Return the chance that these digits, ascending, with random others beat random hands."""
    shares, fills = _shares_beaten(), multisets(5 - len(kept))
    wins = (n * shares["".join(sorted(kept + fill))] ** rivals for fill, n in fills.items())
    return sum(wins) / sum(fills.values())
