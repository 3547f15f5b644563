"""Telling from a few random games that a search for a proof would be wasted."""

import math
from collections.abc import Hashable
from contextlib import suppress
from random import Random

from recreations.core import BudgetExceeded
from recreations.core.budget import Budget
from recreations.solvers.compiled import CompiledState
from recreations.solvers.search.compiling import is_compiled
from recreations.solvers.search.protocol import Game, overrides

_GAMES = 5
_LONGEST = 120  # Moves of one random game.
_SAMPLED_MOVES = 24
_OPENING = 4  # Moves in which random games may meet however large the game is.
_WORTH_ASKING = 4_000  # Nodes. A smaller proof costs little more than the question.
_SHARE = 0.1
_PYTHON_PACE = 3e5  # Nodes in a second, at best.
_COMPILED_PACE = 3e7
_MARGIN = 100


def hopeless(game: Game, budget: Budget) -> bool:
    """Tell whether a general search is most unlikely to prove `game` within `budget`.

    Alpha-beta needs about the square root of the tree, unless its table folds the tree up;
    and where it would, random games keep meeting each other. Puzzles, games with dice or secrets,
    and games with a method of their own are always tried.
    """
    compiled = getattr(type(game), "solver", None) is CompiledState.solver
    alone = game.players == 1 or game.traits.payoff == "common"
    own_method = overrides(game, "solver") and not compiled
    if alone or own_method or game.traits.hidden or game.traits.chance:
        return False
    pace = (
        _COMPILED_PACE
        if compiled or (budget.nodes_left == math.inf and is_compiled(game))
        else _PYTHON_PACE
    )
    nodes = min(budget.nodes_left, budget.seconds_left * pace)
    if nodes < _WORTH_ASKING:
        return False
    with suppress(BudgetExceeded):
        return _vast(game, _tree(nodes), budget.share(_SHARE))
    return False


def out_of_reach(game: Game, nodes: int) -> bool:
    """Tell whether a compiled alpha-beta would fall short even if its table folded the tree up.

    A game with a method of its own, or with a theory that reduces it, never is.
    """
    plain = getattr(type(game), "solver", None) is CompiledState.solver
    return plain and getattr(game, "reduction", None) is None and _vast(game, nodes**4, Budget())


def too_wide(game: Game, budget: Budget) -> bool:
    """Tell whether a game with secrets or dice has far more lines than `budget` can follow.

    The general methods must follow them all. With dice a table may fold the tree up, so only a
    game that has advice to give is judged; and one that has a solver too is trusted to know
    when a table will do.
    """
    traits, nodes = game.traits, min(budget.nodes_left, budget.seconds_left * _COMPILED_PACE)
    if not (traits.hidden or (traits.chance and overrides(game, "advise"))):
        return False
    with suppress(BudgetExceeded):
        if traits.hidden or overrides(game, "solver"):
            return _branches(game, _MARGIN**2 * nodes, budget)
        if _moves_seen(game, budget) > nodes:
            return True
        return _vast(game, _tree(nodes), budget.share(_SHARE))
    return False


def _tree(nodes: float) -> float:
    """Return the endings of a tree that is well beyond so many nodes."""
    return (_MARGIN * nodes) * (_MARGIN * nodes)  # A power could raise OverflowError.


def _moves_seen(game: Game, budget: Budget) -> int:
    """Count the moves of the positions in a short random game. No table saves trying each once."""
    rng, state, widths = Random(0), game, dict[Hashable, int]()
    for _ in range(_SAMPLED_MOVES):
        if not (moves := state.legal_moves()):
            break
        budget.spend(0)
        widths[state.key()] = len(moves)
        state = state.apply(rng.choice(moves))
    return sum(widths.values())


def _branches(game: Game, endings: float, budget: Budget) -> bool:
    """Tell whether one of a few random games shows so many endings."""
    rng = Random(0)
    for _ in range(_GAMES):
        state, product = game, 1
        for _ in range(_LONGEST):
            if not (moves := state.legal_moves()):
                break
            if (product := product * len(moves)) > endings:
                return True
            budget.spend(0)
            state = state.apply(rng.choice(moves))
    return False


def _vast(game: Game, endings: float, budget: Budget) -> bool:
    """Tell whether most random games show so many endings, and no two of them meet."""
    rng, short = Random(0), 0
    met: set[Hashable] = set()
    for _ in range(_GAMES):
        state, product, passed = game, 1, set()
        for length in range(_LONGEST):
            if product > endings or not (moves := state.legal_moves()):
                break
            budget.spend()
            product *= len(moves)
            state = state.apply(rng.choice(moves))
            if length >= _OPENING:
                passed.add(state.key())
        short += product <= endings
        if short > _GAMES // 2 or passed & met:
            return False
        met |= passed
    return True
