"""Shortest paths on the surface of a box: the spider and the fly."""

import decimal
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby, pairwise, product
from typing import TypeAlias

import attrs

from recreations.core import InvalidOption
from recreations.core.options import Bounds, coerce
from recreations.kit.scene import Circle, Figure, Line
from recreations.kit.scene.showing import Drawable

Point: TypeAlias = tuple[Fraction, ...]
Face: TypeAlias = tuple[int, int]  # An axis, and which end of it.
Number: TypeAlias = int | Fraction | float | str

_FACES = tuple(product(range(3), (0, 1)))


@attrs.frozen
class Geodesics(Drawable):
    """The shortest paths between two points, each as its ends and where it crosses edges."""

    box: Point
    squared_length: Fraction
    paths: tuple[tuple[Point, ...], ...] = attrs.field(repr=False)

    @property
    def length(self) -> float:
        """The length, rounded to a float."""
        context = decimal.Context(prec=40)  # The square may be out of a float's range.
        return float(context.sqrt(context.divide(*self.squared_length.as_integer_ratio())))

    def scene(self) -> Figure:
        """Draw the box as a wire frame, with the paths in red."""

        def seen(point: Iterable[Fraction | int]) -> tuple[float, float]:
            x, y, z = map(float, point)
            return x + 0.45 * y, z + 0.3 * y

        corners = list(product(*((Fraction(0), side) for side in self.box)))
        frame = [
            Line([seen(a), seen(b)])
            for a, b in product(corners, repeat=2)
            if a < b and sum(p != q for p, q in zip(a, b, strict=True)) == 1
        ]
        paths = [Line(list(map(seen, path)), marked=True) for path in self.paths]
        ends = [Circle(seen(self.paths[0][end]), max(self.box) / 50, 0) for end in (0, -1)]
        caption = f"shortest paths: {len(paths)}, of length {self.length:.6g}"
        return Figure([*frame, *paths, *ends], caption=caption)


def box_geodesics(
    box: Iterable[Number], start: Iterable[Number], end: Iterable[Number]
) -> Geodesics:
    """Return every shortest path over the surface of a box that has one corner at the origin.

    Each chain of faces is unfolded, and the straight line kept if it stays on the chain.

    >>> found = box_geodesics((30, 12, 12), (0, 6, 11), (30, 6, 1))
    >>> found.length, len(found.paths)
    (40.0, 2)
    """
    sides = _triple("box", box)
    if min(sides) <= 0:
        raise InvalidOption("every side of the box must be positive")
    first, last = _triple("start", start), _triple("end", end)
    for name, point in (("start", first), ("end", last)):
        inside = all(0 <= x <= side for x, side in zip(point, sides, strict=True))
        if not inside or not _faces_at(point, sides):
            raise InvalidOption(f"{name} is not on the surface of the box")
    found: dict[Fraction, set[tuple[Point, ...]]] = {}
    for chain in _chains([[face] for face in _faces_at(first, sides)], _faces_at(last, sides)):
        if straight := _straight_path(chain, first, last, sides):
            found.setdefault(straight[0], set()).add(straight[1])
    return Geodesics(sides, min(found), tuple(sorted(found[min(found)])))


def _triple(name: str, numbers: Iterable[Number]) -> Point:
    point: Point = coerce(name, numbers, tuple[Fraction, Fraction, Fraction], Bounds())
    return point


def _faces_at(point: Point, box: Point) -> list[Face]:
    return [(axis, end) for axis, end in _FACES if point[axis] == end * box[axis]]


def _chains(chains: list[list[Face]], goals: list[Face]) -> Iterator[list[Face]]:
    """Yield every run of different, adjoining faces that ends on a goal."""
    while chains:
        chain = chains.pop()
        if chain[-1] in goals:
            yield chain
        chains += [
            [*chain, face] for face in _FACES if face[0] != chain[-1][0] and face not in chain
        ]


def _straight_path(
    chain: list[Face], start: Point, end: Point, box: Point
) -> tuple[Fraction, tuple[Point, ...]] | None:
    """Return the squared length and the turns of the straight path over `chain`, if any."""
    # Fold the start, face by face, into the plane of the last face.
    images = [list(start)]
    for (old, old_end), (new, new_end) in pairwise(chain):
        image = images[-1][:]
        beyond = abs(image[new] - new_end * box[new])
        if (image[new] - new_end * box[new]) * (2 * new_end - 1) > 0:
            return None
        image[new] = new_end * box[new]
        image[old] = old_end * box[old] + (2 * old_end - 1) * beyond
        images.append(image)
    # Then walk back, finding where the line to each image enters the face.
    turns = [end]
    for (axis, side), image in zip(chain[-2::-1], images[:0:-1], strict=True):
        here, edge = turns[-1], side * box[axis]
        share = (edge - here[axis]) / (image[axis] - here[axis]) if here[axis] != edge else 0
        turn = tuple(x + share * (far - x) for x, far in zip(here, image, strict=True))
        if not all(0 <= x <= length for x, length in zip(turn, box, strict=True)):
            return None
        turns.append(turn)
    squared = sum(((x - far) ** 2 for x, far in zip(end, images[-1], strict=True)), Fraction(0))
    return squared, tuple(point for point, _ in groupby([start, *reversed(turns)]))
