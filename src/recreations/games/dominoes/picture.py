"""Rows of tiles, as text and with their pips."""

from collections.abc import Iterator, Sequence

import attrs

from recreations.core.canvas import FAINT, INK, SEATS, SHADE, Canvas, Point, text_width
from recreations.core.scene import Paint
from recreations.games.dominoes.tiles import Halves
from recreations.kit.scene import Scene

_TILES_A_ROW = 10
_HALF, _GAP = 26, 8
# The pips of each number, on a three-by-three grid in reading order.
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")


@attrs.frozen
class Racks(Scene):
    """Labelled rows of tiles. None is a tile that lies face down."""

    rows: Sequence[tuple[str, Sequence[Halves | None]]]

    def _wrapped(self) -> Iterator[tuple[str, Sequence[Halves | None]]]:
        for label, tiles in self.rows:
            for first in range(0, len(tiles) or 1, _TILES_A_ROW):
                yield "" if first else label, tiles[first : first + _TILES_A_ROW]

    def _lines(self, paint: Paint) -> list[str]:
        margin = max(len(label) for label, _ in self.rows)
        return [
            f"{label:<{margin}}  " + " ".join("{}-{}".format(*tile or "??") for tile in tiles)
            for label, tiles in self._wrapped()
        ]

    def _canvas(self) -> Canvas:
        rows = list(self._wrapped())
        left = max(text_width(label) for label, _ in rows) + _GAP
        longest = max(len(tiles) for _, tiles in rows)
        canvas = Canvas(left + longest * (2 * _HALF + _GAP), len(rows) * (_HALF + _GAP))
        for row, (label, tiles) in enumerate(rows):
            top = row * (_HALF + _GAP)
            canvas.text((0, top + _HALF / 2), label, fill=FAINT, anchor="start")
            for place, tile in enumerate(tiles):
                x = left + place * (2 * _HALF + _GAP)
                if tile is None:
                    canvas.rectangle((x, top), 2 * _HALF, _HALF, SHADE, INK)
                else:
                    _half(canvas, (x, top), tile[0])
                    _half(canvas, (x + _HALF, top), tile[1])
        return canvas


def _half(canvas: Canvas, corner: Point, number: int) -> None:
    canvas.rectangle(corner, _HALF, _HALF, SEATS[0][0], INK)
    x, y = corner
    if number >= len(_PIPS):
        canvas.text((x + _HALF / 2, y + _HALF / 2), str(number))
        return
    for pip in _PIPS[number]:
        row, column = divmod(int(pip), 3)
        canvas.circle((x + _HALF * (column + 1) / 4, y + _HALF * (row + 1) / 4), 1.8, INK)
