"""Exact cover and the placement puzzles"""

from itertools import product

import pytest

import recreations as rec
from benchmarks import cp_sat
from recreations.games.solitaire import placement
from recreations.solvers.cover import ExactCover

PENTOMINOES = (
    ".##/##./.#. ##### ####/#... ###./..## ###/##. ###/.#./.#. #.#/### #../#../### #../##./.##"
    " .#./###/.#. ####/.#.. ##./.#./.##"
)


def pentominoes(rows, cols):
    board, options = set(product(range(rows), range(cols))), set()
    for picture in PENTOMINOES.split():
        lines = picture.split("/")
        cells = [(r, c) for r, line in enumerate(lines) for c, x in enumerate(line) if x == "#"]
        for turn in range(8):
            cells = [(c, r) if turn == 4 else (c, -r) for r, c in cells]
            for top, left in board:
                moved = [(r - cells[0][0] + top, c - cells[0][1] + left) for r, c in cells]
                if board.issuperset(moved):
                    options.add((picture, *sorted(moved)))
    return sorted(options)


def langford(pairs):
    places = product(range(1, pairs + 1), range(2 * pairs))
    return [(-n, at, at + n + 1) for n, at in places if at + n + 1 < 2 * pairs]


def cp_sat_count(options):
    model, users = cp_sat.new_model(), {}
    for option in options:
        chosen = model.new_bool_var("")
        for item in option:
            users.setdefault(item, []).append(chosen)
    for variables in users.values():
        model.add_exactly_one(variables)
    return len(cp_sat.solutions(model))


def warm():
    ExactCover(["a"]).count()


def test_langford_against_cp_sat(race, quick):
    pytest.importorskip("ortools")
    options = langford(7 if quick else 8)
    counts = race(
        "every Langford sequence of 8 pairs",
        lambda: ExactCover(options).count(),
        "CP-SAT, one worker",
        lambda: cp_sat_count(options),
    )
    assert set(counts) == {52 if quick else 300}


def test_pentominoes(figure, quick):
    options = pentominoes(3, 20) if quick else pentominoes(6, 10)
    label = "every pentomino tiling of 6x10, no symmetry used"
    assert figure(label, lambda: ExactCover(options).count(), warm=warm) == (8 if quick else 9356)


def test_bicolored_squares(figure):
    state = rec.new("bicolored-squares", colours=4)
    solution = figure("`bicolored-squares`, 4 colours", lambda: rec.solve(state), warm=warm)
    assert len(solution.best_moves) == 256


def test_quadrilles(figure):
    assert len(figure("all quadrilles", lambda: list(placement.quadrilles()), warm=warm)) == 136


def test_bordered_domino_square(figure):
    layout = figure("the 7x7 magic square of halves", placement.bordered_domino_square, warm=warm)
    assert set(map(sum, layout.halves)) == {24}
