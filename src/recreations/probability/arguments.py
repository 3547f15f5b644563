"""Checks that the formulas share."""

from fractions import Fraction
from typing import TypeAlias

from recreations.core import TooLarge, checks
from recreations.core.text import brief

Number: TypeAlias = int | Fraction | float | str

HALF = Fraction(1, 2)
MAX_BITS = 300_000  # Reducing a longer fraction takes seconds, and cannot be interrupted.
MAX_TABLE_BITS = 20_000  # For each entry, where there are thousands of them.
MAX_ITEMS = 10_000


def chance(name: str, value: object) -> Fraction:
    """Return `value` as a fraction from 0 to 1."""
    number = checks.rational(name, value)
    checks.within(name, number, 0, 1)
    return number


def check_power(base: Fraction, exponent: int, limit: int = MAX_BITS) -> None:
    """Raise `TooLarge` if the terms of `base ** exponent` could have more than `limit` bits."""
    if (max(abs(base.numerator), base.denominator) - 1).bit_length() * exponent > limit:
        raise TooLarge(
            f"exact answers are limited to {limit:,} bits,"
            f" too few for {brief(base)} to the power {brief(exponent)}"
        )
