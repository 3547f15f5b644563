"""`solve` in the middle of the games with secrets, against its policies played out."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

import recreations as rec
from tests.calculator.helpers import play
from tests.calculator.test_starts import by_policy


def same_answers(*states):
    return len({(s.payoffs, s.scores, *s.policy) for s in map(rec.solve, states)}) == 1


@pytest.mark.parametrize(
    ("slug", "moves", "options"),
    [
        ("covert-operation", "+44 +2 *3", {"complex": True}),
        ("covert-operation", "+5000 +1", {"any_number": True, "ops": "+"}),
        ("the-guessing-game", "764 6 * 9", {"max_turns": 5}),
        ("the-dating-game", "1234 5678 sub5", {"complex": True}),
        ("the-dating-game", "1234 5678 grow10000 grow99999", {"complex": True}),
        ("the-dating-game", "12345 54321 take99999", {"any_number": False}),
    ],
)
def test_a_position_with_no_sure_plan_says_why(slug, moves, options):
    with pytest.raises(rec.BudgetExceeded, match="left the convention"):
        rec.solve(play(slug, moves, **options))


@pytest.mark.parametrize("max_moves", [3, 20])
@pytest.mark.parametrize("entry", ["+5000", "-2.5", "+.0000001"])
def test_covert_operation_makes_up_any_entry(entry, max_moves):
    state = play("covert-operation", f"{entry} +1", max_moves=max_moves)
    assert rec.solve(state).payoffs == by_policy(state).payoffs == (1, 1)


@pytest.mark.parametrize("moves", ["+20 +35", "+44 +2 +1", "+7 -.5 -900 +31 +8"])
def test_covert_partners_each_mend_their_own_slips(moves):
    state = play("covert-operation", moves)
    assert rec.solve(state).payoffs == by_policy(state).payoffs == (1, 1)


def test_covert_operation_may_need_an_entry_outside_the_short_menu():
    start = play("covert-operation", start=9, goal=10, max_moves=2)
    assert rec.solve(start).payoffs == by_policy(start).payoffs == (1, 1)


class TestGuessingGame:
    def test_the_maker_mends_a_false_signal(self):
        assert rec.solve(play("the-guessing-game", "123 6 + 9")).payoffs == (1, 1)

    @pytest.mark.slow
    @pytest.mark.parametrize("moves", ["764 6 * 9 * 7 * 2 + 9 - 3", "123 9 + 7 / 3", "999 2 - 9 -"])
    def test_the_policies_win_after_any_opening(self, moves):
        assert by_policy(play("the-guessing-game", moves)).payoffs == (1, 1)

    def test_a_slip_voids_the_signals(self):
        signals = "987 " + "1 + " * 8
        assert rec.value(play("the-guessing-game", signals, max_turns=17)) == 1
        with pytest.raises(rec.BudgetExceeded, match="too few turns"):
            rec.value(play("the-guessing-game", f"{signals} 1 *", max_turns=17))

    @pytest.mark.slow
    def test_the_guesser_is_told_nothing(self):
        assert same_answers(*(play("the-guessing-game", f"{n} 6 * 9 +") for n in (100, 764)))


class TestDatingGame:
    @pytest.mark.parametrize("seed", range(12))
    def test_the_policies_leave_the_least_gap_after_any_opening(self, seed):
        rng = Random(seed)
        numbers = [rng.choice((10_000, 99_999, rng.randrange(10_000, 100_000))) for _ in "ab"]
        amounts = rng.choices((1, 500, 20_000, 150_000), k=rng.randint(1, 6))
        moves = [f"{rng.choice(('take', 'give'))} {amount}" for amount in amounts]
        end = by_policy(rec.new("the-dating-game").play(*map(str, numbers), *moves))
        assert end.scores == (sum(numbers) % 2,) * 2

    @pytest.mark.parametrize(
        ("moves", "value", "gap"),
        [
            ("12345 54321 take500", 0, Fraction(1, 2)),
            ("12345 54321 give12345", 1, 0),
            ("12345 54320 give12345", -1, 1),
            ("12345 54321 give12345 give33333", 0, Fraction(1, 2)),
            ("12345 10000 give12345 give11172", -1, 1),  # 9999 would get that reply too.
        ],
    )
    def test_values(self, moves, value, gap):
        solution = rec.solve(play("the-dating-game", moves))
        assert (solution.value, solution.scores[0]) == (value, gap)

    def test_the_partners_number_is_not_used(self):
        assert same_answers(
            *(play("the-dating-game", f"{n} 54321 take5") for n in (10_000, 99_999))
        )

    def test_the_last_move_is_a_guess_at_the_middle(self):
        solution = rec.solve(play("the-dating-game", "12345 54321 take500", max_moves=2))
        assert (solution.value, solution.scores[0]) == (Fraction(2, 90_000) - 1, 22_500)

    def test_a_number_that_would_have_overflowed_is_ruled_out(self):
        state = play("the-dating-game", "10000 10000 give99989998 give5", max_moves=3)
        assert rec.solve(state).value == 0  # The partner began with 10000 or 10001.

    @pytest.mark.parametrize(("max_moves", "gap"), [(3, 109_997), (4, 1)])
    def test_known_numbers_close_as_fast_as_they_may(self, max_moves, gap):
        options = {"numbers": (10_000, 19_997), "max_moves": max_moves, "any_number": False}
        state = play("the-dating-game", "give99999 take50000", **options)
        assert rec.solve(state).scores == by_policy(state).scores == (gap, gap)

    def test_the_complex_version_is_followed_to_its_end(self):
        assert by_policy(play("the-dating-game", "9999 1000", complex=True)).payoffs == (1, 1)


@pytest.mark.parametrize("numbers", [(1, 999), (500, 2), (1000, 1), (1000, 2), (2000, 1000)])
def test_a_round_of_1000_against_the_equilibrium(numbers):
    (shown, written), defences = numbers, "+-/"

    def mean(sign):
        ends = [
            play("1000", f"{shown} {aim} {written} 1 {sign} {other}", max_rounds=1).outcome()
            for aim, other in product((999, 1000, 1001), defences)
        ]
        return Fraction(sum(end.payoffs[0] for end in ends), len(ends))

    solution = rec.solve(play("1000", f"{shown} 5 {written} 5", max_rounds=1))
    assert {mean(sign) for sign in solution.policy} == {solution.value}
    assert mean("*") <= solution.value
    (best,) = rec.solve(play("1000", f"{shown} 5", max_rounds=1)).policy
    assert rec.value(play("1000", f"{shown} 5 {best} 5", max_rounds=1)) == 0
