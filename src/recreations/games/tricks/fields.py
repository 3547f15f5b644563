"""Checks that the tricks share."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeVar

import attrs

from recreations.core import InvalidOption
from recreations.core.checks import whole
from recreations.core.options import Bounds, coerce
from recreations.core.text import brief

T = TypeVar("T")

MAX_CARDS = 10**6


def size(default: int, low: int = 1, limit: int = MAX_CARDS) -> Any:
    """Declare a field that holds a whole number."""

    def convert(value: object, field: "attrs.Attribute[int]") -> int:
        return whole(field.name, value, low, limit=limit)

    return attrs.field(default=default, converter=attrs.Converter(convert, takes_field=True))


def sequence(name: str, given: Iterable[T]) -> tuple[T, ...]:
    """Return some cards of any kind, up to `MAX_CARDS` of them."""
    if not isinstance(given, Iterable):
        raise InvalidOption(f"{name} must be a list of cards, got {brief(given)}")
    cards = tuple(islice(given, MAX_CARDS + 1))
    whole(f"the size of {name}", len(cards), limit=MAX_CARDS)
    return cards


def numbers(
    name: str, given: Iterable[int], high: int, count: int | None = None
) -> tuple[int, ...]:
    """Return numbers from 1 to `high`, of which there must be `count` if that is given."""
    found: tuple[int, ...] = coerce(name, given, tuple[int, ...], Bounds(1, high))
    if count is not None and len(found) != count:
        raise InvalidOption(f"{name} must have {count} numbers, got {len(found)}")
    return found
