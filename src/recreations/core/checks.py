"""Argument checks. Each names the argument, the rule and the value received."""

import numbers
import operator
import sys
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from random import Random
from typing import Any, TypeGuard, TypeVar

from recreations.core.errors import InvalidOption, TooLarge
from recreations.core.text import brief, suggest

T = TypeVar("T")

MAX_ITEMS = 10**6
MAX_NUMBER_TEXT = 1000  # Characters, and also the largest power of ten: 1e999999999 would hang.


def is_flag(value: object) -> bool:
    """Tell whether `value` is Python's or numpy's boolean, without loading numpy."""
    numpy = sys.modules.get("numpy")
    return isinstance(value, (bool, getattr(numpy, "bool_", bool)))


def flag(name: str, value: object) -> bool:
    """Return `value`, which must be True or False."""
    if not is_flag(value):
        raise InvalidOption(f"{name} must be True or False, got {brief(value)}")
    return bool(value)


def whole(
    name: str,
    value: Any,
    low: int | None = 0,
    high: int | None = None,
    *,
    limit: int | None = None,
) -> int:
    """Return `value` as an int from `low` to `high`; booleans and floats are refused.

    `high` is where the value stops making sense. `limit` is where the library stops being
    able to help, and passing it raises `TooLarge`.

    >>> whole("n", 2.5)
    Traceback (most recent call last):
    recreations.core.errors.InvalidOption: n must be a whole number, got 2.5
    """
    try:
        if is_flag(value):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise InvalidOption(f"{name} must be a whole number, got {brief(value)}") from None
    within(name, number, low, high, limit=limit)
    return number


def rational(name: str, value: object) -> Fraction:
    """Return `value` as a fraction. A float is read as it prints, and text may be `7/8`.

    >>> rational("weight", 1.1)
    Fraction(11, 10)
    """
    if isinstance(value, numbers.Rational) and not is_flag(value):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Decimal | numbers.Real) and not is_flag(value):
        text = str(value)
        _, _, exponent = text.lower().partition("e")
        try:
            if len(text) <= MAX_NUMBER_TEXT and abs(int(exponent or 0)) <= MAX_NUMBER_TEXT:
                return Fraction(text)
        except (ValueError, ZeroDivisionError):
            pass
    raise InvalidOption(f"{name} must be a finite number, got {brief(value)}")


def positive(name: str, value: object) -> Fraction:
    """Return `value` as a fraction above 0."""
    number = rational(name, value)
    if number <= 0:
        raise InvalidOption(f"{name} must be more than 0, got {brief(value)}")
    return number


def within(
    name: str,
    number: int | Fraction,
    low: int | None,
    high: int | None,
    *,
    limit: int | None = None,
) -> None:
    """Refuse a number outside the bounds, which mean what they do in `whole`."""
    if (low is not None and number < low) or (high is not None and number > high):
        if low is None:
            rule = f"at most {high}"
        else:
            rule = f"at least {low}" if high is None else f"from {low} to {high}"
        raise InvalidOption(f"{name} must be {rule}, got {brief(number)}")
    if limit is not None and number > limit:
        raise TooLarge(f"{name} is limited to {limit:,}, got {brief(number)}")


def duration(name: str, value: object) -> float:
    """Return `value`, a positive number of seconds. Infinity means no limit."""
    if not isinstance(value, numbers.Real) or is_flag(value) or not float(value) > 0:
        raise InvalidOption(f"{name} must be a positive number, got {brief(value)}")
    return float(value)


def seeded(seed: int | None) -> Random:
    """Return a generator for a caller's seed; without one, it differs each time."""
    return Random(None if seed is None else whole("seed", seed, None))


def is_list(value: object) -> TypeGuard[Iterable[Any]]:
    """Tell whether `value` may stand for a list: it has items in an order, and is not text."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | set)


def listed(name: str, value: object, *, least: int = 1, limit: int = MAX_ITEMS) -> list[Any]:
    """Return the items of a list or a set, of which there must be from `least` to `limit`."""
    if not (is_list(value) or isinstance(value, set)):
        raise InvalidOption(f"{name} must be a list, got {brief(value)}")
    items = list(islice(value, limit + 1))
    if len(items) < least:
        raise InvalidOption(f"{name} must hold at least {least}, got {len(items)} items")
    if len(items) > limit:
        raise TooLarge(f"{name} is limited to {limit:,} items")
    return items


def limited(items: Iterator[T], limit: int | None) -> Iterator[T]:
    """Stop `items` after `limit` of them, unless that is None. The limit is checked at once."""
    if limit is None:
        return items
    return islice(items, min(whole("limit", limit), sys.maxsize))


def choice(name: str, value: object, allowed: Iterable[T]) -> T:
    """Return the member of `allowed` that equals `value`."""
    members = list(allowed)
    for member in members:
        if (
            isinstance(value, type(member))
            and is_flag(value) == is_flag(member)
            and value == member
        ):
            return member
    listed = ", ".join(map(repr, members))
    hint = suggest(value, map(str, members))
    raise InvalidOption(f"{name} must be one of {listed}, got {brief(value)}{hint}")
