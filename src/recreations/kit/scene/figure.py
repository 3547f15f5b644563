"""Free drawings in the plane, for geometry and charts."""

from collections.abc import Sequence
from typing import SupportsFloat, TypeAlias

import attrs

from recreations.core.canvas import ACCENT, INK, Canvas, Point, text_width, tint
from recreations.core.scene import Paint, Scene

Place: TypeAlias = tuple[SupportsFloat, SupportsFloat]


@attrs.frozen
class Polygon:
    """A closed outline, filled with the colour numbered `tint`, if any.

    >>> "<polygon" in Figure([Polygon([(0, 0), (4, 0), (0, 3)], tint=0)]).svg()
    True
    """

    points: Sequence[Place]
    tint: int | None = None


@attrs.frozen
class Line:
    """A line through the points; a `marked` one is bold and red.

    >>> "<polyline" in Figure([Line([(0, 0), (4, 3)], marked=True)]).svg()
    True
    """

    points: Sequence[Place]
    marked: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class Circle:
    """A circle, filled with the colour numbered `tint`, if any.

    >>> "<circle" in Figure([Circle((0, 0), 1, tint=2)]).svg()
    True
    """

    centre: Place
    radius: SupportsFloat
    tint: int | None = None


@attrs.frozen
class Label:
    """Text centred on a point. Its `size` is in pixels, whatever the figure's scale.

    >>> ">origin<" in Figure([Label((0, 0), "origin")]).svg()
    True
    """

    centre: Place
    text: str = attrs.field(converter=str)
    size: float = 12


Shape: TypeAlias = Polygon | Line | Circle | Label


@attrs.frozen
class Figure(Scene):
    """Shapes with y running up, scaled so that the longer side is `size` pixels.

    As text, a figure is its caption.

    >>> print(Figure([Circle((0, 0), 1), Line([(0, 0), (1, 0)])], caption="a radius"))
    a radius
    """

    shapes: Sequence[Shape]
    size: float = 420

    def _lines(self, paint: Paint) -> list[str]:
        return [] if self.caption else [f"a figure of {len(self.shapes)} shapes"]

    def _canvas(self) -> Canvas:
        corners = [corner for shape in self.shapes for corner in _extent(shape)] or [(0, 0)]
        xs, ys = zip(*corners, strict=True)
        left, top, width, height = min(xs), max(ys), max(xs) - min(xs), max(ys) - min(ys)
        scale = self.size / (max(width, height) or 1)
        labels = [shape for shape in self.shapes if isinstance(shape, Label)]
        # Room for the labels that stick out at either side.
        reaches = [
            ((float(s.centre[0]) - left) * scale, text_width(s.text, s.size) / 2) for s in labels
        ]
        pad_x = max([2, *(half - min(x, width * scale - x) for x, half in reaches)])
        pad_y = max([2, *(0.6 * label.size for label in labels)])
        canvas = Canvas(width * scale + 2 * pad_x, height * scale + 2 * pad_y)

        def at(place: Place) -> Point:
            return pad_x + (float(place[0]) - left) * scale, pad_y + (top - float(place[1])) * scale

        for shape in self.shapes:
            match shape:
                case Polygon(points, colour):
                    canvas.polygon(map(at, points), _fill(colour))
                case Line(points, marked=marked):
                    canvas.line(map(at, points), ACCENT if marked else INK, 2.5 if marked else 1)
                case Circle(centre, radius, colour):
                    canvas.circle(at(centre), float(radius) * scale, _fill(colour))
                case Label(centre, text, size):
                    canvas.text(at(centre), text, size=size)
        return canvas


def _fill(colour: int | None) -> str:
    return "none" if colour is None else tint(colour)


def _extent(shape: Shape) -> list[Point]:
    if isinstance(shape, Polygon | Line):
        return [(float(x), float(y)) for x, y in shape.points]
    x, y = map(float, shape.centre)
    reach = float(shape.radius) if isinstance(shape, Circle) else 0
    return [(x - reach, y - reach), (x + reach, y + reach)]
