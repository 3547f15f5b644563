"""Several scenes as one."""

from collections.abc import Sequence

import attrs

from recreations.core.canvas import Canvas
from recreations.core.scene import MARGIN, Paint, Scene


@attrs.frozen
class Stack(Scene):
    """Several scenes, one under another; with `across`, side by side in SVG.

    >>> from recreations.kit.scene import Table
    >>> Stack([Table([("north",)]), Table([("south",)])]).text()
    'north\\n\\nsouth'
    """

    parts: Sequence[Scene]
    across: bool = attrs.field(default=False, kw_only=True)

    def _lines(self, paint: Paint) -> list[str]:
        blocks = [["", *part._lines(paint), *part.caption.splitlines()] for part in self.parts]
        return [line for block in blocks for line in block][1:]

    def _canvas(self) -> Canvas:
        parts = [part._captioned() for part in self.parts]
        gap = 1.5 * MARGIN
        lengths = [part.width if self.across else part.height for part in parts]
        breadth = max((part.height if self.across else part.width for part in parts), default=0)
        length = max(0, sum(lengths) + gap * (len(parts) - 1))
        canvas = Canvas(length, breadth) if self.across else Canvas(breadth, length)
        offset = 0.0
        for part, step in zip(parts, lengths, strict=True):
            canvas.place(part, (offset, 0) if self.across else ((breadth - part.width) / 2, offset))
            offset += step + gap
        return canvas


def tiled(scenes: Sequence[Scene]) -> Stack:
    """Lay scenes out in rows of four."""
    starts = range(0, len(scenes), 4)
    return Stack([Stack(scenes[start : start + 4], across=True) for start in starts])
