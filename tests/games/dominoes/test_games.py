from fractions import Fraction
from random import Random

import pytest

import recreations as rec
from recreations.games.dominoes import domino_set
from recreations.games.dominoes.tiles import NAMES
from recreations.solvers.search import search

VARIANTS = [
    ("dominoes", {"players": 4, "partners": True, "first": "draw"}),
    ("dominoes", {"players": 3, "draw": "one", "spinners": True}),
    ("dominoes", {"draw": "until-playable", "top": 9}),
    ("dominoes", {"players": 4, "open": True}),
    ("dominoes", {"hands": [["1-2", "3-4", "2-3"], ["4-4", "2-6"]], "first": "draw"}),
    ("matador", {"players": 4, "spinners": True}),
    ("matador", {"wild": True, "draw": "one"}),
    ("matador", {"double_blank": False, "draw": "until-playable", "players": 3}),
    ("muggins", {"players": 3, "divisor": 3}),
    ("muggins", {"top": 12, "hand": 4, "draw": "one"}),
]


def dealt(slug, *hands, **options):
    return rec.new(slug, players=len(hands), hands=[hand.split() for hand in hands], **options)


def random_game(state, rng):
    while state.outcome() is None:
        yield state
        state = state.apply(rng.choice(state.legal_moves()))
    yield state


@pytest.mark.parametrize(("slug", "options"), VARIANTS)
def test_conformance(slug, options):
    rec.testing.check_game(rec.new(slug, **options), games=2, probes=5, max_moves=400)


@pytest.mark.parametrize(("slug", "options"), VARIANTS)
def test_no_tile_is_dealt_twice_and_every_redeal_replays(slug, options):
    rng, start = Random(3), rec.new(slug, **options)
    for _ in range(3):
        states = list(random_game(start, rng))
        for state in (*rng.sample(states, 3), *states[-3:]):
            twin = state.redeal(rng.randrange(state.players), rng)
            for deal in (state, twin):
                got = [event.tile for event in deal.log if event.kind == "gets"]
                assert len(set(got)) + deal.stock.bit_count() == len(domino_set(deal.rules.top))
                assert len(set(got)) == len(got)
            if "first" not in options:
                assert start.play(*(e.text or NAMES[e.tile] for e in twin.log)) == twin


def test_a_tile_cannot_be_dealt_twice():
    with pytest.raises(rec.IllegalMove):
        rec.new("dominoes").play("6-4", "4-6")
    with pytest.raises(rec.InvalidOption, match="twice"):
        dealt("dominoes", "6-4", "4-6")


def test_an_open_deal_is_solved():
    hands = "1-1 2-2 3-0 3-1 4-0 6-1 6-4", "1-0 4-1 5-2 5-3 6-2 6-3 6-5"
    solution = rec.solve(dealt("dominoes", *hands, open=True))
    assert (solution.scores, tuple(solution.best_moves)) == ((9, 0), ("3-0",))


@pytest.mark.parametrize(
    ("slug", "options"),
    [
        ("dominoes", {}),
        ("dominoes", {"players": 3, "hand": 4, "top": 4}),
        ("dominoes", {"players": 4, "hand": 3, "top": 4}),
        ("dominoes", {"players": 4, "hand": 3, "top": 4, "partners": True}),
        ("matador", {"hand": 5, "top": 4}),
        ("matador", {"players": 3, "hand": 3, "wild": True}),
        ("muggins", {"hand": 6}),
        ("muggins", {"players": 3, "hand": 3, "top": 3, "divisor": 3}),
    ],
)
def test_the_compiled_solver_agrees_with_the_general_one(slug, options):
    for seed in range(5):
        states = random_game(rec.new(slug, open=True, **options), Random(seed))
        state = next(state for state in states if state.player is not rec.CHANCE)
        ours, theirs = rec.solve(state), search(state)
        assert ours.method.startswith("compiled")
        assert (ours.payoffs, set(ours.best_moves)) == (theirs.payoffs, set(theirs.best_moves))
        if state.players == 2:
            assert ours.scores[0] - ours.scores[1] == theirs.scores[0] - theirs.scores[1]
        else:
            assert ours.scores == theirs.scores
        if any(ours.payoffs):
            assert ours.distance == theirs.distance
        assert state.play(*ours.line()).outcome().scores == ours.scores


def test_a_table_too_small_for_the_deal_changes_nothing(monkeypatch):
    states = random_game(rec.new("muggins", players=4, hand=4, open=True), Random(0))
    state = next(state for state in states if state.player is not rec.CHANCE)
    roomy = rec.solve(state)
    monkeypatch.setattr("recreations.games.dominoes.induction._MAX_TABLE_BITS", 1)
    cramped = rec.solve(state)
    assert (cramped, list(cramped.line())) == (roomy, list(roomy.line()))


def test_partners_can_score_the_twelve_heaviest_tiles():
    state = dealt(
        "dominoes",
        "0-0 2-0 1-0 1-1 3-1 4-1",
        "6-4 5-4 6-3 4-4 5-3 6-1",
        "2-1 5-1 2-2 3-2 4-2 3-3",
        "6-2 5-5 6-5 4-3 6-6 5-2",
        partners=True,
    )
    end = state.play("0-0", "pass", "pass", "pass", "0-2", "pass", "2-1", "pass", "1-0")
    assert end.outcome().scores == (106, 0, 106, 0)


