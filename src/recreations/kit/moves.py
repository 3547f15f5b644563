"""Lazy move sets: quick `len`, `in`, `index` and parsing, whatever their size.

`Product` and `Rows` make moves of an attrs class. To parse without a scan, give that class a
classmethod `parse(text)`, which gets normalized text and returns a move or None.
"""

import operator
import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, product, starmap
from math import prod
from typing import Any, TypeVar

import attrs

from recreations.core.errors import InvalidOption, TooLarge
from recreations.core.moves import MoveSet, describe, explain, locate, read, specimens
from recreations.core.text import brief, normalize

M = TypeVar("M")

_SMALL = 10**4
_WORD = re.compile(r"[^\W\d_]+")
_SPELLED_OUT = 12
_PHRASE, _SENTENCE = 60, 200  # Characters, past which a description is cut short.


def parts_at(axes: Sequence[Sequence[object]], place: int) -> list[Any]:
    """Return the item at `place` in the product of the axes, of which the last runs fastest."""
    parts = []
    for axis in reversed(axes):
        place, offset = divmod(place, len(axis))
        parts.append(axis[offset])
    return parts[::-1]


def place_of(axes: Sequence[Sequence[object]], parts: Iterable[object]) -> int | None:
    """Undo `parts_at`, or return None if a part is not on its axis."""
    place = 0
    for axis, part in zip(axes, parts, strict=False):
        if (offset := locate(axis, part)) is None:
            return None
        place = place * len(axis) + offset
    return place


def _span(axis: Sequence[object]) -> str:
    """Describe an axis; one of numbers with many gaps, by its ends."""
    told = describe(axis)
    if len(told) > _PHRASE and isinstance(axis, tuple | list) and set(map(type, axis)) == {int}:
        return f"one of {len(axis):,} numbers from {min(axis)} to {max(axis)}"
    return told


class _Built(MoveSet[M]):
    """Moves of one attrs class, found from their fields."""

    __slots__ = ("_kind", "_names")

    def __init__(self, kind: type[M]) -> None:
        if not hasattr(kind, "__match_args__"):
            raise InvalidOption(f"kind must be an attrs class, got {brief(kind)}")
        self._kind: Callable[..., M] = kind
        self._names: tuple[str, ...] = kind.__match_args__  # type: ignore[attr-defined]

    def _fields(self, move: object) -> dict[str, Any] | None:
        if type(move) is not self._kind:
            return None
        return {name: getattr(move, name) for name in self._names}

    def _parsed(self, move: object) -> object:
        parse = getattr(self._kind, "parse", None)
        return parse(normalize(move)) if parse and isinstance(move, str) else move

    def read(self, text: str) -> M | None:
        if not hasattr(self._kind, "parse"):
            return super().read(text)
        place = self.find(self._parsed(text))
        return None if place is None else self.at(place)


class Product(_Built[M]):
    """Every `kind(a, b, ...)` with one field from each axis; the last axis runs fastest.

    >>> import attrs
    >>> @attrs.frozen
    ... class Key:
    ...     sign: str
    ...     number: int
    >>> keys = Product(Key, "+-", range(1, 10**8))
    >>> len(keys), keys[-1], keys.explain(Key("+", 0))
    (199999998, Key(sign='-', number=99999999), 'number must be 1 to 99999999')
    """

    __slots__ = ("_axes", "_size")

    def __init__(self, kind: type[M], *axes: Sequence[Any]) -> None:
        super().__init__(kind)
        self._axes = tuple(tuple(axis) if isinstance(axis, str) else axis for axis in axes)
        self._size = prod(map(len, axes))
        if self._size > sys.maxsize:
            raise TooLarge(f"a set is limited to {sys.maxsize:,} moves: choose in steps")

    def _recipe(self) -> object:
        return self._kind, self._axes

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[M]:
        if self._size > _SMALL:  # itertools.product would copy the axes first.
            return map(self.at, range(self._size))
        return starmap(self._kind, product(*self._axes))

    def at(self, place: int) -> M:
        return self._kind(*parts_at(self._axes, place))

    def find(self, move: object) -> int | None:
        fields = self._fields(move)
        if fields is None or (place := place_of(self._axes, fields.values())) is None:
            return None
        # Fields beyond the axes must have their defaults.
        return place if len(fields) == len(self._axes) or self.at(place) == move else None

    def describe(self) -> str:
        if self._size <= _SPELLED_OUT or not self._is_literal():
            return super().describe()
        axes = zip(self._names, self._axes, strict=False)
        phrases = (f"{name}: {_span(axis)}" for name, axis in axes if len(axis) > 1)
        return f"written like {self[0]} ({'; '.join(phrases)})"

    def _is_literal(self) -> bool:
        """Tell whether a move is written as its fields are, so that they mean something."""
        text = str(self[-1])
        return all(len(axis) == 1 or str(axis[-1]) in text for axis in self._axes)

    def explain(self, move: object) -> str:
        fields = self._fields(self._parsed(move)) or {}
        for axis, (name, part) in zip(self._axes, fields.items(), strict=False):
            if locate(axis, part) is None:
                return f"{name} must be {describe(axis)}"
        return super().explain(move)


