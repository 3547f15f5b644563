"""Solutions in words."""

from fractions import Fraction

import pytest

import recreations as rec
from recreations.cli import verdicts
from recreations.cli.verdicts import amount, bounded, verdict


@pytest.mark.parametrize(
    ("slug", "options", "said"),
    [
        ("covert-operation", {}, "you are sure to win"),
        ("nim", {"heaps": [3]}, "you win in 1 move"),
        ("nim", {"heaps": [1, 1]}, "you lose in 2 moves (counting both sides)"),
        ("tic-tac-toe", {}, "you draw"),
        ("hanoi", {"disks": 3}, "you win in 7 moves"),
        ("craps", {}, "you win 49.3% of the time (244 in 495)"),
    ],
)
def test_verdicts(slug, options, said):
    state = rec.new(slug, **options)
    assert verdict(state, rec.solve(state)) == said


def test_a_rounded_number_says_so():
    assert [*map(amount, (3, Fraction(1, 4), Fraction(1, 3)))] == ["3", "0.25", "about 0.3333"]


def test_bounds():
    assert (bounded((0, float("inf"))), bounded(None)) == ("at least 0", "")


def test_a_certain_loss_is_not_given_as_odds():
    state = rec.new("calculator-high")
    lost = rec.Solution(payoffs=(-1, 1), method="by hand")
    assert verdict(state, lost) == "you can expect to lose"


def test_the_survey_of_payoffs_heeds_the_clock(monkeypatch):
    assert verdicts._some_payoffs(rec.new("craps")) == {-1, 1}
    monkeypatch.setattr(verdicts, "SURVEY_SECONDS", -1)
    assert not verdicts._some_payoffs(rec.new("craps"))
