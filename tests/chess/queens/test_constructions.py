import math
from itertools import product

import pytest

from recreations import InvalidOption, NoSolution
from recreations.chess import Symmetry, queens, symmetry_class
from tests.chess.placements import all_queens, all_rooks, digits, select

REGULAR = {5: 10, 7: 28, 11: 88, 13: 130, 17: 238, 19: 304, 23: 460, 25: 250, 29: 754, 35: 280}


def test_is_solution():
    assert list(filter(queens.is_solution, all_rooks(6))) == all_queens(6)
    assert not queens.is_solution((1, 3, 1, 2))
    assert not queens.is_solution(digits("135246"))  # As the book misprints 246135.
    assert sum(queens.is_solution(p, toroidal=True) for p in all_queens(7)) == 28


@pytest.mark.parametrize("n", [*range(2, 30), 35])
def test_regular_solutions_are_the_lattices_that_work(n):
    lattices = {tuple((b + v * x) % n for x in range(n)) for b in range(n) for v in range(n)}
    toroidal = sorted(p for p in lattices if queens.is_solution(p, toroidal=True))
    assert list(queens.regular_solutions(n)) == toroidal
    assert len(toroidal) == REGULAR.get(n, 0)
    for symmetry in Symmetry:
        assert list(queens.regular_solutions(n, symmetry=symmetry)) == select(
            toroidal, (), symmetry
        )


@pytest.mark.parametrize(("n", "first", "step"), [(13, 3, 5), (17, 11, 4), (29, 21, 12)])
def test_doubly_symmetric_when_n_divides_the_sum_of_squares(n, first, step):
    assert (first**2 + (first - 1) ** 2) % n == 0
    assert symmetry_class(queens.regular(n, step=step, start=first - 1)) is Symmetry.QUARTER


def test_quasi_regular():
    printed = (5, 10, 2, 7, 12, 4, 9, 1, 6, 11, 3, 8)
    assert queens.quasi_regular(12, step=5) == tuple(column - 1 for column in printed)
    for n in range(60):
        if math.gcd(n + 1, 6) == 1:
            solution = queens.quasi_regular(n)
            assert len(solution) == n
            assert queens.is_solution(solution)
        else:
            with pytest.raises(NoSolution):
                queens.quasi_regular(n)


def test_a_step_that_clashes_is_refused():
    with pytest.raises(InvalidOption, match="prime to 25"):
        queens.regular(25, step=4)


def test_each_colour_is_a_solution():
    square = queens.colouring(11, step=3)
    for colour in range(11):
        assert tuple(row.index(colour) for row in square) == queens.regular(
            11, step=3, start=colour
        )


def test_a_composite_works_just_when_the_inner_solution_is_toroidal():
    pool = [solution for n in (4, 5, 6, 7) for solution in all_queens(n)]
    for outer, inner in product(pool[::5], pool):
        if queens.is_solution(inner, toroidal=True):
            expected = tuple(len(inner) * a + b for a in outer for b in inner)
            assert queens.composite(outer, inner) == expected
        else:
            with pytest.raises(NoSolution, match="toroidal"):
                queens.composite(outer, inner)


def test_drawing():
    picture = queens.scene((1, 3, 0, 2), given=[(0, 1)])
    assert str(picture).splitlines()[1] == ". . . Q"
    assert picture._repr_svg_().count("♛") == 4
    assert picture.svg() != queens.scene((1, 3, 0, 2)).svg()
