"""What the games of taking share: the text of a move, and the picture of some heaps."""

from collections.abc import Sequence

from recreations.core.moves import read_int
from recreations.kit.scene import Table

_HEAPS_DRAWN = 20
_COUNTERS_DRAWN = 30


def read_pair(text: str) -> tuple[int, int] | None:
    """Return the two numbers of a text such as `1-2`, or None."""
    left, _, right = text.partition("-")
    first, second = read_int(left), read_int(right)
    return None if first is None or second is None else (first, second)


def heap_table(heaps: Sequence[int], caption: str) -> Table:
    """Draw the first heaps. Where there are too many, the empty ones give way."""
    crowded = len(heaps) > _HEAPS_DRAWN
    listed = [(number, heap) for number, heap in enumerate(heaps, 1) if heap or not crowded]
    rows: list[tuple[object, ...]] = [
        (f"heap {number}", heap, "o" * heap if heap <= _COUNTERS_DRAWN else "")
        for number, heap in listed[:_HEAPS_DRAWN]
    ]
    if len(listed) > _HEAPS_DRAWN:
        rows.append((f"and {len(listed) - _HEAPS_DRAWN:,} more",))
    return Table(rows, caption=caption)
