from collections import Counter
from random import Random
from types import SimpleNamespace

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import recreations as rec
from recreations.core import budget
from recreations.core.budget import Budget
from recreations.solvers.bots.expectimax import by_expectimax
from recreations.solvers.bots.prospects import out_of_reach, too_wide
from recreations.solvers.compiled import CompiledState
from tests.solvers.solving.drawn import Bare, Declared, Spot, games
from tests.solvers.solving.homemade import (
    Countdown,
    GuidedSlide,
    Pig,
    Ruin,
    Shells,
    TicTacToe,
)

KINDS = st.one_of(
    games(loops=True),
    games(chance=True, loops=True, score="low"),
    games(players=1, loops=True),
    games(players=3, payoff="general", chance=True),
    games(players=2, payoff="common", score="high"),
)


def unsolved(kind, **members):
    """Return the game with no exact answer to be had, so that the heuristic searches play."""

    def solver(self):
        raise budget.current().exceeded("nodes")

    return type(kind.__name__, (kind,), {"solver": solver, **members})


@given(KINDS, st.sampled_from([1, 7, 300]), st.booleans())
def test_every_kind_of_game_gets_a_legal_and_repeatable_move(state, nodes, declared):
    state = state if declared else Bare(state.spots)
    move = rec.best_move(state, nodes=nodes, seed=1)
    assert move in state.legal_moves()
    assert move == rec.best_move(state, nodes=nodes, seed=1, seconds=1e-9)


@given(KINDS)
def test_a_small_game_gets_a_best_move(state):
    best = rec.solve(state).best_moves or state.legal_moves()
    assert rec.best_move(state, nodes=10**4, seed=0) in best
    assert rec.Bot(5).move(state) in best


@pytest.mark.parametrize(
    "members",
    [{}, {"estimate": lambda self: (0, 0)}, {"traits": rec.Traits(payoff="general")}],
    ids=["tactics", "deepening", "monte carlo"],
)
def test_the_heuristic_searches_play_tic_tac_toe_well(members):
    kind, table = unsolved(TicTacToe, **members), rec.tabulate(TicTacToe())
    for seed, (value, distance) in enumerate([(1, 1), (1, 3), (0, None)] * 5):
        state = table.sample(value=value, distance=distance, seed=seed)
        move = rec.best_move(kind(state.cells, state.player), nodes=3000, seed=seed)
        assert move in table[state].best_moves


def test_monte_carlo_weighs_chance():
    assert rec.best_move(Pig(100, (94, 97), 4), nodes=3000, seed=0) == "roll"
    gamble = Spot(rec.CHANCE, (3, 4), (1, 3)), Spot(rec.CHANCE, (3, 4), (3, 1))
    ends = Spot(payoffs=(1, -1)), Spot(payoffs=(-1, 1))
    for seat in (0, 1):
        state = unsolved(Declared)((Spot(seat, (1, 2)), *gamble, *ends))
        assert rec.best_move(state, nodes=1000, seed=0) == 1 - seat


def test_best_first_search_solves_a_puzzle():
    start = unsolved(GuidedSlide)((8, 0, 6, 5, 4, 7, 2, 3, 1))
    end = rec.playout(start, lambda state: rec.best_move(state, nodes=3000, seed=0), max_moves=80)
    assert end.outcome().winners == (0,)


def test_a_hundred_million_moves_are_sampled_or_shortlisted():
    assert rec.best_move(Countdown(10**8, 10**8), nodes=2000, seed=0) == 10**8
    assert 1 <= rec.best_move(Countdown(10**12, 10**8), seconds=0.05) <= 10**8
    listing = type("Listing", (Countdown,), {"candidates": lambda self: (7, 11)})
    assert rec.best_move(listing(10**12, 10**8), nodes=500, seed=0) in (7, 11)