def test_the_books_win_of_120():
    state = dealt(
        "dominoes",
        "0-0 0-1 0-2 0-3 1-4 1-5 1-6",
        "2-3 2-4 2-5 2-6 3-3 3-4 3-5",
        "3-6 4-4 4-5 4-6 5-5 5-6 6-6",
        "0-4 0-5 0-6 1-1 1-2 1-3 2-2",
    )
    line = "0-0 0-6 6-1 1-3 3-0 0-5 5-1 1-2 2-0 0-4 4-1 1-1 1-0"
    for move in line.split():
        while state.player in (1, 2):
            state = state.play("pass")
        state = state.play(move)
    assert state.outcome().scores == (120, 0, 0, 0)


def test_the_heaviest_hands():
    weights = sorted(map(sum, domino_set()), reverse=True)
    assert (sum(weights[:7]), sum(weights[:11]), sum(weights[:12])) == (69, 99, 106)


@pytest.mark.parametrize(
    ("hands", "options", "payoffs", "scores"),
    [
        (("6-6 1-0", "5-4"), {}, (1, -1), (8, 0)),
        (("6-6", "0-0"), {}, (0, 0), (0, 0)),
        (("6-6", "0-0", "2-1"), {}, (1, -1, -1), (3, 0, 0)),
        (("6-6 5-5", "3-0", "2-1"), {}, (0, 0, 0), (0, 0, 0)),
        (("6-6 5-5", "1-0", "2-1"), {}, (-1, 1, -1), (0, 13, 0)),
        (("6-6", "1-0", "5-5", "2-0"), {"partners": True}, (1, -1, 1, -1), (3, 0, 3, 0)),
        (("6-6 0-0", "1-0", "5-5", "2-0"), {"partners": True}, (-1, 1, -1, 1), (0, 10, 0, 10)),
    ],
)
def test_results(hands, options, payoffs, scores):
    outcome = dealt("dominoes", *hands, **options).play("6-6").outcome()
    assert (outcome.payoffs, outcome.scores) == (payoffs, scores)


@pytest.mark.parametrize(("draw", "then"), [("one", "pass"), ("until-playable", "draw")])
def test_drawing(draw, then):
    state = dealt("dominoes", "6-6 1-1", "0-0", draw=draw).play("6-6", "draw")
    assert list(state.play("3-2").legal_moves()) == [then]
    assert list(state.play("6-2").legal_moves()) == ["6-2"]


def test_a_spinner_opens_four_ends():
    state = dealt("dominoes", "6-6 6-2 1-1", "6-1 2-2", spinners=True).play("6-6", "6-1", "1-1")
    assert state.ends == (1, 1, 1, 6, 6, 6)


def test_matadors():
    state = dealt("matador", "3-0 5-2 0-6 1-1", "4-0 6-1 2-2").play("3-0")
    assert set(state.legal_moves()) == {"4-0", "6-1m"}
    assert set(state.play("4-0", "5-2m").legal_moves()) == {"6-1m", "6-1mm"}
    assert set(state.play("6-1m").legal_moves()) == {"0-6", "5-2m"}
    wild = dealt("matador", "3-0 1-1", "4-3", wild=True).play("3-0")
    assert set(wild.legal_moves()) == {"4-3", "4-3@0", "3-4@0", "3-4@3"}


def test_the_books_game_of_muggins():
    state, gains = dealt("muggins", "5-5 4-4 0-0", "5-6 6-6 1-1", "5-4 2-2"), []
    for move in ("5-5", "5-6", "5-4", "4-4", "6-6"):
        before, state = sum(state.scores), state.play(move)
        gains.append(sum(state.scores) - before)
    assert gains == [2, 0, 2, 0, 4]


def test_muggins_tells_a_double_from_a_plain_end():
    state = dealt("muggins", "4-4 1-2 4-6 0-0", "4-1 2-4 3-3").play("4-4", "4-1", "1-2", "2-4")
    assert (state.play("4-6d").scores, state.play("4-6").scores) == ((4, 0), (2, 0))


def test_a_view_hides_the_other_hand():
    one, two = (dealt("dominoes", "6-6 6-1", other) for other in ("6-2 3-3", "6-5 0-0"))
    assert (one.view(0), one.render(0)) == (two.view(0), two.render(0))
    assert rec.best_move(one, nodes=500, seed=1) == rec.best_move(two, nodes=500, seed=1)


def test_a_tiny_hidden_game_is_solved():
    # The leader goes out at once, and wins unless the other tile is 0-0.
    assert rec.solve(rec.new("dominoes", top=1, hand=1)).value == Fraction(2, 3)


@pytest.mark.parametrize(
    "options",
    [{"partners": True}, {"top": 3}, {"first": 2}, {"hands": [["7-1"], ["1-1"]]}, {"hands": [[]]}],
)
def test_bad_options(options):
    with pytest.raises(rec.InvalidOption):
        rec.new("dominoes", **options)


def test_a_tile_is_seen_when_it_is_received_or_laid():
    state, seen = rec.new("dominoes", hand=1), []
    for move in ("6-4", "4-1", "6-4"):
        after = state.apply(move)
        seen.append([state.notice(move, after, seat) == move for seat in (0, 1)])
        state = after
    assert seen == [[True, False], [False, True], [True, True]]
