import pytest

import recreations as rec
from recreations.calculator.numerals import Numerals
from recreations.listing.calculator import GAMES
from recreations.registry import game_info

FLAGGED = [
    (slug, {option.name: True})
    for slug in GAMES
    for option in game_info(slug).options
    if option.default is False
]
OTHERS = [
    ("even-and-odd", {"first": "odd"}),
    ("give-and-take", {"max_turns": 3}),
    ("second-hand", {"target": 60}),
    ("calculator-solitaire", {"pile": 8}),
    ("calculator-solitaire", {"pile": 2, "redeal": False}),
    ("multi-max", {"players": 6, "games": 2, "target": 1}),
    ("magic-number", {"players": 6, "max_turns": None}),
    ("bicentennial", {"players": 1, "max_rolls": 4}),
    ("bicentennial", {"max_rolls": 3, "numbers": (1970, 1980)}),
    ("1001", {"max_turns": 4, "number": 990}),
    ("high-roller", {"exact": False}),
    ("high-roller", {"max_rounds": 2}),
    ("divide-and-conquer", {"players": 9, "rounds": 2}),
    ("1000", {"max_number": 1, "max_rounds": 2}),
    ("calculator-21", {"points": 1}),
    ("position", {"points": 0}),
    ("calculator-poker", {"draw": True, "players": 6}),
    ("654321", {"max_turns": 2}),
    ("maze-runner", {"points": 1, "max_rounds": 3}),
    ("traveling-salesperson", {"metric": "minutes"}),
    ("salesforce", {"budget": 0}),
    ("salesforce", {"widgets": 3}),
]


@pytest.mark.parametrize(("slug", "options"), FLAGGED + OTHERS, ids=str)
def test_options_keep_the_protocol(slug, options):
    rec.testing.check_game(rec.new(slug, **options), games=1, probes=5)


@pytest.mark.slow
@pytest.mark.parametrize(("slug", "options"), [(s, {}) for s in GAMES] + FLAGGED + OTHERS, ids=str)
def test_many_games_keep_the_protocol(slug, options):
    rec.testing.check_game(rec.new(slug, **options), games=6, max_moves=250, seed=1)


@pytest.mark.parametrize(("digits", "repeats"), [(range(10), 1), (range(1, 7), 2), (range(3), 4)])
def test_numerals_match_a_filter(digits, repeats):
    numerals = Numerals(4, digits, repeats)
    expected = [
        n
        for n in range(1000, 10_000)
        if all(int(d) in digits and str(n).count(d) <= repeats for d in str(n))
    ]
    assert list(numerals) == numerals.array().tolist() == expected
    assert [n for n in range(11_000) if n in numerals] == expected
    assert list(map(numerals.index, expected)) == list(range(len(expected)))