def test_a_move_that_history_forbids_is_never_chosen():
    class Banned(Countdown):
        def legal_moves(self):
            return [move for move in super().legal_moves() if move != 1]

        def timeless(self):
            return Countdown(self.left, self.most, self.player)

        def apply(self, move):
            return self.timeless().apply(self.require(move))

    assert rec.best_move(Banned(5, 3), nodes=300, seed=0) in (2, 3)


def test_the_top_level_gives_a_compiled_solver_more_nodes():
    class Compiled(Countdown, CompiledState):
        engine = SimpleNamespace(estimate=None)

        def packed(self):
            return None

        def solver(self):
            budget.current().spend(10**6)
            return rec.Solution(payoffs=(1, -1), best_moves=(12345,), method="given")

    assert rec.Bot(5, seed=0).move(Compiled(10**9, 10**8)) == 12345


def test_advice_comes_after_proof_and_before_search():
    advised = type("Advised", (Countdown,), {"advise": lambda self, rng: 2})
    assert rec.best_move(advised(4), nodes=500, seed=0) == 1
    assert rec.best_move(advised(10**9), nodes=500, seed=0) == 2


@pytest.mark.parametrize("kind", [Shells, unsolved(Shells)], ids=["exact", "search"])
@pytest.mark.parametrize("level", range(1, 4))
def test_a_bot_never_peeks(kind, level):
    for seed in range(4):
        assert len({rec.Bot(level, seed).move(kind(pea)) for pea in range(3)}) == 1


def test_information_set_search_plays_the_odds():
    hidden = unsolved(Shells, redeal=lambda self, player, rng: type(self)(Shells().sample(rng)))
    assert {rec.best_move(hidden(pea), nodes=300, seed=pea) for pea in range(3)} == {2}


def test_a_mixed_policy_is_sampled():
    def solver(self):
        policy = {0: 0.75, 1: 0.25}
        return rec.Solution(payoffs=(0,), best_moves=(0, 1), policy=policy, method="given")

    mixed = type("Mixed", (Shells,), {"solver": solver, "redeal": lambda self, player, rng: self})
    counts = Counter(rec.best_move(mixed(0), seed=seed) for seed in range(400))
    assert sorted(counts) == [0, 1]
    assert 70 < counts[1] < 130


def test_a_hidden_game_must_be_able_to_redeal():
    leaky = type("Leaky", (Countdown,), {"traits": rec.Traits(hidden=True)})
    with pytest.raises(rec.InvalidOption, match="redeal"):
        rec.best_move(leaky(5))


def test_chance_is_drawn_and_a_finished_game_refused():
    assert {rec.best_move(Ruin(1, 3), seed=seed) for seed in range(20)} == {-1, 1}
    with pytest.raises(rec.IllegalMove, match="over"):
        rec.best_move(Countdown(0))


def test_higher_levels_win_more():
    def points(level):
        ends = [
            rec.playout(Countdown(16, 3, seed % 2), [rec.Bot(level, seed), rec.Bot(2, ~seed)])
            for seed in range(40)
        ]
        return sum(end.outcome().payoffs[0] for end in ends)

    assert points(1) < points(2) < points(5)


@pytest.mark.parametrize("arguments", [(0,), (6,), (True,), ("hard",), (3, "seed")])
def test_bad_bots_are_refused(arguments):
    with pytest.raises(rec.InvalidOption):
        rec.Bot(*arguments)


def test_playout_takes_bots_in_every_form():
    assert rec.playout(Pig(20), seed=4) == rec.playout(Pig(20), seed=4)
    assert len({rec.playout(Pig(20), seed=seed) for seed in range(9)}) > 1
    rng = Random(0)
    for rival in (None, rec.Bot(1, 0), lambda state: rng.choice(state.legal_moves())):
        for bots in ([rec.Bot(5), rival], {0: rec.Bot(5), 1: rival}):
            assert rec.playout(Countdown(10), bots).outcome().winners == (0,)
    for bots in ([None], "bot", rec.Bot, [1, 2]):
        with pytest.raises(rec.InvalidOption, match="bot"):
            rec.playout(Countdown(10), bots)
    with pytest.raises(rec.BudgetExceeded, match="max_moves"):
        rec.playout(Countdown(100), max_moves=10)


