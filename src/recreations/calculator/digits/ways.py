"""Shortest ways from one display to another, by the four operations with given numbers.

These breadth-first searches take a whole layer at a time, as an array. They meet millions of
numbers, and `solvers.frontier`, which takes them one by one, is up to 300 times slower.
"""

import functools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from recreations.calculator.bases import SIGNS
from recreations.calculator.scaled import ONE
from recreations.core.arrays import Flags, Ints
from recreations.core.budget import current, off_the_clock

UNREACHED = 100


def shortest_ways(
    start: int, goal: int, signs: Sequence[str], numbers: range, most: int
) -> tuple[int, list[tuple[str, int]]]:
    """Return the fewest steps between two scaled numbers, and every first step of such a way.

    The first operation is one of `signs`. If `most` steps are too few, there is no first step.
    Decimals and negatives count, so the search grows some twentyfold with each step.
    """
    with off_the_clock():
        from recreations.calculator.operate_kernel import attempt_all

    def step(shown: Ints, entry: tuple[str, int]) -> Ints:
        current().spend(len(shown))
        return attempt_all(shown, entry[0], entry[1] * ONE)

    entries = [(sign, number) for sign in SIGNS for number in numbers]
    firsts = [entry for entry in entries if entry[0] in signs]
    wanted, seen = np.array([goal]), [np.array([start])]
    while True:
        allowed = entries if len(seen) > 1 else firsts
        if any(goal in step(seen[-1], entry) for entry in allowed):
            break
        if len(seen) == most:
            return most, []
        current().hold(3 * len(allowed) * seen[-1].nbytes)
        found = np.sort(np.concatenate([step(seen[-1], entry) for entry in allowed]))
        seen.append(found[np.diff(found, prepend=found[0] - 1) != 0])
    for layer in reversed(seen[1:]):
        wanted = np.concatenate([layer[np.isin(step(layer, e), wanted)] for e in entries])
    return len(seen), [entry for entry in firsts if step(seen[0], entry)[0] in wanted]


def layers(start: int, numbers: range, span: range, round_up: bool = False) -> Iterator[Flags]:
    """Yield which whole numbers of `span` are within 0, 1, 2, ... steps of `start`.

    A division must be exact, so that every step can be undone, unless it is to `round_up`.
    """
    reached, least, most = np.arange(span.start, span.stop) == start, numbers[0], numbers[-1]
    while True:
        yield reached
        # The count of those reached up to each number, with a margin at both ends.
        counts, after = np.pad(reached, 2 * most).cumsum(dtype=np.int32), reached.copy()
        for low, high in ((-most, -least), (least, most)):
            up_to, below = counts[2 * most + high :], counts[2 * most + low - 1 :]
            after |= up_to[: len(span)] > below[: len(span)]
        for n in numbers:
            multiples = slice(-span.start % n, None, n)
            first, count = span[multiples][0] // n - span.start, len(span[multiples])
            after[multiples] |= reached[first : first + count]
            if round_up:  # Then q is the quotient of the numbers above (q - 1) * n, to q * n.
                steps = counts[2 * most + multiples.start - n :: n][: count + 2]
                after[first : first + count + 1] |= steps[1:] > steps[:-1]
            else:
                after[first : first + count] |= reached[multiples]
        reached = after


def fewest_steps(goal: int, numbers: range, span: range) -> Ints:
    """Return the steps from each whole number of `span` to `goal`, by whole numbers of `span`."""
    steps = np.full(len(span), UNREACHED, np.uint8)
    for count, reached in enumerate(layers(goal, numbers, span)):
        new = reached & (steps == UNREACHED)
        steps[new] = count
        if reached.all() or not new.any():
            break
    return steps


@functools.lru_cache(maxsize=2)  # Both partners ask for the same one at every turn.
def remoteness(goal: int, numbers: range) -> Callable[[int], float]:
    """Return a measure of how far a scaled number is from a whole `goal`.

    It counts the steps of a shortest way through whole numbers of moderate size. A number off
    those ways is rated worse than any on them.
    """
    low, high = -20 * numbers[-1], goal + 20 * numbers[-1]
    steps = fewest_steps(goal, numbers, range(low, high + 1))

    def rate(shown: int) -> float:
        if shown % ONE == 0 and low <= shown // ONE <= high:
            return int(steps[shown // ONE - low])
        decimals = next(k for k in range(8) if shown * 10**k % ONE == 0)
        return UNREACHED + decimals + abs(shown / ONE - goal) / 10**9

    return rate
