"""Making dissections. Two shapes that tile the plane along one lattice cut each other up."""

import cmath
import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, islice, product
from typing import Any, Literal, SupportsFloat

from recreations.core import InvalidOption, NoConstruction, NoSolution, TooLarge
from recreations.core.checks import choice, rational, whole
from recreations.geometry.cutting import (
    Convex,
    Part,
    area,
    as_outline,
    cross,
    dissection,
    edges,
    gather,
    parallelogram,
)
from recreations.geometry.dissections import Dissection

MAX_CORNERS = 200
# These are in sides of the square of a polygon's area.
MAX_THINNESS = 1000  # Its longest span.
MAX_DISTANCE = 10**4  # From the origin: farther out, floats are too coarse for the cuts.
MAX_STRIPS = 10**4  # The lengths into which its triangles must be cut, to lie in that square.

_SAME_AREA = 1e-10
_LOST = 1e-9
_DUST = 1e-13  # A triangle with this share of the area is lost in the rounding.


def _positive(name: str, value: object) -> float:
    number = rational(name, value)
    if not Fraction(1, 10**50) < number < 10**50:
        raise InvalidOption(f"{name} must be positive, and from 1e-50 to 1e50")
    return float(number)


def _into_square(
    parts: Sequence[Part], lattices: Iterable[tuple[complex, complex]]
) -> tuple[list[Part], Convex]:
    """Cut parts that tile along each lattice into a square on its second vector, set upright.

    Of the squares with a corner at a corner of a part, the one that makes fewest pieces is taken.
    """
    tries = [
        (gather(parts, (u, v), parallelogram(corner - offset, v, 1j * v)), corner - offset, v)
        for u, v in lattices
        for part in parts
        for corner, offset in product(part.outline, parallelogram(0, v, 1j * v))
    ]
    pieces, corner, side = min(tries, key=lambda attempt: len(attempt[0]))
    turn = abs(side) / side
    upright = [piece.moved(-corner * turn, turn) for piece in pieces]
    return upright, parallelogram(0, abs(side), 1j * abs(side))


def _strip_into_square(parts: Sequence[Part], base: complex) -> tuple[list[Part], Convex]:
    """Square parts that fill a strip when repeated along `base`. Such strips may slide freely."""
    size = sum(area(part.outline) for part in parts)
    height = size / abs(base)
    slant = math.sqrt(max(0, size - height**2))
    sides = [base / abs(base) * complex(way * slant, height) for way in (1, -1)]
    return _into_square(parts, [(base, side) for side in sides])


def _regular(sides: int) -> list[complex]:
    """Return the regular polygon on the edge from 0 to 1."""
    return list(
        accumulate((cmath.rect(1, math.tau * k / sides) for k in range(sides - 1)), initial=0j)
    )


def rectangle_to_square(
    length: SupportsFloat, width: SupportsFloat, *, method: Literal["turn", "slide"] = "slide"
) -> Dissection:
    """Cut a rectangle into three pieces that make a square.

    `turn` makes a square that is tilted against the rectangle, and needs the longer side to be at
    most twice the shorter; `slide` allows four times. At those bounds there may be fewer pieces.

    Raises:
        NoConstruction: If the rectangle is longer than that; `dissect` takes any.

    >>> len(rectangle_to_square(3, 1).pieces)
    3
    """
    short, long = sorted((_positive("length", length), _positive("width", width)))
    most = 2 if choice("method", method, ("turn", "slide")) == "turn" else 4
    if long > most * short:
        raise NoConstruction(
            f"{method} needs a rectangle at most {most} times as long as it is wide"
        )
    rectangle, side = parallelogram(0, long, 1j * short), math.sqrt(long * short)
    if method == "turn":
        parts, square = _strip_into_square([Part(rectangle)], long)
    else:
        square, diagonal = parallelogram(0, side, 1j * side), (1j * side, long)
        below, above = (0, *diagonal[::-1]), (*diagonal, long + 1j * side)
        lower, upper = (Part(rectangle).within(half) for half in (below, above))
        parts = [
            *(piece for part in lower for piece in part.within(square)),
            *(piece for part in lower for piece in part.moved(1j * short - side).within(square)),
            *(part.moved(side - long + 1j * (side - short)) for part in upper),
        ]
    return dissection([rectangle], [square], parts)


