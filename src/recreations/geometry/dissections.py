"""Dissections as pieces with rigid motions, and a checker that shares nothing with their making."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import attrs

from recreations.core import InvalidOption
from recreations.core.checks import duration
from recreations.core.text import brief
from recreations.kit.scene import Figure, Polygon
from recreations.kit.scene.showing import Drawable

Outline: TypeAlias = tuple[tuple[float, float], ...]


@attrs.frozen
class Piece:
    """A polygon that is turned about the origin by `angle` radians, then shifted.

    >>> Piece(((0, 0), (1, 0), (0, 1)), 0, (5, 0)).moved
    ((5.0, 0.0), (6.0, 0.0), (5.0, 1.0))
    """

    outline: Outline
    angle: float
    shift: tuple[float, float]

    @property
    def moved(self) -> Outline:
        """The outline after the motion."""
        cos, sin, (dx, dy) = math.cos(self.angle), math.sin(self.angle), self.shift
        return tuple((x * cos - y * sin + dx, x * sin + y * cos + dy) for x, y in self.outline)


@attrs.frozen
class Dissection(Drawable):
    """Pieces that fill the `source` polygons and, once moved, the `target` ones.

    Coordinates are floats, so unlike the library's counts they are not exact.

    >>> here, there = ((0, 0), (1, 0), (0, 1)), ((5, 0), (6, 0), (5, 1))
    >>> verify_dissection(Dissection((here,), (there,), (Piece(here, 0, (5, 0)),)))
    True
    """

    source: tuple[Outline, ...]
    target: tuple[Outline, ...]
    pieces: tuple[Piece, ...] = attrs.field(repr=lambda pieces: f"<{len(pieces)} pieces>")

    def scene(self) -> Figure:
        """Draw the source and the target side by side, with each piece in one colour."""
        (xs, ys), (far_xs, far_ys) = (
            zip(*(point for outline in side for point in outline), strict=True)
            for side in (self.source, self.target)
        )
        dx, dy = max(xs) + (max(xs) - min(xs)) / 5 - min(far_xs), min(ys) - min(far_ys)
        before = [Polygon(piece.outline, tint) for tint, piece in enumerate(self.pieces)]
        after = [
            Polygon([(x + dx, y + dy) for x, y in piece.moved], tint)
            for tint, piece in enumerate(self.pieces)
        ]
        return Figure([*before, *after], 560, caption=f"{len(self.pieces)} pieces")


def verify_dissection(dissection: Dissection, *, tolerance: float = 1e-9) -> bool:
    """Tell whether the pieces fill the source and, moved, the target, with no overlap.

    Edges may stray by `tolerance` times the side of a square of the same area. A motion cannot
    turn a piece over.

    Raises:
        InvalidOption: If a number is not finite, or a source or target is no simple polygon.

    >>> from recreations.geometry import hexagon_to_square
    >>> verify_dissection(hexagon_to_square())
    True
    """
    if not isinstance(dissection, Dissection):
        raise InvalidOption(f"dissection must be a Dissection, got {brief(dissection)}")
    tolerance, pieces = duration("tolerance", tolerance), dissection.pieces
    try:
        before = _polygons([piece.outline for piece in pieces])
        after = _polygons([piece.moved for piece in pieces])
        source, target = _polygons(dissection.source), _polygons(dissection.target)
    except (AttributeError, TypeError, ValueError):
        raise InvalidOption(
            "a dissection holds outlines and Pieces, of three or more finite (x, y) corners each"
        ) from None
    if not (source and target and all(polygon.is_valid for polygon in source + target)):
        raise InvalidOption("the source and the target must each be one or more simple polygons")
    return _fills(before, source, tolerance) and _fills(after, target, tolerance)


def _polygons(outlines: Sequence[Outline]) -> list[Any]:
    import shapely

    for outline in outlines:
        if len(outline) < 3 or not all(math.isfinite(x) and math.isfinite(y) for x, y in outline):
            raise ValueError(outline)
    return list(map(shapely.Polygon, outlines))


def _fills(outlines: list[Any], regions: list[Any], tolerance: float) -> bool:
    """Pieces that lie inside, do not overlap, and have the right area must fill the regions."""
    import shapely

    pieces, region = shapely.make_valid(outlines), shapely.union_all(regions)
    size, slack = region.area, tolerance * math.sqrt(region.area)
    if any(abs(shapely.area(parts).sum() - size) > tolerance * size for parts in (pieces, regions)):
        return False
    # Edges that nearly coincide upset the tests, so the region is let out and the pieces drawn in.
    room = region.buffer(slack, join_style="mitre")
    shapely.prepare(room)
    if not shapely.covers(room, pieces).all():
        return False
    cores = shapely.buffer(pieces, -slack, join_style="mitre")
    first, second = shapely.STRtree(cores).query(cores, predicate="intersects")
    # Slivers have no core, and could lie on one another unseen, so they may not count for much.
    slivers = shapely.area(pieces)[shapely.is_empty(cores)].sum()
    return bool((first == second).all() and slivers <= math.sqrt(tolerance) * size)
