"""Rows of facts, for games that have no board."""

import re
from collections.abc import Sequence
from itertools import zip_longest

import attrs

from recreations.core.canvas import FAINT, GLOW, INK, RULE, Canvas, text_width
from recreations.core.scene import Paint, Scene

_NUMBER = re.compile(r"[-+]?\d[\d,]*([./]\d+)?%?")
_ROW_HEIGHT = 24
_PADDING = 10


@attrs.frozen
class Table(Scene):
    """Rows of anything that prints. Columns of numbers align right; `marked` rows stand out.

    >>> print(Table([("Ann", 7), ("Bo", 12)], header=("name", "score")))
    name  score
    Ann       7
    Bo       12
    """

    rows: Sequence[Sequence[object]]
    header: Sequence[str] = ()
    marked: Sequence[int] = attrs.field(default=(), kw_only=True)

    def _columns(self) -> list[tuple[tuple[str, ...], bool]]:
        """Return each column's texts, header first, and whether it aligns right."""
        rows = [self.header, *self.rows] if self.header else self.rows
        skip = 1 if self.header else 0
        columns = [tuple(map(str, column)) for column in zip_longest(*rows, fillvalue="")]
        return [(c, all(_NUMBER.fullmatch(text) for text in c[skip:] if text)) for c in columns]

    def _lines(self, paint: Paint) -> list[str]:
        padded = []
        for texts, right in self._columns():
            width = max(map(len, texts))
            padded.append([text.rjust(width) if right else text.ljust(width) for text in texts])
        rows = enumerate(zip(*padded, strict=True), -1 if self.header else 0)
        return [paint("  ".join(row), None, number in self.marked) for number, row in rows]

    def _canvas(self) -> Canvas:
        columns = self._columns()
        widths = [max(map(text_width, texts)) + 2 * _PADDING for texts, _ in columns]
        skip = 1 if self.header else 0
        canvas = Canvas(sum(widths), _ROW_HEIGHT * (len(self.rows) + skip))
        for row in self.marked:
            canvas.rectangle((0, _ROW_HEIGHT * (row + skip)), canvas.width, _ROW_HEIGHT, GLOW)
        for row in range(1, len(self.rows) + skip + 1):
            canvas.line([(0, _ROW_HEIGHT * row), (canvas.width, _ROW_HEIGHT * row)], RULE)
        left = 0.0
        for (texts, right), width in zip(columns, widths, strict=True):
            x = left + width - _PADDING if right else left + _PADDING
            for row, text in enumerate(texts):
                ink = FAINT if row < skip else INK
                at = (x, _ROW_HEIGHT * (row + 0.5))
                canvas.text(at, text, fill=ink, anchor="end" if right else "start")
            left += width
        return canvas
