"""Beam search, for journeys too long to search in full."""

import heapq
import math
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from recreations.core import State
from recreations.core.budget import Budget

S = TypeVar("S", bound=State[Any])


@attrs.frozen
class Plan:
    """What a travel game's `plan()` found.

    Attributes:
        moves: The best line found.
        exact: Whether every line was tried, so that none is better.
    """

    moves: tuple[str, ...]
    exact: bool


def beam_search(
    start: S,
    after: Callable[[S, str], S],
    promise: Callable[[S], float],
    width: int,
    budget: Budget,
    depth: float = math.inf,
) -> Plan:
    """Return the most promising line, keeping the best `width` positions after each move.

    A line stops at the end of the game, at `depth` moves, or when the budget is used up, but has
    at least one move if the game is not over. `after` applies a move known to be legal.
    """
    beam: dict[S, tuple[str, ...]] = {start: ()}
    ended: list[tuple[S, tuple[str, ...]]] = []
    exact = True
    while beam and depth > 0:
        following = {}
        for state, line in beam.items():
            moves = state.legal_moves()
            if not moves:
                ended.append((state, line))
            for move in moves:
                following[after(state, move)] = (*line, move)
        beam = {state: following[state] for state in heapq.nlargest(width, following, key=promise)}
        exact &= len(following) <= width
        budget.charge(len(following))
        depth = depth - 1 if budget.nodes_left > 0 and budget.seconds_left > 0 else 0
    _, best = max((*ended, *beam.items()), key=lambda found: promise(found[0]))
    return Plan(best, exact and not beam)
