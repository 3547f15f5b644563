"""Knight's tours"""

import tracemalloc

import numpy as np
import pytest

from recreations.chess import knight


@pytest.mark.parametrize("side", [500, 1001, 5000])
def test_tour(figure, quick, side):
    side = side // 10 if quick else side
    found = figure(
        f"a tour of {side}x{side}",
        lambda: knight.tour(side, start=(33, 45)),
        value=lambda _, seconds: seconds / side**2 * 1e9,
        unit="ns a square",
        at_most=30,
        rounds=3,
        warm=lambda: knight.tour(20),
    )
    assert knight.is_tour(found)


def test_tour_against_filling(race, quick):
    n = 200 if quick else 5000
    found, filled = race(
        f"a tour of {n}x{n}",
        lambda: knight.tour(n),
        "filling an array",
        lambda: np.ones((n * n, 2), np.int32),
    )
    assert found.squares.shape == filled.shape


def test_memory(figure):
    def peak():
        tracemalloc.start()
        size = knight.tour(1001).squares.nbytes
        ratio = tracemalloc.get_traced_memory()[1] / size
        tracemalloc.stop()
        return ratio

    settings = {"unit": "x the result", "at_most": 2, "warm": lambda: knight.tour(20)}
    assert figure("memory for a tour", peak, value=lambda ratio, _: ratio, **settings) >= 1


def test_against_graphillion(race):
    sets = pytest.importorskip("graphillion").GraphSet
    cells = [(a, b) for a in range(36) for b in range(a)]
    edges = [(a, b) for a, b in cells if abs((a // 6 - b // 6) * (a % 6 - b % 6)) == 2]

    def peer():
        sets.set_universe(edges)
        return sets.cycles(is_hamilton=True).len()

    counts = race(
        "closed 6x6", lambda: knight.count_tours(6, closed=True), "graphillion", peer, target=50
    )
    assert counts == (9862, 9862)


@pytest.mark.parametrize(
    ("rows", "cols", "closed", "count", "seconds"),
    [
        (6, 8, True, 55488142, 2),
        (6, 6, False, 3318960, 1),
        pytest.param(7, 8, True, 34524432316, None, marks=pytest.mark.slow),
        pytest.param(8, 8, True, 13267364410532, None, marks=pytest.mark.slow),
    ],
)
def test_count(figure, rows, cols, closed, count, seconds):
    assert count == figure(
        f"{'closed' if closed else 'open'} {rows}x{cols}",
        lambda: knight.count_tours(rows, cols, closed=closed),
        at_most=seconds,
        warm=lambda: knight.count_tours(5),
    )
