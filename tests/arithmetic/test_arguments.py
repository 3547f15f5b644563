"""Bad and oversized arguments are refused at the call, with their cause."""

import pytest

from recreations import arithmetic as ar
from recreations.core import InvalidOption, TooLarge

INVALID = [
    (lambda: ar.knights_and_knaves(["Ann"], [("anne", "Ann")]), "not one of the people"),
    (lambda: ar.knights_and_knaves(["Ann"], ["Ann"]), "speaker, claim"),
    (lambda: ar.knights_and_knaves(["Ann", "Ann"], []), "distinct"),
    (lambda: ar.announcement_rounds([1, 2], [abs], 3), "one of the worlds"),
    (lambda: ar.announcement_rounds([[1]], [len], [1]), "hashable"),
    (lambda: ar.hats("BBB", "WWWBB"), "cannot be drawn"),
    (lambda: ar.linear_diophantine([2, 0], 5), "coefficients"),
    (lambda: ar.share_casks([1, 2], [3], 3), "2 numbers"),
    (lambda: ar.announcement_rounds([1], [lambda world: [world]], 1), r"sees\[0\]"),
    (lambda: ar.to_digits(-1), "at least 0"),
    (lambda: ar.to_digits(5, 1), "base"),
    (lambda: ar.to_digits(5, 2, balanced=True), "balanced"),
    (lambda: ar.from_digits("12"), "list"),
    (lambda: ar.find_powers(2, 4, None), "function"),
    (lambda: ar.rotations(123, width=2), "width"),
    (lambda: ar.rotation_multiple(2, 0), "ratio"),
    (lambda: ar.digit_expression([12], 1), "digits"),
    (lambda: ar.digit_expression([1], 1, "!"), "operations"),
    (lambda: ar.weigh(3, [1, 2], pans=3), "pans"),
    (lambda: ar.revealer(lambda n: [n], [1]), "hashable"),
    (lambda: ar.window_cards("AA"), "distinct"),
    (lambda: ar.window_cards([([1],), 2]), "hashable"),
    (lambda: ar.window_cards("ABC", ways=2, lacking=True), "one way"),
    (lambda: ar.window_cards("AB").choose("C"), "master card"),
    (lambda: ar.mersenne_factors(9, 100), "prime"),
    (lambda: ar.multigrade_degree([1, 2], [2, 0, 1]), "same terms"),
    (lambda: ar.josephus_order(5, 0), "step"),
    (lambda: ar.survivors(5, 2, 6), "count"),
    (lambda: ar.josephus_step(5, [6]), "places"),
    (lambda: ar.stack_deck("AB", "DXU"), "pattern"),
    (lambda: ar.pythagorean_triples(2.5), "whole number"),
    (lambda: ar.join_right_triangles((2, 3, 4), (3, 4, 5)), "right triangle"),
    (lambda: ar.Heronian((2, 3, 4)), "whole area"),
    (lambda: ar.Calendar("Julain"), "did you mean 'julian'"),
    (lambda: ar.Calendar((100, 1, 1)), "reform"),
    (lambda: ar.Calendar((1700, 2, 29)), "reform"),
    (lambda: ar.Calendar().weekday((2000, 13, 1)), "month"),
]
OVERSIZED = [
    lambda: ar.knights_and_knaves([str(n) for n in range(21)], []),
    lambda: ar.hats("W" * 18, "WB" * 18),
    lambda: ar.congruum(10**7),
    lambda: ar.to_digits(1 << 10**6),
    lambda: ar.find_powers(2, 40, max),
    lambda: ar.anomalous_cancellations(9),
    lambda: ar.automorphic(10**9),
    lambda: ar.digit_expression([1] * 11, 1),
    lambda: ar.macmahon_weights(10**19),
    lambda: ar.guessing_cards(10**9),
    lambda: ar.lucas_lehmer(10**9),
    lambda: ar.pepin(33),
    lambda: ar.period("1/1000171"),
    lambda: ar.rotation_multiple(5, "100003/100001"),
    lambda: ar.weigh(10**15, [10**15 + n**7 for n in range(60)]),
    lambda: ar.fermat_factors(7, 10**30),
    lambda: ar.survivors(10**18, 10**9),
    lambda: ar.triples_with_leg(10**40),
    lambda: ar.euler_bricks(10**9),
    lambda: ar.heronian_triangles(10**9),
    lambda: ar.RationalAngle(2) * 10**9,
]


@pytest.mark.parametrize(("call", "cause"), INVALID)
def test_invalid(call, cause):
    with pytest.raises(InvalidOption, match=cause):
        call()


@pytest.mark.parametrize("call", OVERSIZED)
def test_oversized(call):
    with pytest.raises(TooLarge, match="limited to"):
        call()


def test_seconds_may_be_none():
    assert next(ar.alphametic("A + A = 4", seconds=None)) == {"A": 2}
    assert str(next(ar.congruum(5, seconds=None))) == "41/12"
