"""A stored record of every game, which all later versions must open. None is ever rewritten."""

import json
from random import Random
from typing import Any

import recreations as rec
from recreations.registry import slugs
from tools import ROOT

FOLDER = ROOT / "tests" / "stored" / "records"
EXPECTED = FOLDER.with_suffix(".json")
_MOST_MOVES = 120


def load(slug: str) -> rec.Record:
    """Open a game's stored record."""
    return rec.Record.load(FOLDER / f"{slug}.json")


def summary(record: rec.Record) -> dict[str, Any]:
    """Return figures that would change if the record's moves came to mean something else."""
    outcome = record.state.outcome()
    return {
        "choices": sum(len(state.legal_moves()) for state in record.states()),
        "player": str(record.state.player),
        "payoffs": outcome and [str(payoff) for payoff in outcome.payoffs],
        "scores": outcome and outcome.scores and [str(score) for score in outcome.scores],
    }


def _random_game(slug: str) -> rec.Record:
    record, rng = rec.Record.start(slug), Random(slug)
    while len(record.moves) < _MOST_MOVES and (moves := record.state.legal_moves()):
        by_chance = record.state.player is rec.CHANCE
        record = record.play(record.state.sample(rng) if by_chance else rng.choice(moves))
    return record


def add_missing() -> None:
    """Store a random game, and its summary, for each game that has none."""
    expected = json.loads(EXPECTED.read_text("utf-8"))
    for slug in slugs():
        if slug not in expected:
            record = _random_game(slug)
            record.save(FOLDER / f"{slug}.json")
            expected[slug] = summary(record)
    lines = [f'  "{slug}": {json.dumps(expected[slug])}' for slug in sorted(expected)]
    EXPECTED.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
