"""Calculator games

The solvers, the speed of random play, and each bot against random play. The last two cover every
game in the catalog whose rules live in `recreations.calculator`.
"""

from fractions import Fraction
from functools import partial
from itertools import count
from random import Random
from statistics import fmean, stdev

import pytest

import recreations as rec
from recreations.calculator.digits.four_out import distances


def in_calculator(slug):
    start = rec.new(slug)
    rules = getattr(start, "table", start).rules
    return type(rules).__module__.startswith("recreations.calculator.")


SLUGS = [info.slug for info in rec.catalog() if in_calculator(info.slug)]

# Shorter matches, so that more of them fit; and the options that give a game its decisions.
TABLE_OPTIONS = {
    "1001": {"max_turns": 60},
    "bicentennial": {"max_rolls": 15},
    "calculator-21": {"points": 2},
    "calculator-poker": {"draw": True},
    "detente": {"max_years": 8},
    "divide-and-conquer": {"rounds": 1},
    "heavy-sentence": {"sentences": ("I am at my old inn",)},
    "high-roller": {"max_rounds": 10},
    "maze-runner": {"points": 2},
    "position": {"points": 0},
    "secret-enterprise": {"target": 3},
}
# A bot plays whole games until it has made so many choices: more where luck hides its skill,
# and fewer where it is slow and far ahead.
BOT_MOVES = 600
OTHER_MOVES = {
    "1001": 6000,
    "654321": 150,
    "bicentennial": 1500,
    "calculator-21": 1000,
    "detente": 1500,
    "calcumaze": 100,
    "digit": 200,
    "double-solitaire": 200,
    "even-and-odd": 200,
    "fast-eddie": 200,
    "lovers-maze": 150,
    "mind-control": 1500,
    "natural-resources": 100,
    "salesforce": 200,
    "secret-enterprise": 100,
    "series-solitaire": 100,
    "the-board-game": 3000,
    "widgets": 200,
}
RANDOM_GAMES = 100
LONG_MATCHES = ("widgets", "natural-resources", "secret-enterprise")  # A quarter as many will do.
# Random play always loses these, and their score is worth nothing without the win.
BY_PAYOFF = ("commander-in-chief",)
BOT_NODES = 300


def play(slug, moves="", **options):
    return rec.new(slug, **options).play(*moves.split())


def solving(slug, moves="", **options):
    return partial(rec.solve, play(slug, moves, **options))


SOLVERS = {
    "Even and Odd from the start": (
        partial(solving("even-and-odd"), nodes=10**12),  # Not from the table of the warm-up.
        lambda s: s.value == -1,
        3,
    ),
    "Give and Take, the book's sample played open": (
        solving("give-and-take", "765432 658792", open=True),
        lambda s: s.best_moves == (6,),
        None,
    ),
    "Calculator Solitaire, a million deals": (
        partial(play("calculator-solitaire").rules.win_rate, seed=0),
        lambda rate: abs(rate - 0.296) < 0.002,
        None,
    ),
    "1001 in 8 turns": (
        solving("1001", max_turns=8),
        lambda s: round((s.value + 1) / 2, 9) == Fraction("8.95567e-4"),
        None,
    ),
    "1001 in 12 turns, dropping decimals": (
        solving("1001", max_turns=12, whole=True),
        lambda s: round((s.value + 1) / 2, 8) == Fraction("8.58221e-3"),
        None,
    ),
    "Bicentennial alone, 200 rolls, both bounds": (
        solving("bicentennial", players=1),
        lambda s: round((s.value + 1) / 2, 5) == 0.07346,
        None,
    ),
    "Bicentennial for two, within 0.002": (
        partial(solving("bicentennial"), tolerance=0.002),
        lambda s: abs(s.value) <= s.error <= 0.002,
        None,
    ),
    "Either/Or from the start": (
        solving("either-or"),
        lambda s: s.scores == (Fraction(3083187344, 48939345),),
        None,
    ),
    "Calculator High's margin, 4,427,610 positions": (
        play("calculator-high").margin,
        lambda s: s.best_moves == ("c0",),
        None,
    ),
    "Four Out, every number to a million": (
        distances.__wrapped__,
        lambda table: (table[542681], table[481273]) == (4, 5),
        None,
    ),
    "Digit from the start": (solving("digit"), lambda s: s.scores == (52,), None),
}


