from xml.etree import ElementTree

import numpy as np
import pytest

import recreations as rec
from recreations import magic
from recreations.calculator.mazes import random_maze
from recreations.chess import knight, queens


def test_svg_draws_what_a_notebook_shows():
    things = [
        rec.new("nim"),
        rec.new("nim").scene(),
        queens.one(8),
        queens.census(8),
        magic.square(3),
        knight.tour(5, 5),
        random_maze(3, seed=1),
        random_maze(3, seed=1).solve(),
        rec.generate("queens"),
    ]
    for thing in things:
        assert len(ElementTree.fromstring(rec.svg(thing)))
        assert rec.svg(thing) == thing._repr_svg_()


@pytest.mark.parametrize("plain", [(0, 1), [1, 3, 0, 2], np.arange(3), [[1, 2], [3, 4]]])
def test_plain_placements_and_squares_are_drawn(plain):
    assert len(ElementTree.fromstring(rec.svg(plain)))


@pytest.mark.parametrize("thing", [3, "text", None, rec.State, np.int64(3)])
def test_other_things_have_no_picture(thing):
    with pytest.raises(rec.InvalidOption, match="no picture"):
        rec.svg(thing)


@pytest.mark.parametrize("thing", [["a"], [None], [[1, 2], 3], np.zeros((2, 2, 2))])
def test_a_malformed_placement_or_square_is_refused(thing):
    with pytest.raises(rec.InvalidOption):
        rec.svg(thing)


def test_too_large_says_so():
    with pytest.raises(rec.TooLarge):
        rec.svg(queens.one(5000))
