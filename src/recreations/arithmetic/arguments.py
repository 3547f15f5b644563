"""Checks and limits that the solvers share."""

import time
from collections.abc import Iterator
from typing import TypeVar

from recreations.core import BudgetExceeded, InvalidOption, TooLarge, checks
from recreations.core.budget import DEFAULT_SECONDS
from recreations.core.text import brief

T = TypeVar("T")


def wholes(
    name: str, value: object, low: int | None = 0, *, least: int = 1, limit: int = checks.MAX_ITEMS
) -> list[int]:
    """Return a list of whole numbers, none below `low`."""
    items = checks.listed(name, value, least=least, limit=limit)
    return [checks.whole(f"each of {name}", item, low) for item in items]


def several(name: str, value: object, count: int, low: int | None = 0) -> list[int]:
    """Return a list of exactly `count` whole numbers, none below `low`."""
    numbers = wholes(name, value, low, least=0)
    if len(numbers) != count:
        raise InvalidOption(f"{name} must hold {count} numbers, got {brief(value)}")
    return numbers


def check_function(name: str, value: object) -> None:
    """Refuse what cannot be called."""
    if not callable(value):
        raise InvalidOption(f"{name} must be a function, got {brief(value)}")


def check_bits(name: str, bits: int, limit: int) -> None:
    """Raise `TooLarge` if a number would have more than `limit` bits."""
    if bits > limit:
        raise TooLarge(f"{name} is limited to {limit:,} bits, got {brief(bits)}")


class Patience:
    """How long a search may go on without an answer."""

    __slots__ = ("deadline", "seconds")

    def __init__(self, seconds: float | None) -> None:
        self.seconds = DEFAULT_SECONDS if seconds is None else checks.duration("seconds", seconds)
        self.renew()

    def renew(self) -> None:
        """Start the wait afresh."""
        self.deadline = time.monotonic() + self.seconds

    def check(self) -> None:
        """Raise `BudgetExceeded` if the wait is over."""
        if time.monotonic() > self.deadline:
            raise BudgetExceeded(f"no answer within {self.seconds:g} s; allow more with seconds=")

    def each(self, items: Iterator[T]) -> Iterator[T]:
        """Yield `items`, timing each from the moment when it is asked for."""
        self.renew()
        for item in items:
            yield item
            self.renew()