@pytest.mark.parametrize("label", SOLVERS)
def test_solver(figure, quick, label):
    solve, is_right, seconds = SOLVERS[label]
    if quick and seconds is None:
        pytest.skip("not in a smoke test")
    assert is_right(figure(label, solve, at_most=seconds, warm=solve))


@pytest.mark.parametrize("slug", SLUGS)
def test_random_play(figure, quick, slug):
    start, rng = rec.new(slug), Random(0)

    def moves_played(least):
        played = 0
        while played < least:
            state = start
            while state.outcome() is None:
                chance = state.player is rec.CHANCE
                state = state.apply(
                    state.sample(rng) if chance else rng.choice(state.legal_moves())
                )
                played += 1
        return played

    assert figure(
        f"{slug}: random play",
        partial(moves_played, 1 if quick else 10_000),
        value=lambda played, seconds: played / seconds,
        unit="moves/s",
        at_least=50_000,
        warm=None if quick else partial(moves_played, 500),
    )


def results(start, chooser):
    """Yield (payoff, score) for `chooser`'s side in seeded games, as it takes each seat in turn."""
    sides = [start.traits.side(seat) for seat in range(start.players)]
    for game in count():
        seat = game % start.players
        seats = [chooser if side == sides[seat] else None for side in sides]
        outcome = rec.playout(start, seats, seed=game).outcome()
        yield outcome.payoffs[seat], outcome.scores and outcome.scores[seat]


def against_random(figure, slug, moves, random_games):
    """Record the bot's mean, against random play's mean plus two standard errors."""
    options = TABLE_OPTIONS.get(slug, {})
    start, rng, choices = rec.new(slug, **options), Random(0), []

    def chooser(state, bot):
        legal = state.legal_moves()
        if len(legal) == 1:
            return legal[0]
        choices.append(bot)
        if bot:
            return rec.best_move(state, nodes=BOT_NODES, seed=rng.getrandbits(32))
        return rng.choice(legal)

    games = results(start, partial(chooser, bot=False))
    baseline = [next(games) for _ in range(random_games)]
    if not choices:
        pytest.skip("no decisions")
    # Where random play always ends alike, the score tells more than the payoff.
    by_score = start.traits.score is not None and len({payoff for payoff, _ in baseline}) == 1
    by_score = by_score and (baseline[0][0] == 1 or start.traits.score == "high")
    by_score = by_score and slug not in BY_PAYOFF
    low = by_score and start.traits.score == "low"

    def bot_games():
        choices.clear()
        played = []
        for result in results(start, partial(chooser, bot=True)):
            played.append(float(result[by_score]))
            if len(choices) >= moves and len(played) >= min(moves, max(start.players, 4)):
                return played
        return played

    played, random = bot_games(), [float(result[by_score]) for result in baseline]
    doubt = 2 * stdev(random) * (1 / len(played) + 1 / len(random)) ** 0.5
    named = "".join(f", {name}={value}" for name, value in options.items())
    figure(
        f"{slug}{named}: the bot in {len(played)} games (random play: {fmean(random):.3g})",
        lambda: fmean(played),
        value=lambda mean, _: mean,
        unit="mean score" if by_score else "mean payoff",
        at_most=fmean(random) - doubt if low else None,
        at_least=None if low else fmean(random) + doubt,
    )


@pytest.mark.parametrize("slug", SLUGS)
def test_bot_against_random(figure, quick, slug):
    if quick and slug not in ("second-hand", "either-or"):
        pytest.skip("not in a smoke test")
    moves = 1 if quick else OTHER_MOVES.get(slug, BOT_MOVES)
    against_random(figure, slug, moves, RANDOM_GAMES // (4 if slug in LONG_MATCHES else 1))
