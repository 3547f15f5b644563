"""Random digits made the book's way: by dividing one five-digit number by another."""

from collections.abc import Sequence
from itertools import groupby

from recreations.calculator.scaled import ONE, divide
from recreations.core import InvalidOption
from recreations.core.checks import whole
from recreations.kit import Uniform, Without

FIVE_DIGITS = range(10_000, 100_000)


def next_term(terms: Sequence[int], divisors: Sequence[int] = FIVE_DIGITS) -> Uniform[int]:
    """Return the draw that follows `terms`: a dividend, a different divisor, a dividend, ..."""
    return Uniform(Without(divisors, terms[-1:]) if len(terms) % 2 else FIVE_DIGITS)


def decimals(dividend: int, divisor: int) -> str:
    """Return the seven decimals of the quotient of two five-digit numbers."""
    return f"{divide(dividend * ONE, divisor * ONE) % ONE:07}"


def merged(digits: str) -> tuple[int, ...]:
    """Return the digits, with each run of one digit counted once."""
    return tuple([int(digit) for digit, _ in groupby(digits)])


def route(dividend: int, divisor: int, length: int) -> tuple[int, ...]:
    """Return the first `length` decimals, merged.

    >>> route(89654, 56321, 6)
    (5, 9, 1, 8, 3, 9)
    """
    return merged(decimals(dividend, divisor)[:length])


def random_number(dividend: int, divisor: int, *, digits: int = 5) -> int:
    """Return the last `digits` (1 to 7) of the seven decimals of `dividend / divisor`.

    The two are different five-digit numbers, or `InvalidOption` is raised. The result is only
    roughly uniform, and may have leading zeros.

    >>> from recreations.calculator import random_number
    >>> random_number(12345, 54321), random_number(12345, 54321, digits=3)
    (72601, 601)
    """
    dividend = whole("dividend", dividend, FIVE_DIGITS[0], FIVE_DIGITS[-1])
    divisor = whole("divisor", divisor, FIVE_DIGITS[0], FIVE_DIGITS[-1])
    if dividend == divisor:
        raise InvalidOption(f"dividend and divisor must differ, got {dividend} for both")
    return int(decimals(dividend, divisor)[-whole("digits", digits, 1, 7) :])
