"""Solving a position of nim without search."""

import operator
import sys
from collections.abc import Iterable, Sequence
from functools import reduce
from math import prod

from recreations.core import Outcome, Solution
from recreations.games.takeaway.nim import NimState, Take
from recreations.games.takeaway.nim_rules import winning_take
from recreations.games.takeaway.subtraction import subtraction_outcomes, subtraction_values
from recreations.kit import Chain, Without

_SORTED_WORK = 20_000  # Moves times heaps up to which every losing move is ranked.
_SEARCHED_POSITIONS = 2_000  # Up to here search is quick, and it adds the distance.


def solve_nim(state: NimState) -> Solution[Take] | None:
    """Return the solution, or None where only search will give it."""
    if state.outcome() is not None:
        return None
    if state.rules.takes is None:
        return _solve_any_take(state)
    if len(state.heaps) <= 64 and prod(heap + 1 for heap in state.heaps) <= _SEARCHED_POSITIONS:
        return None
    return _solve_subtraction(state, state.rules.takes)


def _solution(
    state: NimState, wins: bool, moves: Sequence[Take], distance: int | None, method: str
) -> Solution[Take]:
    return Solution(
        payoffs=Outcome.win(state.player if wins else 1 - state.player).payoffs,
        player=state.player,
        best_moves=moves,
        distance=distance,
        method=method,
    )


def _winning_takes(heaps: Sequence[int], misere: bool) -> list[Take]:
    """Return the winning moves, largest first, which is quickest first."""
    nim_sum, large = reduce(operator.xor, heaps, 0), sum(heap > 1 for heap in heaps)
    counts = [winning_take(heap, nim_sum, large, misere) for heap in heaps]
    order = sorted(
        filter(counts.__getitem__, range(len(heaps))), key=counts.__getitem__, reverse=True
    )
    return [Take(place + 1, counts[place]) for place in order]


def _lost_in(heaps: Sequence[int], misere: bool) -> int:
    """Return how long a lost position lasts.

    The loser takes one counter from the heap with the lowest set bit, and the only winning replies
    take one too. In misère play, one reply near the end takes two.
    """
    return sum(heaps) - (misere and max(heaps) > 1)


def _taken(heaps: Sequence[int], move: Take) -> list[int]:
    left = list(heaps)
    left[move.heap - 1] -= move.count
    return left


def _won_in(heaps: Sequence[int], winning: Iterable[Take], misere: bool) -> int:
    return 1 + _lost_in(_taken(heaps, next(iter(winning))), misere) if any(heaps) else 0


def _solve_any_take(state: NimState) -> Solution[Take]:
    heaps, misere = state.heaps, state.rules.misere
    winning = [take for take in _winning_takes(heaps, misere) if state.chosen in (None, take.heap)]
    moves: Sequence[Take]
    if sum(heaps) > sys.maxsize:  # Split turns lengthen the game by an amount not worked out.
        moves = [Take(take.heap, 0) for take in winning] if state.splits else winning
        return _solution(state, bool(winning), tuple(moves) or state.legal_moves(), None, "nim-sum")
    if winning:
        return _solution(state, True, tuple(winning), _won_in(heaps, winning, misere), "nim-sum")
    return _solution(state, False, _slowest_first(state), _lost_in(heaps, misere), "nim-sum")


def _slowest_first(state: NimState) -> Sequence[Take]:
    """Rank the moves of a lost position. Of a huge set, only a slowest move is put first."""
    heaps, misere, moves = state.heaps, state.rules.misere, state.legal_moves()

    def length(move: Take) -> int:
        left = _taken(heaps, move)
        return _won_in(left, _winning_takes(left, misere), misere)

    if len(moves) * len(heaps) <= _SORTED_WORK:
        return tuple(sorted(moves, key=length, reverse=True))
    _, place = min((heap & -heap, place) for place, heap in enumerate(heaps) if heap)
    slowest = [Take(place + 1, 1)]
    return Chain(slowest, Without(moves, slowest))


def _solve_subtraction(state: NimState, takes: tuple[int, ...]) -> Solution[Take] | None:
    rules, heaps = state.rules, state.heaps
    live = [(number, heap) for number, heap in enumerate(heaps, 1) if heap >= takes[0]]
    if rules.misere and len(live) > 1:
        return None  # Misère values do not add.
    tabulate = subtraction_outcomes if rules.misere else subtraction_values
    values = tabulate(takes, up_to=max(heaps))
    nim_sum = reduce(operator.xor, (values[heap] for _, heap in live))
    winning = tuple(
        Take(number, count)
        for number, heap in live
        for count in rules.counts(heap)
        if values[heap - count] == values[heap] ^ nim_sum
    )
    method = "periodic outcomes" if rules.misere else "Sprague-Grundy values"
    return _solution(state, nim_sum != 0, winning if nim_sum else state.legal_moves(), None, method)
