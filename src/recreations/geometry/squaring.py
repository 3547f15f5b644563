"""Rectangles cut into squares."""

import re
from collections.abc import Iterable

import attrs

from recreations.core import InvalidOption
from recreations.core.checks import whole
from recreations.core.options import Bounds, coerce
from recreations.core.text import brief
from recreations.kit.scene import Figure, Label, Polygon
from recreations.kit.scene.showing import Drawable

MAX_SQUARES = 10**4

_SIZE = 420


@attrs.frozen
class SquaredRectangle(Drawable):
    """Squares as (left, top, side), measured right and down from the top left corner."""

    width: int
    height: int
    squares: tuple[tuple[int, int, int], ...] = attrs.field(repr=False)

    @property
    def perfect(self) -> bool:
        """Whether there are several squares, and no two are of one size."""
        return 1 < len(self.squares) == len({side for _, _, side in self.squares})

    def scene(self) -> Figure:
        """Draw the squares, each with the length of its side."""
        unit = max(self.width, self.height)
        shapes: list[Polygon | Label] = []
        for tint, square in enumerate(self.squares):
            x, y, side = (length / unit for length in square)
            shapes.append(
                Polygon([(x, -y), (x + side, -y), (x + side, -y - side), (x, -y - side)], tint)
            )
            size = min(16, _SIZE * side / len(str(square[2])))
            shapes.append(Label((x + side / 2, -y - side / 2), str(square[2]), size))
        return Figure(
            shapes, _SIZE, caption=f"{self.width} by {self.height}, in {len(self.squares)} squares"
        )


def squared_rectangle(code: str | Iterable[Iterable[int]]) -> SquaredRectangle:
    """Lay out a Bouwkamp code: groups of sides, each filling the highest gap from its left end.

    Raises:
        InvalidOption: Naming the square that does not fit, or if the bottom comes out uneven.

    >>> found = squared_rectangle("(18,15)(7,8)(14,4)(10,1)(9)")
    >>> found.width, found.height, found.perfect
    (33, 32, True)
    """
    if isinstance(code, str):
        if not re.fullmatch(r"(\([0-9]{1,99}(,[0-9]{1,99})*\),?)+", tight := "".join(code.split())):
            raise InvalidOption(f"a Bouwkamp code looks like (18,15)(7,8), got {brief(code)}")
        code = [list(map(int, group.split(","))) for group in re.findall(r"\((.*?)\)", tight)]
    groups = coerce("code", code, tuple[tuple[int, ...], ...], Bounds(low=1))
    sides = [side for group in groups for side in group]
    whole("the number of squares", len(sides), 1, limit=MAX_SQUARES)
    width, squares = sum(groups[0]), []
    skyline = [(0, 0, width)]  # The depth, left end and right end of each level stretch.
    for number, side in enumerate(sides, 1):
        depth, left, right = skyline.pop(skyline.index(min(skyline)))
        while beside := next((s for s in skyline if s[:2] == (depth, right)), None):
            right = skyline.pop(skyline.index(beside))[2]
        if side > right - left:
            raise InvalidOption(f"square {number}, of side {side}, meets a gap of {right - left}")
        squares.append((left, depth, side))
        skyline.append((depth + side, left, left + side))
        skyline += [(depth, left + side, right)] if left + side < right else []
    if min(skyline)[0] != max(skyline)[0]:
        raise InvalidOption("the squares do not make a rectangle: the bottom is uneven")
    return SquaredRectangle(width, skyline[0][0], tuple(squares))
