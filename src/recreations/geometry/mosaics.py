"""Tilings of the plane by regular polygons, edge to edge."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from operator import itemgetter
from typing import TypeAlias

import attrs

from recreations.core import BudgetExceeded, NoConstruction, NoSolution, checks
from recreations.core.budget import Budget, narrowed
from recreations.geometry.cutting import as_outline
from recreations.geometry.dissections import Outline
from recreations.geometry.symbols import Symbol, SymbolSearch
from recreations.geometry.vertices import (
    VertexType,
    dotted,
    lack_room,
    read_vertex,
    readings,
    vertex_types,
    viable,
)
from recreations.kit.scene import Figure, Polygon
from recreations.kit.scene.showing import Drawable

Vertex: TypeAlias = str | Iterable[int]

MAX_RADIUS = 100
MAX_ORBITS = 30
MIXING_SECONDS = 10
TINTS = {3: 1, 4: 0, 6: 2, 8: 5, 12: 4}  # By number of sides.

_TURN = 24  # Every edge of a tiling points in one of this many directions.
_STEPS = [cmath.rect(1, math.tau * direction / _TURN) for direction in range(_TURN)]
_WIDEST = 4  # No tile is so wide, so edges this far outside a disc link all its vertices.


@attrs.frozen
class Patch(Drawable):
    """Regular polygons of side 1, with coordinates in floats.

    `vertex_type` is that of the vertex at the origin, and `mixed_with` holds the tiling's others.
    """

    vertex_type: VertexType
    polygons: tuple[Outline, ...] = attrs.field(repr=False)
    mixed_with: tuple[VertexType, ...] = ()

    def scene(self) -> Figure:
        """Draw the polygons, coloured by their numbers of sides."""
        shapes = [Polygon(outline, TINTS[len(outline)]) for outline in self.polygons]
        return Figure(shapes, caption=dotted(self.vertex_type, *self.mixed_with))


@attrs.frozen
class Tiling(Drawable):
    """A periodic tiling by regular polygons.

    Two vertices are of one kind, or orbit, if a symmetry of the tiling takes one to the other.
    `orbits` holds the vertex type of each kind.
    """

    orbits: tuple[VertexType, ...]
    _symbol: Symbol = attrs.field(repr=False)

    def patch(self, radius: int = 4) -> Patch:
        """Return the polygons round every vertex within `radius` (up to 100) of one."""
        return self._patch(self.orbits[0], checks.whole("radius", radius, limit=MAX_RADIUS))

    def scene(self) -> Figure:
        """Draw a patch large enough to show the pattern."""
        return self.patch(5 + len(self.orbits)).scene()

    def _patch(self, centre: VertexType, radius: int) -> Patch:
        symbol = self._symbol
        start = next(f for f in range(len(symbol)) if _reads(symbol, f, centre))
        others = sorted(set(self.orbits) - readings(centre))
        return Patch(centre, tuple(_unfolded(symbol, start, radius)), tuple(others))


def tilings(
    orbits: int = 1,
    types: Iterable[Vertex] | None = None,
    *,
    limit: int | None = None,
    seconds: float | None = None,
) -> Iterator[Tiling]:
    """Yield each tiling by regular polygons that has just `orbits` kinds of vertex (up to 30).

    These are the k-uniform tilings. Given `types`, they have all those vertex types and no other.
    Mirror images count as one. `BudgetExceeded` comes `seconds` after the call, by default 60.

    >>> sum(1 for _ in tilings(1)), sum(1 for _ in tilings(2))
    (11, 20)
    >>> next(tilings(2, ["3.4.3.12", "3.12.12"]))
    Tiling(orbits=((3, 4, 3, 12), (3, 12, 12)))
    """
    orbits = checks.whole("orbits", orbits, 1, limit=MAX_ORBITS)
    wanted = _tiling_types() if types is None else _read_types("types", types, least=1)
    search = SymbolSearch(wanted, orbits, types is not None, narrowed(seconds, None))
    return checks.limited(_found(search), limit)


def tiling_patch(
    vertex_type: Vertex,
    radius: int = 4,
    *,
    mixed_with: Iterable[Vertex] | None = None,
    seconds: float | None = None,
) -> Patch:
    """Return the polygons round every vertex within `radius` (up to 100) of one of this type.

    The tiling is uniform if it can be, and otherwise has one more type of vertex: of the same
    polygons, if they will do. Or `mixed_with` lists just the other types that it must have, and
    then it has the fewest kinds of vertex that those allow.

    Raises:
        NoSolution: If it is proved that no tiling has such vertices, periodic or not.
        BudgetExceeded: If a mixture is neither found nor ruled out in `seconds`, by default 10.
        NoConstruction: If it is neither, with up to 30 kinds of vertex.

    >>> len(tiling_patch("6.6.6", radius=1).polygons)
    6
    >>> tiling_patch((3, 3, 4, 12), 2)
    Patch(vertex_type=(3, 3, 4, 12), mixed_with=((3, 3, 3, 3, 3, 3),))
    """
    centre, radius = read_vertex(vertex_type), checks.whole("radius", radius, limit=MAX_RADIUS)
    own, budget = min(readings(centre)), narrowed(seconds, None, MIXING_SECONDS)
    others = _companions(own) if mixed_with is None else _read_types("mixed_with", mixed_with, 0)
    return _simplest(sorted({own, *others}), budget)._patch(centre, radius)


def _tiling_types() -> list[VertexType]:
    return sorted(viable(set(vertex_types(cyclic=True))))


def _companions(own: VertexType) -> list[VertexType]:
    """Return the fewest other types that a type needs. None needs more than one."""
    if viable({own}):
        return []
    if own not in (others := _tiling_types()):
        raise NoSolution(f"{dotted(own)} fits round a point, but is in no tiling")
    others.sort(key=lambda other: sorted(other) != sorted(own))
    return [next(other for other in others if any(SymbolSearch([own, other], 2, True, Budget())))]


def _read_types(name: str, types: Iterable[Vertex], least: int) -> list[VertexType]:
    given = checks.listed(name, [types] if isinstance(types, str) else types, least=least)
    if given and not any(isinstance(each, str | Iterable) for each in given):
        given = [given]  # One type, as its numbers.
    return sorted({min(readings(read_vertex(each))) for each in given})


def _found(search: SymbolSearch) -> Iterator[Tiling]:
    try:
        yield from (Tiling(orbits, symbol) for orbits, symbol in search)
    except BudgetExceeded:
        raise BudgetExceeded(
            f"time ran out among the tilings with {search.orbits} kinds of vertex; "
            "allow more with seconds="
        ) from None


def _simplest(types: Sequence[VertexType], budget: Budget) -> Tiling:
    """Return the tiling of just these types that has the fewest kinds of vertex."""
    impossible = NoSolution(f"no tiling has vertices of just these types: {dotted(*types)}")
    if viable(set(types)) != set(types) or lack_room(types):
        raise impossible
    # Any type will do to start from, but some are far quicker, and only some lead to a proof that
    # there is no tiling. So each has a search, and the one that has cost least goes deeper.
    starts = [(0, len(types), [*types[first:], *types[:first]]) for first in range(len(types))]
    while starts:
        starts.remove(cheapest := min(reversed(starts), key=itemgetter(0)))
        cost, orbits, order = cheapest
        search, before = SymbolSearch(order, orbits, True, budget), budget.nodes
        try:
            for kinds, symbol in search:
                return Tiling(kinds, symbol)
        except BudgetExceeded:
            raise BudgetExceeded(
                f"it is undecided whether a tiling has just these types: {dotted(*types)}. None "
                f"has under {orbits} kinds of vertex; allow more time with seconds=, though a "
                "tiling that never repeats cannot be found"
            ) from None
        if not search.cut_short:
            raise impossible
        if orbits < MAX_ORBITS:
            starts.append((cost + budget.nodes - before, orbits + 1, order))
    raise NoConstruction(
        f"it is undecided whether a tiling has just these types: {dotted(*types)}. None has "
        f"{MAX_ORBITS} kinds of vertex or fewer"
    )


def _reads(symbol: Symbol, flag: int, cycle: VertexType) -> bool:
    """Tell whether these are the polygons round a flag's vertex, beginning with its own."""
    for sides in cycle:
        if symbol[flag].sides != sides:
            return False
        flag = symbol[symbol[flag].other_edge].other_polygon
    return True


