import math
import pickle

import pytest
from hypothesis import given, settings

from recreations import InvalidOption, NoSolution, TooLarge
from recreations.chess import Symmetry, rooks, symmetry_class
from tests.chess.placements import all_rooks, digits, select, selections

CLASSES = {  # Fundamental solutions: O, C, D, Q, R.
    2: [0, 0, 0, 0, 1],
    3: [0, 0, 1, 0, 1],
    4: [1, 0, 2, 1, 3],
    5: [9, 0, 10, 1, 3],
    6: [70, 7, 28, 0, 10],
    7: [571, 7, 106, 0, 10],
    8: [4820, 74, 344, 6, 38],
    9: [44676, 74, 1272, 6, 38],
    10: [450824, 882, 4592, 0, 156],
    12: [59834748, 11144, 69384, 60, 692],
    16: [2615335902176, 2571960, 23087168, 840, 16200],
}


@pytest.mark.parametrize("n", CLASSES)
def test_census(n):
    census = rooks.census(n)
    assert [census[kind] for kind in Symmetry] == CLASSES[n]
    assert (census.total, census.fundamental) == (math.factorial(n), sum(CLASSES[n]))


def check_against_brute_force(n, keywords):
    expected = select(all_rooks(n), **keywords)
    assert list(rooks.solutions(n, **keywords)) == expected
    assert rooks.count(n, **keywords) == len(expected)
    assert rooks.array(n, **keywords, limit=5).tolist() == [list(p) for p in expected[:5]]
    if keywords.pop("fundamental"):
        return
    if expected:
        assert rooks.one(n, **keywords, seed=n) in expected
    else:
        with pytest.raises(NoSolution):
            rooks.one(n, **keywords)


@pytest.mark.parametrize("n", range(8))
def test_every_class_matches_brute_force(n):
    for symmetry in (None, *Symmetry):
        for fundamental in (False, True):
            check_against_brute_force(n, {"symmetry": symmetry, "fundamental": fundamental})


@settings(max_examples=120)
@given(selections(all_rooks, range(1, 7)))
def test_clues_match_brute_force(case):
    check_against_brute_force(*case)


@pytest.mark.parametrize("symmetry", list(Symmetry)[1:])
def test_a_symmetric_class_is_listed_without_the_rest(symmetry):
    listed = list(rooks.solutions(9, symmetry=symmetry, fundamental=True))
    assert len(set(listed)) == CLASSES[9][list(Symmetry).index(symmetry)]


@pytest.mark.parametrize("symmetry", Symmetry)
def test_large_boards_are_lazy(symmetry):
    found = [*rooks.solutions(201, symmetry=symmetry, limit=2)]
    found += [rooks.one(201, symmetry=symmetry, seed=seed) for seed in (1, 2)]
    assert len(set(found)) == 4
    assert {symmetry_class(solution) for solution in found} == {symmetry}


def test_an_empty_class_ends_at_once():
    assert list(rooks.solutions(202, symmetry=Symmetry.QUARTER)) == []


def test_a_census_prints_any_number_of_digits():
    census = rooks.census(2000)
    assert census.total == math.factorial(2000)
    assert "331,627,509,245,063," in str(census)
    assert repr(census).startswith("<Census of 2000 rooks: 331627509245063")


def test_census_is_a_value_that_shows_itself():
    census = rooks.census(4)
    assert pickle.loads(pickle.dumps(census)) == census
    assert (census["diagonal"], census.solutions("D")) == (2, 8)
    assert str(census).splitlines()[-1].split() == ["all", "7", "24"]
    assert "bidiagonal" in census._repr_svg_()
    with pytest.raises(InvalidOption, match="did you mean 'central'"):
        census["centrel"]


def test_regular_solutions():
    listed = ("1234", "4321", "2143", "3412", "2341", "1432", "4123", "3214")
    assert list(rooks.regular_solutions(4)) == sorted(map(digits, listed))
    assert list(rooks.regular_solutions(3)) == all_rooks(3)
    assert rooks.regular(4, step=-1, start=3) == digits("4321")
    for n in range(1, 14):
        every = list(rooks.regular_solutions(n))
        for symmetry in Symmetry:
            wanted = {"symmetry": symmetry, "fundamental": True}
            assert list(rooks.regular_solutions(n, **wanted)) == select(every, **wanted)


def test_colourings_share_out_all_the_solutions():
    squares = [rooks.colouring(solution) for solution in rooks.solutions(5, given={0: 0})]
    colours = [tuple(row.index(k) for row in square) for square in squares for k in range(5)]
    assert sorted(colours) == all_rooks(5)


def test_composites():
    outer, inner = (2, 0, 1), (1, 0)
    assert rooks.composite(outer, inner) == tuple(2 * a + b for a in outer for b in inner)
    assert rooks.composite(outer, [(0, 1), (2, 0, 1), (1, 0)]) == (5, 6, 2, 0, 1, 4, 3)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: rooks.count(-1), InvalidOption),
        (lambda: rooks.census(True), InvalidOption),
        (lambda: rooks.census(10**9), TooLarge),
        (lambda: rooks.solutions(4, given=[(4, 0)]), InvalidOption),
        (lambda: rooks.solutions(4, limit=-1), InvalidOption),
        (lambda: rooks.array(25), TooLarge),
        (lambda: rooks.one(4, seed="x"), InvalidOption),
        (lambda: rooks.regular(6, step=2), InvalidOption),
        (lambda: rooks.composite((0, 1), [(0,)]), InvalidOption),
        (lambda: rooks.composite(range(1000), range(1000)), TooLarge),
        (lambda: rooks.scene(range(501)), TooLarge),
    ],
)
def test_bad_input_is_refused_at_the_call(call, error):
    with pytest.raises(error):
        call()
