from fractions import Fraction

import attrs
import pytest

import recreations as rec
from recreations.kit import Deck, Masked, Product, Rectangle, Weighted, dice_faces, dice_sum
from recreations.kit.scene import Edge, Graph, Grid, Honeycomb, Node

Pair = attrs.make_class("Pair", ["left", "right"], frozen=True)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: dice_sum(-1), "dice"),
        (lambda: dice_sum(2.5), "dice"),
        (lambda: dice_faces(2, 0), "sides"),
        (lambda: Deck.of("ab", copies=-1), "copies"),
        (lambda: Weighted({"a": None}), "weight"),
        (lambda: Rectangle(-1, 3), "rows"),
        (lambda: Rectangle(3, 2.5), "cols"),
        (lambda: Rectangle(3, 3).lines(0), "length"),
        (lambda: Product(tuple, range(2), range(2)), "attrs class"),
        (lambda: Masked.begin(rec.new("nim")), "Secretive"),
        (lambda: Grid([[1]], style="chequered"), "did you mean 'checkered'"),
        (lambda: Grid([[1], [2]], "a"), "row_names must have 2"),
        (lambda: Honeycomb([[1]], "ab"), "row_names must have 1"),
        (lambda: Grid.on(Rectangle(2, 2), "abc"), "cells must have 4"),
        (lambda: Graph([Node("a", 0, 0)], [Edge("a", "b")]), "'b', which is not a node"),
    ],
)
def test_bad_input_is_named(make, cause):
    with pytest.raises(rec.InvalidOption, match=cause):
        make()


@pytest.mark.parametrize(
    "make",
    [
        lambda: dice_sum(10**6),
        lambda: dice_sum(2, 10**9),
        lambda: dice_faces(30, 30),
        lambda: Product(Pair, range(10**10), range(10**10)),
    ],
)
def test_what_is_too_large_is_refused_at_once(make):
    with pytest.raises(rec.TooLarge):
        make()


def test_decimal_weights_are_read_exactly():
    assert Weighted({"a": 0.1, "b": 0.2}).probability("a") == Fraction(1, 3)
