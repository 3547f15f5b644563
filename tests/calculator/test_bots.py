from random import Random

import pytest

import recreations as rec
from recreations.calculator.dice.thousand_and_one_tables import prospect
from recreations.calculator.scaled import ONE
from tests.calculator.helpers import play


@pytest.mark.parametrize(("seats", "habit"), [((0, 2), "+200"), ((1, 3), "-100")])
def test_mind_control_punishes_a_habit(seats, habit):
    def stubborn(state):
        return state.parse_move(habit if state.player > 1 else "*0")

    players = [stubborn if seat in seats else rec.Bot(5, seed=seat) for seat in range(4)]
    end = rec.playout(play("mind-control"), players)
    assert end.outcome().payoffs[seats[0]] == -1


@pytest.mark.parametrize("seed", range(3))
def test_detente_never_underrates_the_arms(seed):
    state, rng = play("detente", max_years=8), Random(seed)
    while state.outcome() is None:
        table = state.table
        if table.phase == "estimate":
            most, _ = table._intelligence(state.view(state.player))
            assert all(bound >= held for bound, held in zip(most, table.arms, strict=True))
            move = state.advise(rng)
        else:
            move = rng.choice(state.legal_moves())
        state = state.apply(move)
    assert state.outcome().reason != "nuclear holocaust"


def test_1001_mends_a_spoilt_number():
    def rate(number, pending):
        return prospect(round(number * ONE), pending, False, False)

    assert rate(6006, "/") > rate(6006, "*")
    assert rate(600_600, "/") > rate(600_600, "*") > rate(333.33333, "*") > rate(333.33333, "/")


@pytest.mark.parametrize("seat", [0, 1])
def test_no_one_entry_wins_secret_enterprise(seat):
    """From 100, these score at once against whoever expects a random entry."""
    start = rec.new("secret-enterprise", max_rounds=8)
    entry = next(e for e in start.table.rules.menu if str(e) == ("/9000" if seat else "+1000"))
    players = {seat: rec.Bot(5, seed=1), 1 - seat: lambda state: entry}
    scores = rec.playout(start, players).outcome().scores
    assert scores[seat] >= scores[1 - seat]


@pytest.mark.parametrize(
    ("goals", "near"), [((10, 123_456), 50), ((10, 777), 1), ((770, 777), 50), ((778, 777), 50)]
)
def test_face_up_the_last_entry_of_secret_enterprise_scores_with_any_number(goals, near):
    state = rec.new("secret-enterprise", open=True, target=1, goals=goals, near=near).play("+37")
    assert state.apply(rec.best_move(state, nodes=300, seed=0)).outcome().winners == (1,)


@pytest.mark.parametrize(
    ("slug", "options", "skipped"),
    [
        ("either-or", {}, 8),
        ("either-or", {"complex": True}, 8),
        ("working-numbers", {"turns": 2}, 0),
    ],
)
def test_advice_that_replaces_a_proof_is_best(slug, options, skipped):
    rng, checked = Random(0), 0
    for _ in range(6):
        state, length = rec.new(slug, **options), 0
        while state.outcome() is None:
            if length >= skipped and state.player is not rec.CHANCE:
                assert state.advice_is_best
                assert rec.best_move(state, nodes=1, seed=0) in rec.solve(state).best_moves
                checked += 1
            state, length = state.apply(rng.choice(state.legal_moves())), length + 1
    assert checked > 10
