import pickle
import zlib
from fractions import Fraction
from random import Random
from types import SimpleNamespace

import pytest

import recreations as rec
from recreations.core import budget
from recreations.games.triangle import errands
from recreations.games.triangle.errands import turns_left
from recreations.games.triangle.library import HOME, NUMBERS, PLACES, SHELVES, reach


def papers(**options):
    return rec.new("pascals-papers", **options)


def laden(cell, **options):
    """A thief with one paper has just stayed put, and the curator is about to spin."""
    return papers(thieves=[cell], carried=[1], papers=["8,4"], turn=1, **options)


@pytest.mark.parametrize(
    ("spin", "counts"),
    [
        ("one", [2, 6, 468]),
        ("orthogonal", [6, 14, 1050]),
        ("diagonal", [24, 16, 1456]),
        ("fibonacci", [0, 12, 644]),
        ("compass", [30, 42, 3150]),
        ("hockey", [21, 0, 131]),
    ],
)
def test_moves_on_an_empty_board(spin, counts):
    moves = {cell: len(set(reach(spin, cell, ()))) for cell in PLACES}
    assert [moves[HOME], moves["8,4"], sum(moves.values())] == counts


def test_the_dice():
    state = papers().play("spin:dice")
    assert state.probability("roll:8,3") == Fraction(1, 72)
    assert state.probability("roll:5,5") == Fraction(1, 144)
    odd = sum(state.probability(move) for move in state.legal_moves() if NUMBERS[move[5:]] % 2)
    assert odd == Fraction(5, 12)


def test_a_paper_earns_a_turn_or_by_dice_goes_home():
    state = papers().play("spin:orthogonal", "0,0-8,4")
    assert (state.turn, state.thieves[0].carried, state.banked) == (0, 1, 0)
    assert "spin:hockey" not in state.legal_moves()
    assert state.play("spin:orthogonal", "8,4-0,0").banked == 1
    state = state.play("spin:dice", "roll:9,4")
    assert (state.turn, state.thieves[0].cell, state.banked) == (1, HOME, 2)


def test_the_library_shelters_pieces_from_all_but_the_dice():
    state = papers(team=["white-one@7,3", "brown-one@6,2"], thieves=["6,3"])
    moves = state.play("spin:one").legal_moves()
    assert "6,3-6,2" in moves
    assert "6,3-7,3" not in moves
    assert ("", "white-one") in state.play("spin:dice", "roll:7,3").team


def test_a_catch_in_the_library_and_the_jail():
    state = laden("7,3", team=["white-compass@7,0"]).play("spin:compass", "7,0-7,3", "place:5,0")
    assert (state.lying, state.team) == ({"8,3", "8,4"}, (("5,0", "white-compass"),))
    assert 35 not in state.cards
    assert state.play("even", "roll:2,1").stage == "spin"
    for _ in range(3):
        state = state.play("even", "roll:1,1", "spin:one", "pass")
    assert (state.stage, state.turn % 2) == ("spin", 0)
    stepper = laden("7,3", team=["white-one@7,2"]).play("spin:one", "7,2-7,3")
    assert stepper.team == (("7,2", "white-one"),)


def test_the_guard():
    catch = ("spin:dice", "guard:12,12", "roll:4,2")
    assert laden("4,2").play(*catch).outcome().winners == (1,)
    state = papers(thieves=["4,2"], team=["white-guard@12,12", "white-compass"], turn=1)
    state = state.play(*catch, "free:white-compass@5,5")
    assert (state.thieves[0].cell, len(state._pieces)) == (HOME, 2)


def test_each_thief_serves_his_own_sentence():
    state = papers(players=4, jail=[0, 1], turn=2)
    assert (state.player, state.legal_moves()) == (2, ("even", "odd"))
    state = state.play("even", "roll:1,1", "spin:one", "4,0-4,1")
    assert (state.stage, [thief.jail for thief in state.thieves]) == ("spin", [0, 0])


@pytest.mark.parametrize(("players", "seats"), [(2, (1, 1)), (3, (1, 2)), (4, (1, 3))])
def test_who_moves_which_colour(players, seats):
    for turn, seat, own in zip((1, 3), seats, ("12,12", "11,0"), strict=True):
        state = papers(players=players, turn=turn).play("spin:dice")
        guards = {"12,12", "11,0"} if players == 2 else {own}
        assert (state.player, {move[6:] for move in state.legal_moves()}) == (seat, guards)


def test_who_may_not_be_landed_on():
    state = papers(thieves=["1,0"], team=["white-one@1,1"], turn=1).play("spin:one")
    assert set(state.legal_moves()) == {"1,1-2,1", "1,1-2,2"}
    rolls = papers(turn=1).play("spin:dice", "guard:12,12").legal_moves()
    assert not {"roll:12,12", "roll:11,11", "roll:8,3"} & set(rolls)
    state = papers(players=4, thieves=["1,0", "1,1"]).play("spin:one")
    assert set(state.legal_moves()) == {"1,0-0,0", "1,0-2,0", "1,0-2,1"}


def test_a_guard_on_a_hockey_stick_only_jails():
    state = laden("4,2", team=["white-guard@1,0"]).play("spin:hockey", "1,0-4,2")
    assert (state.outcome(), state.thieves[0].jail) == (None, 3)


