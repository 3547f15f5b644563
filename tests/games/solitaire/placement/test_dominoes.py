from collections import Counter
from itertools import combinations_with_replacement, product, repeat
from math import perm, prod
from xml.etree import ElementTree

import pytest

import recreations as rec
from recreations.games.solitaire.placement import (
    bordered_domino_square,
    domino_magic_square,
    domino_magic_squares,
    quadrilles,
)

SET = list(combinations_with_replacement(range(7), 2))
PRINTED = {
    15: "26 01 15/12 14 16/13 36 11",
    12: "16 00 05/02 04 06/03 26 01",
    18: "26 12 13 03/14 02 36 11/05 15 01 06/00 25 04 16",
    27: "35 03 06 22 51/11 32 61 45 40/62 46 00 21 24/01 31 52 63 33/44 41 34 02 05",
}


def high_first(halves):
    return tuple(sorted(halves, reverse=True))


def printed(constant):
    rows = PRINTED[constant].split("/")
    return tuple(tuple(high_first(map(int, tile)) for tile in row.split()) for row in rows)


def line_sums(rows):
    diagonals = [r[i] for i, r in enumerate(rows)], [r[-1 - i] for i, r in enumerate(rows)]
    return set(map(sum, (*rows, *zip(*rows, strict=True), *diagonals)))


def check_square(square, constant):
    assert line_sums([[sum(tile) for tile in row] for row in square]) == {constant}
    assert (
        len({tile for row in square for tile in row} & set(map(high_first, SET)))
        == len(square) ** 2
    )


def check_layout(layout):
    tiles = [tuple(sorted(layout.halves[r][c] for r, c in domino)) for domino in layout.dominoes]
    assert sorted(tiles) == SET
    assert len({square for domino in layout.dominoes for square in domino}) == 56
    assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in layout.dominoes)


@pytest.mark.parametrize("constant", PRINTED)
def test_the_printed_squares_and_ours(constant):
    check_square(printed(constant), constant)
    check_square(domino_magic_square(len(printed(constant)), constant), constant)


@pytest.mark.parametrize("centre", [2, 4, 5, 8])
def test_order_three_matches_the_general_formula(centre):
    stock, expected = Counter(map(sum, SET)), 0
    for a, b in product(range(-12, 13), repeat=2):
        cells = Counter(centre + i * a + j * b for i, j in product((-1, 0, 1), repeat=2))
        expected += prod(perm(stock[total], uses) for total, uses in cells.items())
    squares = list(domino_magic_squares(3, 3 * centre))
    assert len(squares) == len(set(squares)) == expected
    if 3 * centre in PRINTED:
        assert printed(3 * centre) in squares


@pytest.mark.parametrize(("order", "constant"), [(3, 13), (5, 26), (5, 34), (6, 36), (4, 10**30)])
def test_impossible_squares(order, constant):
    with pytest.raises(rec.NoSolution):
        domino_magic_square(order, constant)


def test_bordered_square():
    layout = bordered_domino_square(seed=1)
    check_layout(layout)
    assert [row[7] for row in layout.halves] == [0] * 7
    assert line_sums([row[:7] for row in layout.halves]) == {24}
    assert ElementTree.fromstring(layout._repr_svg_()).tag.endswith("svg")


def test_quadrilles():
    layouts = list(quadrilles())
    assert len(set(layouts)) == len(layouts) == 136
    assert len({layout.halves for layout in layouts}) == 74
    for layout in layouts:
        check_layout(layout)
        for upper, lower in zip(layout.halves[::2], layout.halves[1::2], strict=True):
            numbers = [number for number in upper if number is not None]
            assert upper == lower
            assert numbers[::2] == numbers[1::2]


def test_an_outline_may_be_a_picture():
    picture = "\n".join(["", *["  ########"] * 2, *["  .######"] * 4, *["  ########"] * 2])
    assert list(quadrilles(picture, limit=3)) == list(quadrilles(limit=3))


@pytest.mark.parametrize(
    ("outline", "message"),
    [((8, 8), "got 32"), ((7, 7), "even"), ("#" * 12, "no 2x2 block"), ("#x", "'x'"), (5, "list")],
)
def test_bad_outlines(outline, message):
    with pytest.raises(rec.InvalidOption, match=message):
        quadrilles(outline)


@pytest.mark.parametrize(("order", "constant"), [(6, 40), (7, 57), (7, 58), (7, 63), (7, 69)])
def test_large_squares_from_the_double_nine_set(order, constant):
    square = domino_magic_square(order, constant, top=9)
    assert line_sums([[sum(tile) for tile in row] for row in square]) == {constant}
    tiles = set(map(high_first, combinations_with_replacement(range(10), 2)))
    assert len({tile for row in square for tile in row} & tiles) == order**2


def test_an_endless_outline_is_refused():
    with pytest.raises(rec.TooLarge):
        quadrilles(repeat(2))


def test_only_a_seed_varies_a_square():
    assert domino_magic_square(4, 18) == domino_magic_square(n=4, constant=18, seed=None)
    assert len({domino_magic_square(4, 18, seed=seed) for seed in range(4)}) > 1
