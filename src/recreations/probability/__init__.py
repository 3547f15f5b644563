"""The classical problems of chance, answered in fractions."""

from recreations.probability.cards import (
    dummy_trumps,
    hand_patterns,
    perfect_deal,
    suit_lengths,
)
from recreations.probability.galton import Shot, drop_shot, error_curve, galton_board
from recreations.probability.needles import Needles, broken_stick, buffon, drop_needles
from recreations.probability.trials import (
    at_least_once,
    ballot,
    break_even_trials,
    dice_sums,
    first_head,
    gamblers_ruin,
    problem_of_points,
    ruin_within,
)
from recreations.probability.wagers import (
    DutchBook,
    dutch_book,
    petersburg_stake,
    petersburg_value,
    petersburg_worth,
    progression,
    proportional_betting,
    wallet_game,
)

__all__ = [
    "DutchBook",
    "Needles",
    "Shot",
    "at_least_once",
    "ballot",
    "break_even_trials",
    "broken_stick",
    "buffon",
    "dice_sums",
    "drop_needles",
    "drop_shot",
    "dummy_trumps",
    "dutch_book",
    "error_curve",
    "first_head",
    "galton_board",
    "gamblers_ruin",
    "hand_patterns",
    "perfect_deal",
    "petersburg_stake",
    "petersburg_value",
    "petersburg_worth",
    "problem_of_points",
    "progression",
    "proportional_betting",
    "ruin_within",
    "suit_lengths",
    "wallet_game",
]
