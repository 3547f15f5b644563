import pytest

import recreations as rec
from recreations.calculator.orders import Order, Orders
from recreations.listing.calculator import GAMES
from recreations.registry import game_info

FLAGGED = [
    (slug, {option.name: not option.default})
    for slug in GAMES
    for option in game_info(slug).options
    if isinstance(option.default, bool)
]
OTHERS = [
    ("widgets", {"players": 6, "gallons": 30}),
    ("fast-eddie", {"hours": 20, "day": 7}),
    ("49er", {"max_turns": 2, "max_hands": 3}),
    ("50", {"players": 10}),
    ("natural-resources", {"holdings": [[25] * 4] * 4}),
    ("four-out", {"number": 987654, "moves": 5}),
    ("covert-operation", {"max_moves": 3, "start": 9, "goal": 10}),
    ("secret-enterprise", {"goals": None, "max_rounds": 8}),
    ("mind-control", {"players": 6, "ops": "*", "operands": (0.5, 9999)}),
    ("mind-control", {"players": 3, "complex": True}),
    ("economy", {"max_offers": 0, "max_years": 2}),
    ("commander-in-chief", {"year": 9, "weapons": 300, "min_wins": 1}),
    ("cold-war", {"max_bids": 1, "target": 100}),
    ("detente", {"max_years": 2}),
    ("the-dating-game", {"numbers": (12345, 54321)}),
    ("calcumeasure", {"series": 9}),
    ("series-solitaire", {"max_run": 4}),
    ("double-solitaire", {"max_run": None}),
    ("heavy-sentence", {"players": 2, "cap": 0, "sentences": ["a b c d e f"]}),
    ("the-board-game", {"players": 4, "cooperative": True, "complex": True}),
    ("the-board-game", {"players": 3, "squares": (1, 2, 3)}),
]
BAD = [
    ("widgets", {"routes": (1, 2)}),
    ("fast-eddie", {"trips": [("Norfolk", "Richmond")]}),
    ("fast-eddie", {"trips": []}),
    ("natural-resources", {"holdings": [[1] * 4] * 4}),
    ("four-out", {"number": 112345}),
    ("covert-operation", {"goal": 100}),
    ("covert-operation", {"ops": "++"}),
    ("secret-enterprise", {"operands": (0,)}),
    ("secret-enterprise", {"operands": ("1/3",)}),
    ("mind-control", {"players": 5}),
    ("commander-in-chief", {"year": 11}),
    ("detente", {"target": 50}),
    ("the-dating-game", {"numbers": (1, 2)}),
    ("series-solitaire", {"cards": (1, 2)}),
    ("heavy-sentence", {"sentences": ["too short"]}),
    ("the-board-game", {"squares": (3, 3)}),
]


@pytest.mark.parametrize(("slug", "options"), FLAGGED + OTHERS, ids=str)
def test_options_keep_the_protocol(slug, options):
    rec.testing.check_game(rec.new(slug, **options), games=1, probes=5)


@pytest.mark.slow
@pytest.mark.parametrize(("slug", "options"), [(s, {}) for s in GAMES] + FLAGGED + OTHERS, ids=str)
def test_many_games_keep_the_protocol(slug, options):
    rec.testing.check_game(rec.new(slug, **options), games=6, max_moves=600, seed=1)


@pytest.mark.parametrize(("slug", "options"), BAD, ids=str)
def test_bad_options_are_named(slug, options):
    with pytest.raises(rec.InvalidOption, match=f"{next(iter(options))}|players"):
        rec.new(slug, **options)


def test_orders_are_found_and_read():
    orders = Orders("sell {} {} to {}", range(1, 12), ("H", "IU"), (0, 2))
    assert [orders.index(order) for order in orders] == list(range(44))
    assert orders.read("sell11iuto2") == Order("sell {} {} to {}", (11, "IU", 2))
    assert orders.read("sell12iuto2") is orders.read("sell1pto2") is None