class Rows(_Built[M]):
    """Every `kind(row, value)`, where each row, numbered from `first`, has its own values.

    >>> import attrs
    >>> Take = attrs.make_class("Take", ["heap", "count"], frozen=True)
    >>> list(Rows(Take, [range(1, 3), (), (5,)], first=1))
    [Take(heap=1, count=1), Take(heap=1, count=2), Take(heap=3, count=5)]
    """

    __slots__ = ("_first", "_rows", "_starts")

    def __init__(self, kind: type[M], rows: Sequence[Sequence[Any]], *, first: int = 0) -> None:
        super().__init__(kind)
        self._rows, self._first = rows, first
        self._starts = [0, *accumulate(map(len, rows))]

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[M]:
        make = self._kind
        return (make(row, v) for row, values in enumerate(self._rows, self._first) for v in values)

    def at(self, place: int) -> M:
        row = bisect_right(self._starts, place) - 1
        return self._kind(row + self._first, self._rows[row][place - self._starts[row]])

    def _row(self, label: object) -> int | None:
        return locate(range(self._first, self._first + len(self._rows)), label)

    def find(self, move: object) -> int | None:
        fields = self._fields(move)
        if fields is None:
            return None
        label, value = fields.values()
        row = self._row(label)
        if row is None or (offset := locate(self._rows[row], value)) is None:
            return None
        return self._starts[row] + offset

    def describe(self) -> str:
        if len(self) <= _SMALL or len(self._rows) > _SPELLED_OUT:
            return super().describe()
        row_name, value_name = self._names
        rows = [(row, values) for row, values in enumerate(self._rows, self._first) if values]
        phrases = (f"{row_name} {row}, {value_name} {describe(values)}" for row, values in rows)
        return f"written like {self[0]}, with {'; or '.join(phrases)}"

    def explain(self, move: object) -> str:
        fields = self._fields(self._parsed(move))
        if fields is None:
            return super().explain(move)
        (row_name, label), (value_name, _) = fields.items()
        row = self._row(label)
        if row is None:
            return f"there is no {row_name} {brief(label)}"
        if not self._rows[row]:
            return f"{row_name} {label} allows no move"
        return f"for {row_name} {label}, {value_name} must be {describe(self._rows[row])}"


class Chain(MoveSet[M]):
    """Several disjoint sequences of moves, one after another.

    >>> bets = Chain(range(1, 10**6), ("fold",))
    >>> bets[-1], bets.describe()
    ('fold', '1 to 999999; or fold')
    """

    __slots__ = ("_parts", "_starts")

    def __init__(self, *parts: Sequence[M]) -> None:
        self._parts = [part for part in parts if part]
        self._starts = [0, *accumulate(map(len, self._parts))]

    @property
    def parts(self) -> Sequence[Sequence[M]]:
        return self._parts

    def _recipe(self) -> object:
        return self._parts

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[M]:
        return chain.from_iterable(self._parts)

    def at(self, place: int) -> M:
        part = bisect_right(self._starts, place) - 1
        return self._parts[part][place - self._starts[part]]

    def find(self, move: object) -> int | None:
        for start, part in zip(self._starts, self._parts, strict=False):
            offset = locate(part, move)
            if offset is not None:
                return start + offset
        return None

    def read(self, text: str) -> M | None:
        return next((m for part in self._parts if (m := read(part, text)) is not None), None)

    def describe(self) -> str:
        if len(self) <= _SPELLED_OUT:
            return super().describe()
        phrases: list[str] = []
        for start, part in zip(self._starts, self._parts[:-1], strict=False):
            if sum(map(len, phrases)) > _SENTENCE:
                phrases.append(f"{self._starts[-2] - start:,} more")
                break
            phrases.append(describe(part))
        return "; or ".join([*phrases, describe(self._parts[-1])])  # The last is often to pass.

    def explain(self, move: object) -> str:
        """If there is too much to describe, describe the parts worded most like `move`."""
        if len(self.describe()) > _SENTENCE and (isinstance(move, str) or attrs.has(type(move))):
            typed = _WORD.findall(str(move).casefold())

            def likeness(part: Sequence[M]) -> int:
                words = _WORD.findall(str(part[0]).casefold())
                return sum(map(operator.eq, words, typed)) * (words[:1] == typed[:1])

            likenesses = list(map(likeness, self._parts))
            if most := max(likenesses):
                alike = [p for p, n in zip(self._parts, likenesses, strict=True) if n == most]
                return f"the legal moves most like it are {describe(Chain(*alike))}"
        return super().explain(move)

    def specimens(self) -> list[M]:
        parts = specimens(self._parts)
        return [move for part in parts for move in specimens(part)[:: len(parts) // 20 + 1]]


class Without(MoveSet[M]):
    """A long sequence of moves less a few.

    >>> list(Without(range(5), [1, 3, 9]))
    [0, 2, 4]
    """

    __slots__ = ("_gaps", "_moves")

    def __init__(self, moves: Sequence[M], excluded: Iterable[M]) -> None:
        places = {locate(moves, move) for move in excluded}
        self._moves = moves
        self._gaps = sorted(place for place in places if place is not None)

    def _recipe(self) -> object:
        return self._gaps, self._moves

    def __len__(self) -> int:
        return len(self._moves) - len(self._gaps)

    def at(self, place: int) -> M:
        for gap in self._gaps:
            if gap > place:
                break
            place += 1
        return self._moves[place]

    def find(self, move: object) -> int | None:
        place = locate(self._moves, move)
        if place is None:
            return None
        before = bisect_left(self._gaps, place)
        return None if self._gaps[before : before + 1] == [place] else place - before

    def read(self, text: str) -> M | None:
        move = read(self._moves, text)
        return move if move in self else None

    def describe(self) -> str:
        if len(self) <= _SPELLED_OUT or not self._gaps:
            return super().describe() if self._gaps else describe(self._moves)
        return f"{describe(self._moves)}, except {describe([self._moves[g] for g in self._gaps])}"

    def explain(self, move: object) -> str:
        return super().explain(move) if self._gaps else explain(self._moves, move)
