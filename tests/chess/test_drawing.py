import dataclasses
import json
import pickle
from xml.etree import ElementTree

import pytest

import recreations as rec
from recreations.chess import domination, knight, queens, rooks, routes, walks

TUPLES = [
    (lambda: queens.one(8), "♛", 8),
    (lambda: queens.one(8, seed=1), "♛", 8),
    (lambda: next(queens.solutions(6)), "♛", 6),
    (lambda: queens.regular(5), "♛", 5),
    (lambda: next(queens.regular_solutions(7, limit=1)), "♛", 7),
    (lambda: queens.quasi_regular(6), "♛", 6),
    (lambda: queens.composite(queens.one(4), queens.regular(5)), "♛", 20),
    (lambda: queens.colouring(5), ">4<", 5),
    (lambda: rooks.one(4), "♜", 4),
    (lambda: next(rooks.solutions(4, symmetry="quarter")), "♜", 4),
    (lambda: rooks.regular(4), "♜", 4),
    (lambda: next(rooks.regular_solutions(4, limit=1)), "♜", 4),
    (lambda: rooks.composite((1, 0), (0, 1)), "♜", 4),
    (lambda: rooks.colouring((0, 2, 1)), ">2<", 3),
    (lambda: domination.one("knight", 5, 6), "♞", 6),
    (lambda: domination.one("rook", 2, 3), "♜", 2),
    (lambda: domination.one((0, 1), 3), "●", 3),
]


@pytest.mark.parametrize(("make", "mark", "times"), TUPLES)
def test_a_result_is_a_tuple_with_a_picture(make, mark, times):
    found = make()
    plain = tuple(found)
    assert found._repr_svg_().count(mark) == times
    assert (found, hash(found), repr(found)) == (plain, hash(plain), repr(plain))
    assert json.dumps(found) == json.dumps(plain)
    for derived in (pickle.loads(pickle.dumps(found)), found[:]):
        assert (type(derived), derived) == (tuple, plain)


def test_routes_are_a_dict_with_a_picture():
    found = routes("rook", (0, 0), 2, 3, holes=[(0, 1)])
    assert str(found.scene()).splitlines()[:2] == ["0    R     3:1", "1  1:1 2:1 2:1"]
    assert "×" in found._repr_svg_()
    assert repr(found) == repr(dict(found))
    copied = pickle.loads(pickle.dumps(found))
    assert (type(copied), copied) == (dict, found)


@pytest.mark.parametrize(
    "make", [lambda: walks("king", (0, 0), 3, moves=2), *(make for make, _, _ in TUPLES)]
)
def test_a_result_survives_being_rebuilt_from_its_items(make):
    found = make()
    (rebuilt,) = dataclasses.astuple(dataclasses.make_dataclass("Holder", ["found"])(found))
    assert rebuilt == found
    assert type(rebuilt) in (tuple, dict) or rec.svg(rebuilt) == rec.svg(found)


@pytest.mark.parametrize(("key", "value"), [((0, 1), 0.5), ("total", 21)])
def test_a_chart_edited_past_drawing_shows_as_text(key, value):
    found = walks("king", (0, 0), None, moves=2)
    found[key] = value
    assert found._repr_svg_() is None
    with pytest.raises(rec.InvalidOption):
        rec.svg(found)


def test_the_plane_is_drawn_as_far_as_it_is_reached():
    picture = walks("checker", (0, 0), None, moves=2).scene()
    assert [line.split() for line in str(picture).splitlines()[2:4]] == [
        ["2", "1", ".", "2", ".", "1"],
        ["-2", "-1", "0", "1", "2"],
    ]


@pytest.mark.parametrize(
    "make",
    [
        lambda: walks("checker", (0, 0), moves=9),
        lambda: walks("king", (0, 0), 2, moves=10_000),
        lambda: routes("knight", (0, 0), 10**6, moves=2),
        lambda: knight.tour(7, holes=[(3, 3)]),
        lambda: queens.census(6),
    ],
)
def test_pictures_are_well_formed(make):
    ElementTree.fromstring(make()._repr_svg_())


def test_large_results_show_as_text():
    large = [queens.one(65), rooks.one(1000), routes("king", (0, 0), 65), knight.tour(101)]
    large += [rooks.census(100), queens.one(0)]
    assert [found._repr_svg_() for found in large] == [None] * 6
    assert queens.one(65).scene().svg().count("♛") == 65
    with pytest.raises(rec.TooLarge):
        queens.one(501).scene()