def _spot(point: complex) -> tuple[int, int]:
    return round(point.real * 1000 + 0.123), round(point.imag * 1000 + 0.123)


def _unfolded(symbol: Symbol, start: int, radius: int) -> Iterator[Outline]:
    """Lay a symbol out from the origin. Each vertex holds a flag with its polygon on the left."""
    waiting, reached, drawn = [(0j, start, 0)], {_spot(0)}, set()
    for point, flag, direction in waiting:
        end = direction + _TURN
        while direction < end:
            sides, other_vertex, other_edge, _ = symbol[flag]
            beyond = point + _STEPS[direction % _TURN]
            if abs(beyond) < radius + _WIDEST and _spot(beyond) not in reached:
                reached.add(_spot(beyond))
                waiting.append((beyond, symbol[other_vertex].other_polygon, direction + _TURN // 2))
            if abs(point) <= radius + 1e-9:
                steps = [_STEPS[(direction + k * _TURN // sides) % _TURN] for k in range(sides - 1)]
                outline = list(accumulate(steps, initial=point))
                if (middle := _spot(sum(outline) / sides)) not in drawn:
                    drawn.add(middle)
                    yield as_outline(outline)
            flag = symbol[other_edge].other_polygon
            direction += _TURN // 2 - _TURN // sides
