"""Proving that partners who keep to their bots' convention are sure to win."""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from recreations.calculator.bases import solved
from recreations.core import CHANCE, BudgetExceeded, Solution
from recreations.core.budget import current
from recreations.kit import Masked, Secretive, Sight, Without

M = TypeVar("M")

METHOD = "a convention that always wins"


def sure_win(table: Secretive[M], move: M, *, is_best: bool = False) -> Solution[M]:
    """Return the solution of a position that the convention wins by this move."""
    best = (move,) * is_best
    details = {"policy": {move: 1}, "unproved_moves": Without(table.legal_moves(), best)}
    return solved(table, (1,) * table.players, best, METHOD, **details)


def astray(why: str) -> BudgetExceeded:
    """Return the error for a position whose value depends on what the partners' moves meant."""
    return BudgetExceeded(
        f"cannot solve this position: play has left the convention in the game's rules, and {why};"
        " best_move always answers"
    )


def by_convention(
    start: Secretive[M], table: Secretive[M], seen: Sequence[Sight], *, shortest: int = 0
) -> Solution[M] | None:
    """Play the convention out in every deal that fits what the mover has `seen` since `start`.

    If they are all won, nothing pays more. The convention's move is the policy. It is also proved
    best if it ends the game, or if the game lasts only the `shortest` number of moves that any can.
    """
    seat, budget, rng = 0 if table.player is CHANCE else table.player, current(), Random(0)
    waiting, longest = [Masked.begin(start)], 0
    while waiting:
        budget.spend()
        state = waiting.pop()
        step = len(log := state.logs[seat])
        if 0 < step <= len(seen) and log[-1] != seen[step - 1]:
            continue
        if (outcome := state.outcome()) is not None:
            if outcome.payoffs[seat] < 1:
                return None
            longest = max(longest, step)
        elif state.player is CHANCE:
            budget.spend(len(state.legal_moves()))
            waiting += map(state.apply, state.legal_moves())
        else:
            is_past = state.player == seat and step < len(seen)
            move: Any = seen[step][1] if is_past else state.advise(rng)
            waiting.append(state.apply(move))
    if not longest:  # The partner has been seen to leave the convention.
        return None
    if table.player is CHANCE:
        return solved(table, (1,) * table.players, (), METHOD)
    move = table.masked_advice(seen, rng)
    return sure_win(table, move, is_best=longest <= max(shortest, len(seen) + 1))