def test_a_paper_under_a_piece_is_taken_with_it():
    state = papers(team=["white-one@8,3"])
    assert "a paper lies under 8,3" in state.render()
    state = state.play("spin:dice", "roll:8,3")
    assert (state.banked, state.team) == (1, (("", "white-one"),))


def test_a_captured_team_passes_until_the_draw():
    state = papers(team=["white-guard"], turn=1, max_turns=1).play("spin:dice", "pass")
    assert state.outcome().payoffs == (0, 0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_invariants_of_random_games(players):
    rng = Random(players)
    for _ in range(3):
        state = papers(players=players)
        while state.outcome() is None:
            moves, before = state.legal_moves(), state
            state = state.apply(
                state.sample(rng) if state.player is rec.CHANCE else rng.choice(moves)
            )
            cells = [cell for cell, _ in state.team] + [thief.cell for thief in state.thieves]
            placed = [cell for cell in cells if cell not in ("", HOME)]
            assert (len(state.team), len(placed)) == (20, len(set(placed)))
            assert state.cards <= before.cards
            assert before.banked <= state.banked <= 6
    rec.testing.check_game(papers(players=players, max_turns=None), games=1)


@pytest.mark.slow
@pytest.mark.parametrize("side", [0, 1])
def test_the_bot_beats_random_play(side):
    for seed in range(4):
        bots = [rec.Bot(3, seed) if seat == side else None for seat in (0, 1)]
        assert rec.playout(papers(), bots, seed).outcome().winners == (side,)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"spinner": [0, 0, 0, 0, 0, 1, 0]}, "other than hockey"),
        ({"artifacts": [13]}, "numbers on the board"),
        ({"thieves": ["12,12"]}, "two pieces"),
        ({"carried": [1], "thieves": ["4,2"]}, "only 6 papers"),
        ({"carried": [1], "papers": []}, "at home"),
        ({"jail": [1], "thieves": ["4,2"]}, "in jail"),
        ({"jail": [4]}, "jail"),
        ({"team": ["white-one"] * 21}, "20 pieces"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(rec.InvalidOption, match=cause):
        papers(**options)


def test_dice_may_be_typed_in_the_order_they_fell():
    state = papers().play("spin:dice")
    assert state.parse_move("Roll: 3, 10") == state.parse_move("roll:10,3") == "roll:10,3"
    with pytest.raises(rec.IllegalMove, match="roll:3,13"):
        state.play("roll:3,13")


@pytest.mark.parametrize("spinner", [(1,) * 7, (3, 0, 1, 0, 2, 5, 0), (0, 0, 0, 0, 0, 0, 1)])
@pytest.mark.parametrize(
    ("cell", "lying", "carried"),
    [("0,0", SHELVES, 0), ("4,0", ("8,3",), 2), ("8,4", ("8,3", "10,5"), 1), ("9,4", (), 1)],
)
def test_a_lone_thiefs_turns_agree_with_the_rules(spinner, cell, lying, carried):
    def told(state):
        (thief,) = state.thieves
        return turns_left(spinner, thief.cell, state.lying, laden=thief.carried > 0)

    def played(state):
        if state.turns:  # A thief who moves again has not spent a turn.
            return told(state) + (state.turn != 0)
        turns = {move: played(state.apply(move)) for move in state.legal_moves()}
        if state.player is not rec.CHANCE:
            return min(turns.values())
        return sum(state.probability(move) * each for move, each in turns.items())

    start = papers(team=[], spinner=spinner, thieves=[cell], papers=lying, carried=[carried])
    # With the dice alone he needs longer than the horizon, which cuts a turn off at most.
    assert played(start) == pytest.approx(told(start), abs=0.01 + (not any(spinner[:6])))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_estimate_is_a_payoff_for_each_side(players):
    state, rng = papers(players=players, max_turns=60), Random(players)
    while state.outcome() is None:
        guesses = state.estimate()
        assert -1 < guesses[0] < 1
        assert guesses == [guesses[0] * (1 - 2 * state.traits.side(s)) for s in range(players)]
        state = state.apply(rng.choice(state.legal_moves()))


def test_the_bot_takes_a_paper():
    state = papers(thieves=["6,3"]).play("spin:diagonal")
    assert rec.Bot(5, 0).move(state) in ("6,3-8,3", "6,3-8,5")


def test_the_first_move_is_not_lost_to_filling_the_table(monkeypatch):
    spinner = (9, 8, 7, 6, 5, 4, 3)
    state = papers(spinner=spinner, thieves=["4,2"], carried=[1], papers=[]).play("spin:compass")
    errands._table.cache_clear()
    clock = SimpleNamespace(monotonic=lambda: 10 * errands._table.cache_info().misses)
    monkeypatch.setattr(budget, "time", clock)
    with budget.Budget(seconds=1).active():
        assert state.advise(Random(0)) == "4,2-0,0"


def test_only_the_ratios_of_the_spinners_weights_matter():
    assert papers(spinner=(10**400,) * 7).estimate() == papers().estimate()


def test_the_estimate_is_the_same_in_a_process_that_is_sent_the_state():
    state, rng = papers(max_turns=150), Random(0)
    while state.outcome() is None:
        assert pickle.loads(pickle.dumps(state)).estimate() == state.estimate()
        state = state.apply(rng.choice(state.legal_moves()))


def test_the_table_is_the_same_on_every_processor():
    """Only additions and products in a fixed order go into it, so it is exact to the last bit."""
    assert zlib.crc32(errands._table((1,) * 7).astype("<f4").tobytes()) == 1_626_655_958