@given(games(loops=True, chance=True), st.integers(0, 5))
def test_perft_counts_sequences_with_the_clock_lifted(state, depth):
    layer = [state]
    for _ in range(depth):
        layer = [position.apply(move) for position in layer for move in position.legal_moves()]
    assert rec.perft(attrs.evolve(state, left=2), depth) == len(layer)
    assert rec.perft(Bare(state.spots), depth) == len(layer)


def test_perft_uses_a_games_own_count_and_needs_no_stack():
    def count_sequences(self, depth):
        return 2**depth if self.left >= 2 * depth else None

    counted = type("Counted", (Countdown,), {"count_sequences": count_sequences})
    assert rec.perft(counted(1000), 100) == 2**100
    assert rec.perft(counted(12), 8) == rec.perft(Countdown(12), 8)
    assert rec.perft(Countdown(5000, 1), 5000) == 1
    with pytest.raises(rec.InvalidOption, match="depth"):
        rec.perft(Countdown(3), -1)


def test_no_time_given_means_the_usual_time():
    assert rec.best_move(Countdown(10), seconds=None) in rec.solve(Countdown(10)).best_moves


@pytest.mark.parametrize(
    ("slug", "options", "moves", "wide"),
    [
        ("economy", {}, "", True),
        ("1001", {}, "1,2", True),
        ("mind-control", {}, "", True),
        ("1001", {"max_turns": 2}, "1,2", False),
        ("economy", {"max_offers": 0, "max_years": 1}, "", False),
        ("nim", {}, "", False),
    ],
)
def test_a_proof_is_skipped_only_where_dice_or_secrets_make_it_vain(slug, options, moves, wide):
    state = rec.new(slug, **options).play(*moves.split())
    assert too_wide(state, Budget(nodes=32_000)) == wide


@pytest.mark.parametrize(
    ("slug", "options", "far"),
    [
        ("hex", {}, True),
        ("hex", {"size": 7}, False),
        ("reversi", {"size": 4}, False),
        ("connect-four", {}, False),
    ],
)
def test_the_top_level_spares_its_proof_only_in_the_largest_games(slug, options, far):
    assert out_of_reach(rec.new(slug, **options), 2_000_000) == far


@given(games(chance=True))
def test_expectimax_is_exact_when_it_sees_to_the_end(state):
    if state.player is not rec.CHANCE:
        assert by_expectimax(state, Random(0), plies=12) in rec.solve(state).best_moves
        with Budget(nodes=1).active():
            assert by_expectimax(state, Random(0), plies=12) in state.legal_moves()


@pytest.mark.parametrize("seconds", [1e150, 1e200])
def test_any_number_of_seconds_will_do(seconds):
    advised = type("Advised", (Pig,), {"advise": lambda self, rng: None})
    advised.traits = rec.Traits(chance=True, loops=True)
    assert rec.best_move(Countdown(10), seconds=seconds) in rec.solve(Countdown(10)).best_moves
    assert not too_wide(advised(4), Budget(seconds))


@pytest.mark.parametrize("traits", [rec.Traits(hidden=True), rec.Traits(chance=True)])
def test_the_random_games_of_slow_rules_stop_in_time(monkeypatch, traits):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(budget, "time", clock)

    class Slow(Countdown):
        def apply(self, move):
            clock.now += 1
            return self

        def advise(self, rng):
            return None

    Slow.traits = traits
    too_wide(Slow(1000), Budget(seconds=3))
    assert clock.now <= 4


def test_a_proof_that_finds_no_distance_still_takes_a_win_at_once():
    rng = Random(0)
    for _ in range(7):
        state = rec.new("hex")
        while not (wins := [m for m in state.legal_moves() if state.apply(m).outcome()]):
            state = state.apply(rng.choice(state.legal_moves()))
        assert rec.best_move(state, nodes=2_000, seed=0) in wins
