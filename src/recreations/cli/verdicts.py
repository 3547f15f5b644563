"""A solution in plain words. No sentence says more than is proved."""

import math
from array import array
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from random import Random
from typing import Any

from recreations.core import CHANCE, BudgetExceeded, Solution, State
from recreations.core.budget import Budget
from recreations.core.solution import Value
from recreations.core.text import several

SURVEY_MOVES, SURVEY_SECONDS = 20_000, 5.0  # To learn how a game of chance can end.

_SHORT = 10**4  # A fraction with a larger denominator is given as a decimal.
_WITHOUT_CHANCE = ("alpha-beta", "retrograde analysis", "breadth-first search", "minimax")
_GAMES_TRIED = 20


def verdict(state: State[Any], solution: Solution[Any], name: str = "you") -> str:
    """Say what best play gives `solution.player`, who is called `name`.

    >>> import recreations as rec
    >>> state = rec.new("craps")
    >>> verdict(state, rec.solve(state), "the shooter")
    'the shooter wins 49.3% of the time (244 in 495)'
    """
    value, traits, s = solution.value, state.traits, "" if name == "you" else "s"
    size = max(value, -value)
    over = state.outcome() is not None
    lucky = not over and (traits.chance or traits.hidden or _meets_chance(state, solution))
    if not solution.exact:
        error = f"within {solution.error:.2g}" if math.isfinite(solution.error) else "unproved"
        return f"{name} can expect a payoff of about {float(value):+.4g} ({error})"
    if lucky:
        said = _odds(state, value, name, s)
    elif state.players == 1 or traits.declared_payoff == "common":
        said = {1: f"{name} win{s}", -1: f"{name} cannot win"}.get(value, "")  # type: ignore[arg-type]
    elif state.players == 2 and sum(solution.payoffs) == 0:
        said = f"{name} {'win' if value > 0 else 'lose' if value else 'draw'}{s}"
        said += f" by {amount(size)}" * (size not in (0, 1))
    else:
        said = {1: f"{name} win{s}", -1: f"{name} lose{s}"}.get(value, "")  # type: ignore[arg-type]
    said = said or f"{name} get{s} a payoff of {amount(value)}"
    if solution.distance and not lucky and "cannot" not in said:
        said += f" in {several(solution.distance, 'move')}"
        if state.players > 1 and solution.distance > 1:
            said += " (counting both sides)" if state.players == 2 else " (counting all players)"
    if solution.scores is not None:
        scores = solution.scores[: 1 if traits.declared_payoff == "common" else 2]
        told = [solution.scores[solution.player]]
        told += [scores[1 - solution.player]] if len(scores) == state.players == 2 else []
        said += f", scoring {' to '.join(map(amount, told))}{' on average' * lucky}"
    # With three sides, or payoffs that do not cancel, nobody can force the result.
    sides = {traits.side(seat) for seat in range(state.players)}
    forced = len(sides) == 1 or (len(sides) == 2 and traits.payoff == "zero-sum")
    return said if over or forced else f"{said}, if all play their best"


def only_first_is_timed(state: State[Any], solution: Solution[Any]) -> bool:
    """Tell whether `distance` is known of the first best move alone, as it is among rivals."""
    sides = {state.traits.side(seat) for seat in range(state.players)}
    return bool(solution.distance) and len(sides) > 1


def bounded(bounds: tuple[Value, Value] | None) -> str:
    """Say what an unfinished search proved of the mover's value, if anything."""
    low, high = bounds or (-math.inf, math.inf)
    ends = [("least", low), ("most", high)]
    return " and ".join(
        f"at {word} {amount(end)}" for word, end in ends if -math.inf < end < math.inf
    )


def amount(value: Value) -> str:
    """Write a number as it is read aloud: whole, as a short fraction, or as a decimal."""
    if isinstance(value, float):
        return f"{value:.4g}" if math.isfinite(value) else "infinity"
    if value.denominator == 1:
        return str(value)
    decimal = Decimal(value.numerator) / value.denominator
    return f"{decimal:.4g}" if Decimal(f"{decimal:.4g}") == value else f"about {decimal:.4g}"


def _odds(state: State[Any], value: Value, name: str, s: str) -> str:
    """A value is a chance of winning only if every game is won or lost."""
    sure = f"{name} {'is' if s else 'are'} sure to {'win' if value > 0 else 'lose'}"
    if state.traits.bounds == (-1, 1) and value in (-1, 1):
        return sure
    if -1 <= value <= 1 and (seen := _some_payoffs(state)) and seen <= {-1, 0, 1}:
        chance = (Fraction(value) + 1) / 2
        if 0 not in seen and not state.traits.hidden and _always_decided(state):
            if chance in (0, 1):
                return sure
            exact = f" ({chance.numerator} in {chance.denominator})"
            return f"{name} win{s} {_percent(chance)} of the time" + exact * (
                chance.denominator < _SHORT
            )
        if chance in (0, 1):
            return f"{name} can expect to {'win' if chance else 'lose'}"
        return f"{name} {'does' if s else 'do'} as well as by winning {_percent(chance)} of games"
    if not value:
        return f"{name} break{s} even on average"
    return f"{name} {'gain' if value > 0 else 'lose'}{s} {amount(max(value, -value))} on average"


def _percent(chance: Fraction) -> str:
    text = f"{float(chance):.1%}".replace(".0%", "%")
    rounded = {"100%": "over 99.9%", "0%": "under 0.1%"}
    return rounded.get(text, text) if 0 < chance < 1 else text


def _meets_chance(state: State[Any], solution: Solution[Any]) -> bool:
    """Tell whether a game that declares no chance may have some, as a user's may."""
    from recreations.solvers.search.protocol import overrides

    certain = solution.distance is not None or solution.method in _WITHOUT_CHANCE
    return state.player is CHANCE or not (certain or overrides(state, "traits"))


def _some_payoffs(state: State[Any]) -> set[Value]:
    """Return the payoffs of a few random games, to choose the words by."""
    rng, seen, budget = Random(0), set[Value](), Budget(SURVEY_SECONDS, SURVEY_MOVES)
    with suppress(BudgetExceeded):
        for _ in range(_GAMES_TRIED):
            game = state
            while (outcome := game.outcome()) is None:
                budget.spend()
                thrown = game.player is CHANCE
                game = game.apply(game.sample(rng) if thrown else rng.choice(game.legal_moves()))
            seen.update(outcome.payoffs)
    return seen


def _always_decided(root: State[Any]) -> bool:
    """Prove, if that is quick, that however they play a game ends with payoffs of +1 and -1."""
    from recreations.solvers.search.graph import StateGraph
    from recreations.solvers.search.objective import Objective
    from recreations.solvers.search.protocol import itself
    from recreations.solvers.search.retrograde import retrograde
    from recreations.solvers.search.spreading import BY_CHANCE, FIRST_ENDING

    try:
        with Budget(SURVEY_SECONDS, SURVEY_MOVES).active():
            graph = StateGraph(root, objective := Objective(root), itself)
    except BudgetExceeded:
        return False
    if any(set(end[: objective.players]) - {-1, 1} for end in graph.endings.values()):
        return False
    # Play must end if chance, as side 0, can force an end from everywhere against all the players.
    sides = [FIRST_ENDING if seat <= FIRST_ENDING else seat != BY_CHANCE for seat in graph.movers]
    edges = *graph.arrays()[:2], memoryview(array("i", sides))
    return all(retrograde(edges, [0, 1], [1], [0], [True])[0])
