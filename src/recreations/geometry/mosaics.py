"""Regular polygons round a point, and the tilings that they make."""

import cmath
import functools
import heapq
import math
from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, MutableMapping
from fractions import Fraction
from itertools import accumulate, count, permutations
from typing import Literal, TypeAlias

import attrs

from recreations.core import InvalidOption, NoSolution
from recreations.core.checks import flag, whole
from recreations.core.moves import read_int
from recreations.core.options import Bounds, coerce
from recreations.core.text import brief
from recreations.geometry.cutting import as_outline
from recreations.geometry.dissections import Outline
from recreations.kit.scene import Figure, Polygon
from recreations.kit.scene.showing import Drawable

VertexType: TypeAlias = tuple[int, ...]
# A polygon at a vertex: the direction of the edge that leaves it anticlockwise, and its sides.
Corner: TypeAlias = tuple[int, int]
Spot: TypeAlias = tuple[int, int]
Corners: TypeAlias = MutableMapping[Spot, frozenset[Corner]]

MAX_RADIUS = 100

_TURN = 24  # Every edge of a uniform tiling points in one of this many directions.
_LOOKAHEAD = 3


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


def _readings(cycle: VertexType) -> set[VertexType]:
    return {way[turn:] + way[:turn] for way in (cycle, cycle[::-1]) for turn in range(len(cycle))}


def vertex_types(*, cyclic: bool = False) -> tuple[VertexType, ...]:
    """Return the sets of regular polygons that fit round a point; with `cyclic`, their orders too.

    >>> vertex_types()[:2]
    ((3, 7, 42), (3, 8, 24))
    """
    types = set(_fillings(Fraction(1), 3))
    if flag("cyclic", cyclic):
        types = {min(_readings(order)) for each in types for order in permutations(each)}
    return tuple(sorted(types, key=lambda each: (len(each), each)))


def regular_tilings(*, edge_to_edge: bool = True) -> tuple[int, ...]:
    """Return the sides of the regular polygons that tile alone, or that can with rows that slide.

    >>> regular_tilings(), regular_tilings(edge_to_edge=False)
    ((3, 4, 6), (3, 4))
    """
    room = Fraction(1) if flag("edge_to_edge", edge_to_edge) else Fraction(1, 2)
    return tuple(sorted(each[0] for each in _fillings(room, 3) if len(set(each)) == 1))


def _viable(types: set[VertexType]) -> set[VertexType]:
    """Drop each type with a polygon that the others cannot surround, until none is left to drop.

    The neighbours of an n-gon form a closed walk of n steps, each step a vertex of some type.
    """
    while True:
        beside: dict[tuple[int, int], set[int]] = defaultdict(set)
        for each in types:
            for before, sides, after, *_ in _readings(each):
                beside[sides, before].add(after)
        kept = {each for each in types if all(_closes(beside, *r[:3]) for r in _readings(each))}
        if kept == types:
            return types
        types = kept


def _closes(beside: dict[tuple[int, int], set[int]], before: int, sides: int, after: int) -> bool:
    reached = {after}
    for _ in range(sides - 1):
        reached = set().union(*(beside[sides, each] for each in reached))
    return before in reached


def _vertex_type(given: str | Iterable[int]) -> VertexType:
    parts = list(map(read_int, given.split("."))) if isinstance(given, str) else given
    if isinstance(parts, list) and None in parts:
        raise InvalidOption(f"a vertex type looks like '3.4.6.4', got {brief(given)}")
    sides: VertexType = coerce("vertex_type", parts, tuple[int, ...], Bounds(low=3))
    if tuple(sorted(sides)) not in vertex_types():
        raise InvalidOption("those polygons do not fit round a point")
    return sides


def extends_to_plane(vertex_type: str | Iterable[int]) -> Literal["alone", "mixed", "never"]:
    """Tell whether these polygons, in some order, can meet at every vertex of an edge-to-edge
    tiling, only at some, or at none.

    >>> extends_to_plane("4.8.8"), extends_to_plane((3, 3, 4, 12)), extends_to_plane("5.5.10")
    ('alone', 'mixed', 'never')
    """
    orders = {min(_readings(order)) for order in permutations(_vertex_type(vertex_type))}
    if any(_viable({order}) for order in orders):
        return "alone"
    return "mixed" if orders & _viable(set(vertex_types(cyclic=True))) else "never"


