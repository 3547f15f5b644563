"""What `hint` says."""

from random import Random
from typing import Any

from recreations.cli.formatting import mixture
from recreations.cli.verdicts import bounded, only_first_is_timed, verdict
from recreations.core import BudgetExceeded, State, TooLarge
from recreations.core.moves import describe
from recreations.solvers.bots import best_move
from recreations.solvers.dispatch import solve

PROOF_SECONDS = 2.0
GUESS_SECONDS = 1.0
_NAMED = 100  # Among more undecided moves, naming some tells nothing.


def hint(state: State[Any], seat: int) -> str:
    """Name the best moves for the seat to move, or a good one, and say which it is."""
    state = state.redeal(seat, Random())  # No method can then give a secret away.
    try:
        solution = solve(state, seconds=PROOF_SECONDS)
    except (BudgetExceeded, TooLarge) as error:
        bounds = getattr(error, "bounds", None)
        known = "" if bounds == state.traits.bounds else bounded(bounds)
        return _guess(state) + f"; best play pays you {known}" * bool(known)
    outlook = verdict(state, solution)
    if not solution.best_moves and solution.policy:
        proof = "proved enough, if not the quickest" if solution.exact else "not proved"
        return f"{describe([*solution.policy])} ({proof}): {outlook}"
    if not solution.best_moves:
        return f"{_guess(state)}; with best play, {outlook}"
    best, unproved = solution.best_moves, solution.unproved_moves
    advice = mixture(solution) if len(solution.policy) > 1 else describe(best)
    others = describe(unproved) if len(unproved) <= _NAMED else "other moves"
    if only_first_is_timed(state, solution):
        advice, wins = str(best[0]), outlook.startswith("you win")
        if wins and len(best) > 1:
            rest = best[1:] if len(best) <= _NAMED else best  # A huge set is only described.
            outlook += f". Also winning, perhaps more slowly: {describe(rest)}"
        if wins and unproved:
            outlook += f". Not decided, and perhaps winning: {others}"
    elif unproved:
        outlook += f". Not decided, and perhaps as good: {others}"
    return f"{advice} ({'proved best' if solution.exact else 'not proved'}): {outlook}"


def _guess(state: State[Any]) -> str:
    return f"{best_move(state, seconds=GUESS_SECONDS)} (a guess, not proved)"
