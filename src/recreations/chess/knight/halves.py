"""The book's counts that join two boards of four rows."""

import itertools
from typing import NamedTuple

from recreations.chess.knight.boards import KNIGHT
from recreations.chess.knight.counting import count_tours
from recreations.chess.knight.tiling import domain_board
from recreations.chess.pieces import Square
from recreations.core.checks import whole

MAX_COLS = 30


class HalfCounts(NamedTuple):
    """Directed tours of one half and then the other.

    Of the `total`, some are `closed`; in some the second half is the first `turned` through half
    a circle; and in some it is the first `shifted` by four rows.
    """

    total: int
    closed: int
    turned: int
    shifted: int


def domain_routes(cols: int) -> dict[tuple[Square, Square], int]:
    """Return how many routes cover one domain of 4 x `cols`, by outer start and inner end.

    The domain is the one that holds (0, 0). `cols` is limited to 30.

    >>> from recreations.chess import knight
    >>> knight.domain_routes(8)[(0, 0), (1, 0)]
    22
    """
    cols = whole("cols", cols, 1, limit=MAX_COLS)
    holes = domain_board(cols, 0).holes
    outer = [(3 * (column % 2), column) for column in range(cols)]
    inner = [(1 + column % 2, column) for column in range(cols)]
    return {
        (start, end): count_tours(4, cols, holes=holes, start=start, end=end)
        for start, end in itertools.product(outer, inner)
    }


def count_by_halves(cols: int = 8) -> HalfCounts:
    """Count the tours of 8 x `cols` that finish rows 0 to 3 first. `cols` is limited to 30.

    >>> from recreations.chess import knight
    >>> knight.count_by_halves(8).total
    122802512
    """
    cols = whole("cols", cols, 1, limit=MAX_COLS)
    outer = list(itertools.product((0, 3), range(cols)))  # Where a half can begin or end.
    between = {(a, b): count_tours(4, cols, start=a, end=b) for a in outer for b in outer}
    ending = {a: sum(between[a, b] for b in outer) for a in outer}
    bridges = [
        (a, b) for a in outer for b in outer if (b[0] + 4 - a[0], b[1] - a[1]) in KNIGHT.leaps
    ]
    return HalfCounts(
        total=sum(ending[a] * ending[b] for a, b in bridges),
        closed=sum(between[a, c] * between[b, d] for a, b in bridges for c, d in bridges),
        turned=sum(between[a, (3 - b[0], cols - 1 - b[1])] for a, b in bridges),
        shifted=sum(between[a, b] for a, b in bridges),
    )
