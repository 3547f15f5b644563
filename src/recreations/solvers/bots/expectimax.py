"""A shallow expectimax on a game's `estimate()`, for games with chance and no secrets."""

from contextlib import suppress
from random import Random
from typing import Any

from recreations.core import BudgetExceeded
from recreations.core.budget import current
from recreations.solvers.bots.shortlists import INNER_WIDTH, shortlist
from recreations.solvers.search.protocol import Game, seat_of

_BEAM = 4  # The moves that are looked into, of those that seem best at sight.


def by_expectimax(root: Game, rng: Random, plies: int) -> Any:
    """Return the move that promises most when chance and the players have made `plies` more.

    Where chance leaves a move a small edge, sampling needs many thousands of games to see it.
    Summing over the chances sees it at once, if the estimate is good.
    """
    seat, moves = seat_of(root) or 0, shortlist(root, rng)
    chosen = moves[0]
    with suppress(BudgetExceeded):
        for depth in (0, plies):
            worths = dict[int, float]()
            for place, move in enumerate(moves):
                worths[place] = _payoffs(root.apply(move), depth, rng)[seat]
                chosen = moves[max(worths, key=worths.__getitem__)]
            moves = [moves[place] for place in sorted(worths, key=lambda p: -worths[p])[:_BEAM]]
    return chosen


def _payoffs(state: Game, plies: int, rng: Random) -> list[float]:
    current().spend()
    if (outcome := state.outcome()) is not None:
        return [*map(float, outcome.payoffs)]
    if not plies:
        return [*map(float, state.estimate() or [0] * state.players)]
    seat = seat_of(state)
    moves = state.legal_moves() if seat is None else shortlist(state, rng, INNER_WIDTH)
    results = [_payoffs(state.apply(move), plies - 1, rng) for move in moves]
    if seat is not None:
        return max(results, key=lambda payoffs: payoffs[seat])
    chances = [float(state.probability(move)) for move in moves]
    return [sum(map(float.__mul__, chances, column)) for column in zip(*results, strict=True)]
