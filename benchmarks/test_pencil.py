"""Pencil games and dominoes"""

from random import Random

import pytest

import recreations as rec
from recreations.games.dominoes import count_chains, domino_set
from recreations.games.pencil.naval import count_fleets, sample_fleets


def warm():
    rec.warm_up("pencil", "dominoes")


@pytest.mark.parametrize(
    ("label", "slug", "options", "margin", "at_most"),
    [
        ("3x3 dots and boxes", "dots-and-boxes", {}, -3, 1),
        ("5x5 squares in line", "squares-in-line", {"size": 5}, 8, None),
        ("5x5 marked squares", "marked-squares", {"size": 5}, 2, None),
    ],
)
def test_marking_games(figure, label, slug, options, margin, at_most):
    state = rec.new(slug, **options)
    solution = figure(f"solve {label}", lambda: rec.solve(state), at_most=at_most, warm=warm)
    assert solution.scores[0] - solution.scores[1] == margin


def test_against_open_spiel(race, quick):
    pyspiel = pytest.importorskip("pyspiel")
    minimax = pytest.importorskip("open_spiel.python.algorithms.minimax")
    rows = 1 if quick else 2
    game = pyspiel.load_game("dots_and_boxes", {"num_rows": rows, "num_cols": 2})
    state = rec.new("dots-and-boxes", rows=rows, cols=2)
    ours, theirs = race(
        f"solve {rows}x2 dots and boxes",
        lambda: rec.solve(state).value,
        "OpenSpiel alpha-beta (Python)",
        lambda: minimax.alpha_beta_search(game)[0],
    )
    assert ours == theirs


def test_counting_fleets(figure):
    assert figure("count the 9x9 fleets", count_fleets, warm=warm) == 136946065548


def test_sampling_fleets(figure):
    fleets = figure(
        "draw 1,000 uniform fleets", lambda: sample_fleets(count=1000, seed=1), warm=warm
    )
    assert len(set(fleets)) == 1000


def test_counting_chains(figure):
    chains = figure("count the double-six chains", lambda: count_chains(domino_set()))
    assert chains == 7959229931520


def test_an_open_deal(figure, quick):
    players = 3 if quick else 4
    state, rng = rec.new("dominoes", players=players, open=True), Random(1)
    while state.player is rec.CHANCE:
        state = state.apply(state.sample(rng))
    label = f"solve an open deal of dominoes for {players}"
    solution = figure(label, lambda: rec.solve(state), warm=warm)
    assert state.play(*solution.line()).outcome().scores == solution.scores
