from itertools import combinations, product

import pytest

from recreations.chess import PIECES, domination
from recreations.chess.domination import covering
from recreations.solvers.jobs.stopping import new_stop

QUEENS = [
    (1, 1),
    (1, 4),
    (1, 1),
    (2, 12),
    (3, 186),
    (3, 4),
    (4, 86),
    (5, 4860),
    (5, 114),
    (5, 8),
    (5, 2),
]
KNIGHTS = [(1, 1), (4, 1), (4, 8), (4, 9), (5, 47), (8, 127), (10, 10), (12, 2), (14, 2), (16, 4)]


@pytest.mark.parametrize(("piece", "table"), [("queen", QUEENS), ("knight", KNIGHTS)])
def test_published(piece, table):
    for n, expected in enumerate(table, 1):
        witness = domination.one(piece, n)
        assert domination.dominates(piece, witness, n)
        assert (len(witness), domination.count(piece, n)) == expected


@pytest.mark.parametrize("piece", ["king", "rook", "bishop"])
def test_against_every_subset(piece):
    least = domination.minimum(piece, 3, 4)
    sets = [s for k in range(1, least + 1) for s in combinations(product(range(3), range(4)), k)]
    assert sum(domination.dominates(piece, s, 3, 4) for s in sets) == domination.count(piece, 3, 4)


@pytest.mark.parametrize(
    ("piece", "table"),
    [("queen", [1, 1, 1, 3, 37, 1, 13, 638, 21]), ("knight", [1, 1, 2, 3, 8, 23, 3, 1, 1])],
)
def test_published_fundamental(piece, table):
    assert [domination.count(piece, n, fundamental=True) for n in range(1, 10)] == table


@pytest.mark.parametrize("piece", ["king", "rook", "bishop", "dabbaba", "checker", "nightrider"])
@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (1, 3), (3, 2), (3, 3), (3, 4), (4, 4)])
def test_fundamental_against_every_subset(piece, rows, cols):
    board = list(product(range(rows), range(cols)))
    covered = {s: {s, *PIECES[piece].targets(s, rows, cols)} for s in board}
    sets = combinations(board, domination.minimum(piece, rows, cols))
    sets = [s for s in sets if len(set().union(*map(covered.get, s))) == len(board)]
    motions = [
        {(r, c): (rows - 1 - r if up else r, cols - 1 - c if over else c)[::swap] for r, c in board}
        for up, over, swap in product((0, 1), (0, 1), (1, -1) if rows == cols else (1,))
    ]
    motions = [m for m in motions if all({*map(m.get, covered[s])} == covered[m[s]] for s in board)]
    classes = {min(tuple(sorted(map(m.get, s))) for m in motions) for s in sets}
    assert domination.count(piece, rows, cols, fundamental=True) == len(classes)


def test_shards_do_not_depend_on_the_weights():
    """Another scipy may find other weights, and then resume the same checkpoint."""
    (part,) = covering._parts(PIECES["king"], 6, 6)
    pieces = len(part.least())

    def shards():
        return [part.search(pieces, 64, False, shard, new_stop())[0] for shard in range(64)]

    weighted = shards()
    part.weights[:], part.capacity = 1, 9  # A king covers nine squares at most.
    assert shards() == weighted
