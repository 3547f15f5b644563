"""Shorthand for the calculator games' tests, and the slow, obvious solver."""

import functools
from random import Random

import recreations as rec
from recreations.calculator.display import show


def play(slug, moves="", **options):
    """Return the state after these moves; bars between them are only for reading."""
    return rec.new(slug, **options).play(*moves.replace("|", " ").split())


def table(state):
    """Return the face-up state of a game, hidden or not."""
    return getattr(state, "table", state)


def shown(numbers):
    return " ".join(map(show, numbers))


def texts(moves):
    return set(map(str, moves))


def expectimax(start, worth=lambda outcome: outcome.payoffs[0]):
    """Return the value that seat 0 maximizes and seat 1 minimizes, and the best moves' texts."""

    @functools.cache
    def value(state):
        if (outcome := state.outcome()) is not None:
            return worth(outcome)
        values = {move: value(state.apply(move)) for move in state.legal_moves()}
        if state.player is rec.CHANCE:
            return sum(state.probability(move) * each for move, each in values.items())
        return (min if state.player else max)(values.values())

    moves = () if start.player is rec.CHANCE else start.legal_moves()
    return value(start), texts(m for m in moves if value(start.apply(m)) == value(start))


def advised(state, moves=10_000, seed=0):
    """Return the state after every seat has followed the game's own advice for so many moves."""
    rng = Random(seed)
    for _ in range(moves):
        if state.outcome() is not None:
            break
        chance = state.player is rec.CHANCE
        state = state.apply(state.sample(rng) if chance else state.advise(rng))
    return state