def _square_to_squares(squares: list[Convex], parts: list[Part], square: Convex) -> Dissection:
    """Reverse the gathering of several squares into one, and set them apart in a row."""
    gap, apart = 0.15 * abs(square[1]), []
    for part in map(Part.undone, parts):
        middle = sum(part.outline) / len(part.outline)
        apart.append(part.moved(gap * sum(middle.real > each[1].real for each in squares)))
    spread = [[point + gap * place for point in each] for place, each in enumerate(squares)]
    return dissection([square], spread, apart)


def square_to_two_squares(ratio: SupportsFloat = 2) -> Dissection:
    """Cut the unit square into two squares whose areas are in this ratio, in five pieces at most.

    >>> len(square_to_two_squares(2).pieces)
    5
    """
    share = _positive("ratio", ratio)
    if not 1 / MAX_THINNESS**2 <= share <= MAX_THINNESS**2:
        raise TooLarge(f"ratio is limited to {MAX_THINNESS**2:,} either way")
    a, b = sorted((math.sqrt(share / (1 + share)), math.sqrt(1 / (1 + share))), reverse=True)
    squares = [parallelogram(0, a, 1j * a), parallelogram(a, b, 1j * b)]
    side = complex(a, b)
    return _square_to_squares(
        squares, *_into_square(list(map(Part, squares)), [(-1j * side, side)])
    )


def square_to_three_squares() -> Dissection:
    """Cut a square into three unit squares.

    >>> len(square_to_three_squares().pieces)
    7
    """
    squares = [parallelogram(place, 1, 1j) for place in range(3)]
    return _square_to_squares(squares, *_strip_into_square(list(map(Part, squares)), 3))


def hexagon_to_square() -> Dissection:
    """Cut the regular hexagon of side 1 into a square, by way of a parallelogram of its halves.

    >>> len(hexagon_to_square().pieces)
    5
    """
    a, b, c, d, e, f = hexagon = _regular(6)
    parts, square = _strip_into_square([Part((a, b, c, f)), Part((f, c, d, e)).moved(b - f)], 3)
    return dissection([hexagon], [square], parts)


def pentagon_to_square() -> Dissection:
    """Cut the regular pentagon of side 1 into a square, by way of a trapezoid and a parallelogram.

    >>> len(pentagon_to_square().pieces)
    6
    """
    a, b, c, d, e = pentagon = _regular(5)
    turn = (e - a) / (d - c)
    cap = Part((c, d, e)).moved(a - c * turn, turn)
    tip = cap.outline[2]
    middle = (a + tip) / 2
    reach = 2 * (c - b)
    (kept,) = cap.within(parallelogram(middle - reach, 4, 2 * reach))
    (swung,) = cap.within(parallelogram(middle - reach - 4, 4, 2 * reach))
    strip = [Part((a, b, c, e)), kept, swung.moved(2 * middle, -1)]
    parts, square = _strip_into_square(strip, (b - a + c - tip) / 2)
    return dissection([pentagon], [square], parts)


def dissect(
    source: Iterable[Iterable[SupportsFloat]], target: Iterable[Iterable[SupportsFloat]]
) -> Dissection:
    """Cut one simple polygon, given by its corners, into another of the same area.

    Each is cut into triangles, and those into the layers of one square. The pieces are many: a
    triangle that is k times longer, or shorter, than the square's side is cut into about k strips.

    Raises:
        NoSolution: If the areas differ.
        NoConstruction: If rounding should lose a piece.
        TooLarge: Past 200 corners or 10,000 strips; if a polygon spans 1,000 times that side, or
            lies 10,000 times it from the origin; or if its size is not from 1e-50 to 1e50.

    >>> from recreations.geometry import verify_dissection
    >>> verify_dissection(dissect([(0, 0), (4, 0), (0, 2)], [(0, 0), (2, 0), (2, 2), (0, 2)]))
    True
    """
    import shapely

    first, second = _polygon("source", source), _polygon("target", target)
    if not math.isclose(area(first), area(second), rel_tol=_SAME_AREA):
        raise NoSolution(f"the areas differ: {area(first):.12g} and {area(second):.12g}")
    ours, theirs = map(_layered, (_triangles("source", first), _triangles("target", second)))
    # Rounding can dent an outline, and the dent's edges would then cut through the whole piece.
    hulls = [shapely.LinearRing(as_outline(part.outline)).convex_hull for part in theirs]
    windows = [_anticlockwise(hull) for hull in hulls]
    index = shapely.STRtree(hulls)
    parts = [
        piece.moved(-theirs[at].shift / theirs[at].turn, 1 / theirs[at].turn)
        for part in ours
        for at in sorted(index.query(shapely.LinearRing(as_outline(part.outline))))
        for piece in part.within(windows[at])
    ]
    if not math.isclose(sum(area(part.outline) for part in parts), area(first), rel_tol=_LOST):
        raise NoConstruction("rounding spoils the cuts between these polygons: move a corner")
    return dissection([first], [second], parts)


