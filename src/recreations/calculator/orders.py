"""Moves that are short phrases, such as `give 8 autos to 1`, and lazy sets of them."""

import functools
import re
from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

import attrs

from recreations.core.moves import MoveSet, describe, read
from recreations.core.text import normalize
from recreations.kit.moves import parts_at, place_of
from recreations.kit.spaces import Fields, Space


@attrs.frozen
class Order:
    """A phrase with its blanks filled in.

    >>> str(Order("give {} to {}", (8, 1)))
    'give 8 to 1'
    """

    form: str
    parts: tuple[Any, ...] = ()

    def __str__(self) -> str:
        return self.form.format(*self.parts)


@functools.cache
def _pattern(form: str, *numeric: bool) -> re.Pattern[str]:
    words = map(re.escape, normalize(form).split("{}"))
    blanks = ["([0-9]+)" if number else "([a-z]+)" for number in numeric]
    return re.compile("".join(a + b for a, b in zip(words, [*blanks, ""], strict=True)))


class Orders(MoveSet[Order]):
    """Every way to fill the blanks of `form`, each from its axis; words part any two numbers.

    >>> moves = Orders("give {} {} to {}", range(1, 10**6), ("food", "autos"), (1, 2))
    >>> len(moves), moves.read("give70autosto2").parts
    (3999996, (70, 'autos', 2))
    """

    __slots__ = ("_axes", "_form", "_size")

    def __init__(self, form: str, *axes: Sequence[Any]) -> None:
        self._form, self._axes, self._size = form, axes, prod(map(len, axes))

    def _recipe(self) -> object:
        return self._form, self._axes

    def __len__(self) -> int:
        return self._size

    def at(self, place: int) -> Order:
        return Order(self._form, tuple(parts_at(self._axes, place)))

    def find(self, move: object) -> int | None:
        if type(move) is not Order or move.form != self._form or len(move.parts) != len(self._axes):
            return None
        return place_of(self._axes, move.parts)

    def read(self, text: str) -> Order | None:
        if not self._size:
            return None
        match = _pattern(self._form, *(type(axis[0]) is int for axis in self._axes)).fullmatch(text)
        if match is None:
            return None
        parts = tuple(map(read, self._axes, match.groups()))
        return None if None in parts else Order(self._form, parts)

    def describe(self) -> str:
        return self._form.format(*(a[0] if len(a) == 1 else f"({describe(a)})" for a in self._axes))


class Listed(MoveSet[Order]):
    """The orders of one `form` whose parts are listed. Each is built only when it is wanted.

    >>> str(Listed("give {} to {}", [(8, 1), (5, 2)])[1])
    'give 5 to 2'
    """

    __slots__ = ("_form", "_parts")

    def __init__(self, form: str, parts: Sequence[tuple[Any, ...]]) -> None:
        self._form, self._parts = form, parts

    def __len__(self) -> int:
        return len(self._parts)

    def __iter__(self) -> Iterator[Order]:
        return (Order(self._form, parts) for parts in self._parts)

    def at(self, place: int) -> Order:
        return Order(self._form, self._parts[place])

    def find(self, move: object) -> int | None:
        if type(move) is Order and move.form == self._form and move.parts in self._parts:
            return self._parts.index(move.parts)
        return None


def every_order(form: str, *axes: Sequence[Any]) -> Space:
    """Return `Orders` as a space of actions, in which each blank is a choice."""
    return Fields(
        lambda *parts: Order(form, parts), *axes, parts=lambda move: getattr(move, "parts", None)
    )
