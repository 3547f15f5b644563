from decimal import Decimal
from fractions import Fraction
from typing import Literal

import numpy as np
import pytest

import recreations as rec
from recreations.core import checks
from recreations.core.options import Bounds, coerce


@pytest.mark.parametrize("value", [True, np.True_, 2.0, "2", None, Fraction(2)])
def test_only_integers_are_whole(value):
    with pytest.raises(rec.InvalidOption, match="n must be a whole number"):
        checks.whole("n", value)


def test_numpy_integers_become_ints():
    assert type(checks.whole("n", np.uint8(3))) is int


def test_a_limit_is_told_apart_from_nonsense():
    with pytest.raises(rec.InvalidOption, match="at least 0, got -1"):
        checks.whole("n", -1, limit=10)
    with pytest.raises(rec.TooLarge, match="limited to 10, got a very long number"):
        checks.whole("n", 10**5000, limit=10)


@pytest.mark.parametrize("value", [1.1, "1.1", "11/10", Decimal("1.1"), np.float32(1.1)])
def test_numbers_are_read_as_they_print(value):
    assert checks.rational("p", value) == Fraction(11, 10)


@pytest.mark.parametrize("value", [float("nan"), float("inf"), "1/0", "1e999999999", True, [1]])
def test_what_is_no_number(value):
    with pytest.raises(rec.InvalidOption, match="p must be a finite number"):
        checks.rational("p", value)


@pytest.mark.parametrize(
    ("value", "kind", "expected"),
    [
        ([[1, 2], range(2)], tuple[tuple[int, int], ...], ((1, 2), (0, 1))),
        (iter([[1, 2]]), tuple[int, int] | tuple[tuple[int, int], ...], ((1, 2),)),
        (np.arange(2), int | tuple[int, ...] | None, (0, 1)),
        (None, int | None, None),
        ("1/3", Fraction, Fraction(1, 3)),
        (3, Literal[2, 3], 3),
    ],
)
def test_options_take_their_declared_type(value, kind, expected):
    assert repr(coerce("x", value, kind, Bounds())) == repr(expected)


@pytest.mark.parametrize(
    ("value", "kind", "cause"),
    [
        ("12", tuple[int, ...], "x must be a list"),
        ([1, 2.5], tuple[int, ...] | None, r"x\[1\] must be a whole number"),
        ([1, 2, 3], tuple[int, int], "2 items"),
        (1, bool, "True or False"),
        (True, Literal[1, 2], "one of 1, 2"),
    ],
)
def test_options_of_the_wrong_type(value, kind, cause):
    with pytest.raises(rec.InvalidOption, match=cause):
        coerce("x", value, kind, Bounds())


def test_an_endless_list_is_refused():
    with pytest.raises(rec.TooLarge):
        rec.new("nim", heaps=range(10**15))


@pytest.mark.parametrize("value", ["ab", {1: 2}, 3, []])
def test_only_lists_with_items_are_listed(value):
    with pytest.raises(rec.InvalidOption, match="cards must"):
        checks.listed("cards", value)


def test_an_endless_iterator_is_refused():
    with pytest.raises(rec.TooLarge):
        checks.listed("cards", iter(int, 1), limit=10)


def test_a_limit_is_checked_at_the_call():
    assert list(checks.limited(iter("abc"), 10**30)) == list("abc")
    with pytest.raises(rec.InvalidOption, match="limit"):
        checks.limited(iter("abc"), -1)
