"""What `hint`, `solve` and `replay` say of moves that are unproved, or lose only margin."""

import json

import recreations as rec
from recreations.cli import hints
from recreations.solvers.search import draws

TRIANGLE = {"fen": "W:WKc3,Kc5,Kf4:BKd8", "quiet_plies": 7}


def test_unproved_moves_are_named(play, monkeypatch):
    monkeypatch.setattr(draws, "_EXTRA_NODES", 1)
    monkeypatch.setattr(hints, "PROOF_SECONDS", 60)
    state = rec.new("draughts", **TRIANGLE)
    solution = rec.solve(state)
    first = solution.unproved_moves[0]
    assert f"perhaps winning: {first}" in hints.hint(state, 0)
    command = f"solve draughts --fen {TRIANGLE['fen']} --quiet-plies 7"
    assert f"perhaps as good: {first}" in play(command)[1]
    assert json.loads(play(command + " --json")[1])["unproved_moves"] == [*solution.unproved_moves]


def test_replay_tells_lost_margin_from_lost_value(play):
    record = rec.Record.start("dots-and-boxes", rows=2, cols=2)
    record.play("a1-a2", "a2-a3", "a3-b3", "c1-c2").save("game.json")
    assert "threw away value: 0; lost only margin: 1" in play("replay game.json --seconds 60")[1]
    assert json.loads(play("replay game.json --seconds 60 --json")[1])[-1]["lost"] == "margin"


def test_a_hints_number_of_moves_is_true_of_the_move_that_it_advises(play):
    moves = ["a1", "b1", "a2", "c2"]
    state = rec.new("tic-tac-toe").play(*moves)
    wins = {move: then.distance for move, then in rec.analyze(state).items() if then.value > 0}
    assert wins["a3"] == 0 < wins["b2"]
    said = hints.hint(state, 0)
    advice, others = said.split(". Also winning, perhaps more slowly: ")
    assert advice == "a3 (proved best): you win in 1 move"
    assert {*others.split(", ")} == wins.keys() - {"a3"}
    assert "number of moves is for a3" in play(f"solve tic-tac-toe --moves {' '.join(moves)}")[1]
