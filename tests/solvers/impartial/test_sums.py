import functools

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import recreations as rec
from recreations.solvers.impartial import Sum, grundy, mex, octal_grundy


@attrs.frozen
class Countdown(rec.State[int]):
    left: int
    steps: tuple = (1, 2)
    player: int = 0

    def legal_moves(self):
        return [step for step in self.steps if step <= self.left]

    def apply(self, move):
        return Countdown(self.left - self.require(move), self.steps, 1 - self.player)

    def outcome(self):
        return None if self.legal_moves() else rec.Outcome.win(1 - self.player)


@functools.cache
def wins(state):
    return any(not wins(state.apply(move)) for move in state.legal_moves())


PARTS = st.one_of(
    st.builds(Countdown, st.integers(0, 4), st.sampled_from([(1, 2), (2, 3)])),
    st.builds(lambda n: rec.new("nim", heaps=[n]), st.integers(0, 3)),
    st.builds(
        lambda code, n: rec.new("octal", code=code, heaps=[n]),
        st.sampled_from(["0.77", "0.07"]),
        st.integers(0, 4),
    ),
)


@given(parts=st.lists(PARTS, max_size=3), player=st.integers(0, 1))
def test_sums_match_plain_search(parts, player):
    state = Sum(parts, player)
    solution = state.solver()
    assert (solution.value == 1) == wins(state) == (grundy(state) != 0)
    keeping = [m for m in state.legal_moves() if not wins(state) or not wins(state.apply(m))]
    assert list(solution.best_moves) == keeping
    assert state.play(*map(str, solution.line())).outcome().payoffs == solution.payoffs


def test_values():
    assert grundy(Countdown(20_000)) == 20_000 % 3
    assert grundy(rec.new("octal", heaps=[11])) == octal_grundy("0.77", 11) == 6
    assert grundy(Sum([Sum([Countdown(1), Countdown(2)]), Countdown(4)])) == 2


def test_a_sum_keeps_the_protocol():
    rec.testing.check_game(Sum([rec.new("nim", heaps=[2, 3]), Countdown(5)]))


def test_refusals():
    misere = rec.new("nim", heaps=[2], misere=True)
    with pytest.raises(rec.InvalidOption, match="normal play"):
        grundy(misere)
    assert Sum([misere]).solver() is None
    with pytest.raises(rec.InvalidOption, match="repeat"):
        grundy(Countdown(1, (0, 1)))
    with pytest.raises(rec.InvalidOption, match="State"):
        Sum([3])
    with pytest.raises(rec.BudgetExceeded):
        grundy(Countdown(1000), nodes=10)


def test_mex_needs_a_collection():
    with pytest.raises(rec.InvalidOption, match="list of numbers"):
        mex(3)
