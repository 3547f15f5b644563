"""Regular polygons round a point."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import count, permutations, takewhile
from typing import Literal, TypeAlias

from recreations.core import InvalidOption
from recreations.core.checks import flag
from recreations.core.moves import read_int
from recreations.core.options import Bounds, coerce
from recreations.core.text import brief

VertexType: TypeAlias = tuple[int, ...]


def _fillings(room: Fraction, least: int) -> Iterator[VertexType]:
    """Yield the ascending lists of polygons whose angles make `room`, a share of a full turn."""
    last = 2 / (1 - 2 * room) if 0 < room < Fraction(1, 2) else Fraction(0)
    if last.denominator == 1 and last >= least:
        yield (int(last),)
    for sides in count(least):
        angle = Fraction(sides - 2, 2 * sides)
        # The others are no smaller, and each is under half a turn.
        if angle * max(2, math.floor(2 * (room - Fraction(1, 2))) + 2) > room:
            return
        yield from ((sides, *rest) for rest in _fillings(room - angle, sides))


def readings(cycle: VertexType) -> set[VertexType]:
    """Return the ways to list the polygons round a vertex, from any of them and either way."""
    return {way[turn:] + way[:turn] for way in (cycle, cycle[::-1]) for turn in range(len(cycle))}


def vertex_types(*, cyclic: bool = False) -> tuple[VertexType, ...]:
    """Return the sets of regular polygons that fit round a point; with `cyclic`, their orders too.

    >>> vertex_types()[:2]
    ((3, 7, 42), (3, 8, 24))
    """
    types = set(_fillings(Fraction(1), 3))
    if flag("cyclic", cyclic):
        types = {min(readings(order)) for each in types for order in permutations(each)}
    return tuple(sorted(types, key=lambda each: (len(each), each)))


def regular_tilings(*, edge_to_edge: bool = True) -> tuple[int, ...]:
    """Return the sides of the regular polygons that tile alone, or that can with rows that slide.

    >>> regular_tilings(), regular_tilings(edge_to_edge=False)
    ((3, 4, 6), (3, 4))
    """
    room = Fraction(1) if flag("edge_to_edge", edge_to_edge) else Fraction(1, 2)
    return tuple(sorted(each[0] for each in _fillings(room, 3) if len(set(each)) == 1))


def viable(types: set[VertexType]) -> set[VertexType]:
    """Drop each type with a polygon that the others cannot surround, until none is left to drop.

    The neighbours of an n-gon form a closed walk of n steps, each step a vertex of some type.
    """
    while True:
        beside: dict[tuple[int, int], set[int]] = defaultdict(set)
        for each in types:
            for before, sides, after, *_ in readings(each):
                beside[sides, before].add(after)
        kept = {each for each in types if all(_closes(beside, *r[:3]) for r in readings(each))}
        if kept == types:
            return types
        types = kept


def _closes(beside: dict[tuple[int, int], set[int]], before: int, sides: int, after: int) -> bool:
    reached = {after}
    for _ in range(sides - 1):
        reached = set().union(*(beside[sides, each] for each in reached))
    return before in reached


def lack_room(types: Iterable[VertexType]) -> bool:
    """Tell whether the fields of triangles and hexagons are too small for a type inside them.

    If a field has a border, and that turns inward at every vertex, it is at most a hexagon of
    side 1. Then 3.3.3.3.3.3 is the only vertex that it can hold.
    """
    inner, wedges = False, set()
    for each in types:
        if set(each) <= {3, 6}:
            inner |= 6 in each
        else:
            runs = (takewhile(lambda sides: sides in (3, 6), way) for way in readings(each))
            wedges |= {sum(run) // 3 for run in runs}  # In sixths of a turn.
    return inner and bool(wedges) and max(wedges) < 3


def read_vertex(given: str | Iterable[int]) -> VertexType:
    """Return a vertex type that was given as numbers, or as a text such as '3.4.6.4'."""
    parts = list(map(read_int, given.split("."))) if isinstance(given, str) else given
    if isinstance(parts, list) and None in parts:
        raise InvalidOption(f"a vertex type looks like '3.4.6.4', got {brief(given)}")
    sides: VertexType = coerce("vertex_type", parts, tuple[int, ...], Bounds(low=3))
    if tuple(sorted(sides)) not in vertex_types():
        raise InvalidOption("those polygons do not fit round a point")
    return sides


def dotted(*types: VertexType) -> str:
    """Write vertex types in the usual way."""
    return "; ".join(".".join(map(str, each)) for each in types)


def extends_to_plane(vertex_type: str | Iterable[int]) -> Literal["alone", "mixed", "never"]:
    """Tell whether these polygons, in some order, can meet at every vertex of an edge-to-edge
    tiling, only at some, or at none.

    >>> extends_to_plane("4.8.8"), extends_to_plane((3, 3, 4, 12)), extends_to_plane("5.5.10")
    ('alone', 'mixed', 'never')
    """
    orders = {min(readings(order)) for order in permutations(read_vertex(vertex_type))}
    if any(viable({order}) for order in orders):
        return "alone"
    return "mixed" if orders & viable(set(vertex_types(cyclic=True))) else "never"
