import itertools

import attrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreations.kit import Chain, Product, Rows, Without


@attrs.frozen
class Pair:
    left: int
    right: int = 0

    @classmethod
    def parse(cls, text):
        left, _, right = text.partition(":")
        return cls(int(left), int(right)) if left.isdigit() and right.isdigit() else None

    def __str__(self):
        return f"{self.left}:{self.right}"


ALL = [Pair(a, b) for a, b in itertools.product(range(7), repeat=2)]
axes = st.lists(st.integers(0, 5), unique=True, max_size=4)


def assert_same(lazy, plain):
    assert list(lazy) == [lazy[place] for place in range(len(lazy))] == plain
    assert lazy == plain
    assert lazy[::-2] == tuple(plain[::-2])
    for move in [*ALL, None, "1:1", 3]:
        assert (move in lazy) == (move in plain)
    for move in ALL:
        assert lazy.read(str(move)) == (move if move in plain else None)
    assert [lazy.index(move) for move in plain] == list(range(len(plain)))
    with pytest.raises(IndexError):
        lazy[len(plain)]


@given(lefts=axes, rights=axes, excluded=st.lists(st.sampled_from(ALL)))
def test_lazy_sets_behave_as_lists(lefts, rights, excluded):
    pairs = [Pair(a, b) for a in lefts for b in rights]
    assert_same(Product(Pair, lefts, rights), pairs)
    assert_same(Product(Pair, lefts), [Pair(left) for left in lefts])
    assert_same(Chain((), Product(Pair, lefts, rights), [Pair(6, 6)]), [*pairs, Pair(6, 6)])
    kept = [pair for pair in pairs if pair not in excluded]
    assert_same(Without(Product(Pair, lefts, rights), excluded), kept)


@given(rows=st.lists(axes, max_size=4))
def test_rows_behave_as_lists(rows):
    assert_same(Rows(Pair, rows, first=1), [Pair(i, v) for i, r in enumerate(rows, 1) for v in r])


def test_a_huge_set_parses_and_explains():
    moves = Product(Pair, range(10**9), range(1, 10**9))
    assert moves.index(moves.read("999999999:999999999")) == len(moves) - 1
    assert moves.explain("5:0") == "right must be 1 to 999999999"
    assert next(iter(moves)) == Pair(0, 1)
    assert Pair(0.5, 1) not in moves


def test_a_few_huge_rows_are_each_described():
    moves = Rows(Pair, [range(1, 10**12), (), (5,)], first=1)
    assert moves.describe().endswith("left 1, right 1 to 999999999999; or left 3, right 5")


def test_products_of_arrays_can_be_compared():
    assert Product(Pair, np.arange(3), range(2)) == Product(Pair, np.arange(3), range(2))
    assert Product(Pair, np.arange(3), range(2)) != Product(Pair, np.arange(1, 4), range(2))
