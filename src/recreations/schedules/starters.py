"""What the searches for cyclic designs share."""

from collections.abc import Hashable
from math import isqrt
from typing import TypeVar

from recreations.core import NoSolution
from recreations.solvers.cover import ExactCover

Option = TypeVar("Option", bound=Hashable)


def _powers(base: int, modulus: int) -> list[int]:
    """Return 1, base, base^2, ... up to the first repeat. `base` is prime to `modulus`."""
    found = [1]
    while (power := found[-1] * base % modulus) != 1:
        found.append(power)
    return found


def primitive_powers(number: int) -> list[int] | None:
    """Return the powers of the least primitive root of an odd prime; None for a composite."""
    if any(number % divisor == 0 for divisor in range(2, isqrt(number) + 1)):
        return None
    return next(p for base in range(2, number) if len(p := _powers(base, number)) == number - 1)


def starter(problem: ExactCover[Option]) -> tuple[Option, ...]:
    """Return a solution, always the same one, or nothing if there is none."""
    try:
        return problem.one(seed=0)
    except NoSolution:
        return ()