def _polygon(name: str, corners: Iterable[Iterable[SupportsFloat]]) -> list[complex]:
    import shapely

    try:
        pairs = [(float(x), float(y)) for x, y in islice(corners, MAX_CORNERS + 1)]
    except (TypeError, ValueError, OverflowError):
        raise InvalidOption(f"{name} must be a list of (x, y) corners") from None
    whole(f"the number of corners of {name}", len(pairs), 3, limit=MAX_CORNERS)
    points = [complex(*pair) for pair in pairs]
    if not all(map(cmath.isfinite, points)):
        raise InvalidOption(f"{name} has a corner that is not finite")
    reach = max(max(abs(x), abs(y)) for x, y in pairs)
    if reach > 1e50 or 0 < reach < 1e-50:
        raise TooLarge(f"the size of {name} is limited to the range from 1e-50 to 1e50")
    if not (polygon := shapely.Polygon(pairs)).is_valid:
        raise InvalidOption(f"{name} is not a simple polygon: {shapely.is_valid_reason(polygon)}")
    side = math.sqrt(polygon.area)
    if max(abs(a - b) for a, b in product(points, repeat=2)) > MAX_THINNESS * side:
        raise TooLarge(f"{name} is over {MAX_THINNESS:,} times as long as the square of its area")
    if reach > MAX_DISTANCE * side:
        raise TooLarge(f"{name} is over {MAX_DISTANCE:,} times its size from the origin: move it")
    return points if area(points) > 0 else points[::-1]


def _anticlockwise(shape: Any) -> Convex:
    corners = [complex(*point) for point in shape.exterior.coords[:-1]]
    return corners if area(corners) > 0 else corners[::-1]


def _triangles(name: str, polygon: Convex) -> list[Convex]:
    """Cut a polygon into triangles, each with its longest edge first."""
    import shapely

    side, triangles = math.sqrt(area(polygon)), list[Convex]()
    for triangle in shapely.constrained_delaunay_triangles(
        shapely.Polygon(as_outline(polygon))
    ).geoms:
        corners = _anticlockwise(triangle)
        a, b = max(edges(corners), key=lambda edge: abs(edge[1] - edge[0]))
        if area(corners) > _DUST * side**2:
            triangles.append((a, b, next(c for c in corners if c not in (a, b))))
    strips = sum(max(abs(b - a) / side, side / abs(b - a)) for a, b, _ in triangles)
    if strips > MAX_STRIPS:
        raise TooLarge(
            f"{name} has parts so small or so long that it would take {strips:,.0f} strips,"
            f" and those are limited to {MAX_STRIPS:,}"
        )
    return triangles


def _layered(triangles: list[Convex]) -> list[Part]:
    """Cut triangles into the upright square at the origin, with a layer for each."""
    side, floor, parts = math.sqrt(sum(map(area, triangles))), 0.0, []
    for corners in triangles:
        # Cut at the origin: far from it, rounding leaves tiny edges that point anywhere.
        home = corners[0]
        a, b, c = (corner - home for corner in corners)
        left, right = (a + c) / 2, (b + c) / 2
        halves = [Part((a, b, right, left)), Part((left, right, c)).moved(2 * right, -1)]
        height = cross(b - a, left - a) / abs(b - a)
        turn = (b - a) / abs(b - a) * complex(math.sqrt(side**2 - height**2), height) / side
        depth = area(corners) / side
        layer = gather(
            halves, (b - a, side * turn), parallelogram(a, side * turn, 1j * depth * turn)
        )
        placed = (Part(part.outline, part.turn, part.shift - part.turn * home) for part in layer)
        parts += [part.moved(1j * floor, 1 / turn) for part in placed]
        floor += depth
    return parts
