"""A guess at who will win Pascal's Papers, which is a race between papers and cards."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from recreations.games.triangle.errands import turns_left
from recreations.games.triangle.library import HOME, NUMBERS, SPINS, Thief, reach

_JAIL_TURN = 0.45  # What a turn still to serve costs, as he may be let out early.

# Fitted to the results of games between bots. Each is what a unit is worth to the thieves.
_WEIGHTS = {
    "base": 1.15,
    "turns": -0.53,
    "log cards": 2.2,
    "remote cards": 0.21,
    "next card": -2.84,
    "curators to move": -0.26,
    "carried": -0.16,
    "threat": -0.6,
    "captured officers": 0.33,
}


def thieves_lead(
    spinner: tuple[int, ...],
    pieces: Mapping[str, str],
    thieves: Sequence[Thief],
    lying: Collection[str],
    cards: Collection[int],
    *,
    curators_move: bool,
    captured_officers: int,
) -> float:
    """Return the thieves' likely payoff, between -1 and 1."""
    targets = _targets(spinner, pieces, thieves, lying)
    numbers = [(chance, {NUMBERS[cell] for cell in cells}) for chance, cells in targets]
    ways = Counter(number for _, reached in numbers for number in reached)
    turns = sum(
        turns_left(spinner, thief.cell, lying, laden=thief.carried > 0) + _JAIL_TURN * thief.jail
        for thief in thieves
    ) / len(thieves)
    threat = sum(
        chance * (1 + thief.carried / 4)
        for thief in thieves
        for chance, cells in targets
        if thief.carried and thief.cell in cells
    )
    features = {
        "base": 1,
        "turns": turns,
        "log cards": math.log(len(cards) or 1),
        "remote cards": math.fsum(1 / (ways[card] + 1) for card in cards),  # Alike in any order.
        "next card": sum(chance for chance, reached in numbers if not reached.isdisjoint(cards)),
        "curators to move": curators_move,
        "carried": sum(thief.carried for thief in thieves),
        "threat": threat * curators_move,
        "captured officers": captured_officers,
    }
    lead = sum(weight * features[name] for name, weight in _WEIGHTS.items())
    return math.tanh(lead / math.sqrt(turns + len(cards) + 3))  # A lead tells more near the end.


def _targets(
    spinner: tuple[int, ...],
    pieces: Mapping[str, str],
    thieves: Sequence[Thief],
    lying: Collection[str],
) -> list[tuple[float, set[str]]]:
    """Return the chance of each spin but the dice, and where it could land the curators."""
    occupied = {*pieces, *(thief.cell for thief in thieves)}
    barred = {HOME, *pieces, *lying, *(thief.cell for thief in thieves if not thief.carried)}
    targets = []
    for spin, weight in zip(SPINS[:-1], spinner, strict=False):
        movers = [cell for cell, name in pieces.items() if spin == "hockey" or name.endswith(spin)]
        cells = {end for cell in movers for end in reach(spin, cell, occupied)}
        targets.append((weight / sum(spinner), cells - barred if weight else set()))
    return targets