@attrs.frozen
class Patch(Drawable):
    """Regular polygons of side 1, with coordinates in floats."""

    vertex_type: VertexType
    polygons: tuple[Outline, ...] = attrs.field(repr=False)

    def scene(self) -> Figure:
        """Draw the polygons, coloured by their numbers of sides."""
        tints = {3: 1, 4: 0, 6: 2, 8: 5, 12: 4}
        shapes = [Polygon(outline, tints[len(outline)]) for outline in self.polygons]
        return Figure(shapes, caption=".".join(map(str, self.vertex_type)))


def tiling_patch(vertex_type: str | Iterable[int], radius: int = 4) -> Patch:
    """Return the polygons round every vertex within `radius` of one, in a uniform tiling.

    Raises:
        NoSolution: If the polygons, in this order, cannot meet at every vertex.

    >>> len(tiling_patch("6.6.6", radius=1).polygons)
    6
    """
    sides, radius = _vertex_type(vertex_type), whole("radius", radius, limit=MAX_RADIUS)
    if not _viable({sides}):
        raise NoSolution(f"no tiling has {'.'.join(map(str, sides))} at every vertex")
    return Patch(sides, tuple(map(as_outline, _Growth(sides).grow(radius))))


def _interior(sides: int) -> int:
    return _TURN // 2 - _TURN // sides


def _spot(point: complex) -> Spot:
    return round(point.real * 1000 + 0.123), round(point.imag * 1000 + 0.123)


class _Growth:
    """A patch grown outwards, each vertex in the first way that leaves its neighbours a way too."""

    def __init__(self, sides: VertexType) -> None:
        stars = {
            frozenset(
                ((start + angle) % _TURN, n)
                for angle, n in zip(
                    accumulate(map(_interior, order), initial=0), order, strict=False
                )
            )
            for order in _readings(sides)
            for start in range(_TURN)
        }
        self._stars = sorted(stars, key=sorted)
        self._options = functools.cache(lambda placed: [s for s in self._stars if placed <= s])
        self._corners: dict[Spot, frozenset[Corner]] = defaultdict(frozenset)

    def grow(self, radius: int) -> list[list[complex]]:
        polygons: list[list[complex]] = []
        waiting, seen = [(0.0, _spot(0), 0j)], {_spot(0)}
        while waiting[0][0] <= radius + 1e-9:
            _, _, point = heapq.heappop(waiting)
            for outline in self._add(point, self._choice(point), self._corners):
                polygons.append(outline)
                for corner in outline:
                    if _spot(corner) not in seen:
                        seen.add(_spot(corner))
                        heapq.heappush(waiting, (abs(corner), _spot(corner), corner))
        return polygons

    def _add(
        self, point: complex, star: frozenset[Corner], corners: Corners
    ) -> list[list[complex]]:
        """Record the star's polygons that are missing at `point`, and return their outlines."""
        outlines = []
        for direction, sides in sorted(star - corners[_spot(point)]):
            here, outline = point, []
            for edge in range(sides):
                heading = (direction + edge * _TURN // sides) % _TURN
                corners[_spot(here)] |= {(heading, sides)}
                outline.append(here)
                here += cmath.rect(1, math.tau * heading / _TURN)
            outlines.append(outline)
        return outlines

    def _choice(self, point: complex) -> frozenset[Corner]:
        """Return a way to complete a vertex, looking further ahead while there are several."""
        stars = self._options(self._corners[_spot(point)])
        for depth in range(_LOOKAHEAD):
            if len(stars) > 1:
                stars = [star for star in stars if self._fits(point, star, depth, self._corners)]
        return stars[0]

    def _fits(self, point: complex, star: frozenset[Corner], depth: int, corners: Corners) -> bool:
        """Tell whether every vertex that the star touches can be completed, `depth` deep."""
        trial = ChainMap({}, corners)
        touched = [corner for outline in self._add(point, star, trial) for corner in outline]
        return all(
            any(
                depth == 0 or self._fits(corner, other, depth - 1, trial)
                for other in self._options(trial[_spot(corner)])
            )
            for corner in touched
        )
