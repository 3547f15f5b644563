"""Boards of hexagons."""

import math
from collections.abc import Sequence

import attrs

from recreations.core.canvas import FAINT, GLOW, PAPER, RULE, Canvas, fitting, text_width, tint
from recreations.core.scene import Paint, Scene
from recreations.kit.scene.grid import Cell, as_cell, as_names, check_row_names, labelled

_PITCH = 44
_WIDEST = 1000
_LEGIBLE = 5
_CORNERS = [(math.sin(turn * math.pi / 3), math.cos(turn * math.pi / 3)) for turn in range(6)]


@attrs.frozen
class Honeycomb(Scene):
    """Centred rows of hexagons, each row one longer or shorter than the last. See `Grid` for items.

    >>> print(Honeycomb([[1], [1, 1], [1, Cell(owner=1), 1]], row_names="abc"))
    a    1
    b   1 1
    c  1 X 1
    """

    cells: Sequence[Sequence[object]]
    row_names: Sequence[str] = attrs.field(default=(), converter=as_names)

    def __attrs_post_init__(self) -> None:
        check_row_names(self.row_names, self.cells)

    def _rows(self) -> list[list[Cell | None]]:
        return [[None if item is None else as_cell(item) for item in row] for row in self.cells]

    def _lines(self, paint: Paint) -> list[str]:
        rows = [[cell or Cell(" ") for cell in row] for row in self._rows()]
        half = max((len(str(cell)) for row in rows for cell in row), default=0) // 2 + 1
        longest = max(map(len, rows), default=0)
        lines = [
            " " * half * (longest - len(row))
            + " ".join(paint(str(c).center(2 * half - 1), c.owner, c.marked) for c in row)
            for row in rows
        ]
        return labelled(self.row_names, lines)

    def _canvas(self) -> Canvas:
        rows = self._rows()
        longest = max(map(len, rows), default=0)
        pitch = min(_PITCH, _WIDEST / (longest or 1))
        radius = pitch / math.sqrt(3)
        name_size = min(12, 0.6 * pitch)
        margin = max((text_width(name, name_size) + 8 for name in self.row_names), default=0)
        canvas = Canvas(margin + pitch * longest, radius * (1.5 * len(rows) + 0.5))
        for number, row in enumerate(rows):
            left, y = margin + pitch * (longest - len(row)) / 2, radius * (1.5 * number + 1)
            if self.row_names:
                name = self.row_names[number]
                canvas.text((left - 6, y), name, size=name_size, fill=FAINT, anchor="end")
            for place, cell in enumerate(row):
                if cell is None:
                    continue
                x = left + pitch * (place + 0.5)
                fill = GLOW if cell.marked else PAPER if cell.tint is None else tint(cell.tint)
                corners = [(x + radius * dx, y + radius * dy) for dx, dy in _CORNERS]
                canvas.polygon(corners, fill, RULE if pitch > 2 * _LEGIBLE else "none")
                text = cell.text if cell.glyph is None else cell.glyph
                if cell.owner is not None:
                    canvas.token((x, y), 0.42 * pitch, cell.owner, text)
                elif (size := fitting(text, 0.85 * pitch, 0.34 * pitch)) >= _LEGIBLE:
                    canvas.text((x, y), text, size=size)
        return canvas
