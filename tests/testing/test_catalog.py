"""Every `solver()` of the library, against the rules of its game."""

import functools
from collections import defaultdict

import pytest

import recreations as rec
from recreations import registry
from recreations.solvers.impartial import Sum
from recreations.testing import check_game, secrets, solutions

TRIANGLE = [("a", "b", 2), ("b", "c", 3), ("a", "c", 1)]
LANE = [["1 +1 +2", "2 +1", "3 +1 +2", "4 +1", "5"]]
TOWNS = [f"C{n}" for n in range(10)]
RING = {"roads": [(TOWNS[n - 1], TOWNS[n], 300, 90) for n in range(10)], "cities": TOWNS}
# A slug, its options, and moves: small games and late positions, where the usual is too large.
SMALL = [
    ("hopscotch", {"repetition": 2}, ""),
    ("hopscotch", {}, "6 9 3 8 7 1 7-4 9-5 3-2 5-9 2-3 9-5 3-2 5-7 2-3"),
    ("go-bang", {"size": 3, "k": 3, "stones": 3}, ""),
    ("go-bang", {"size": 4, "k": 3, "stones": 2}, ""),
    ("five-marks", {"size": 3, "k": 3}, ""),
    ("five-marks", {"size": 4, "k": 4}, ""),
    ("even-and-odd", {"complex": True}, ""),
    ("even-and-odd", {"first": "odd"}, ""),
    ("give-and-take", {"open": True, "max_turns": 3}, "901234 912345"),
    ("bicentennial", {"players": 1, "max_rolls": 3, "numbers": (1970,)}, ""),
    ("bicentennial", {"players": 1, "max_rolls": 10, "numbers": (180,)}, ""),
    ("1001", {"max_turns": 2, "number": 995}, ""),
    ("1001", {"max_turns": 4, "number": 160, "whole": True}, ""),
    ("the-guessing-game", {"open": True, "max_turns": 3}, "105"),
    ("the-guessing-game", {"open": True}, "432"),
    ("working-numbers", {"players": 2, "turns": 1}, ""),
    ("working-numbers", {"players": 3, "turns": 2}, ""),
    ("1000", {"complex": True, "max_rounds": 1}, ""),
    ("1000", {"max_rounds": 1}, ""),
    ("multi-max", {"max_hands": 1}, "1 1 1 1 2 9 2 2 2 3 3 3"),
    ("quartet-maze", {"players": 3, "table": LANE, "boxes": ("a1",) * 3, "max_moves": 14}, ""),
    ("salesforce", {"widgets": 2, "budget": 800}, "45683 14785 98765 54789"),
    ("widgets", {**RING, "routes": (111111,) * 4, "widgets": 1, "gallons": 15}, ""),
    ("digit", {"complex": True}, ""),
    ("654321", {"max_turns": 1, "total": 654000}, ""),
    ("final-number", {"open": True, "max_rounds": 1}, ""),
    ("final-number", {"open": True, "max_rounds": 2}, ""),
    ("final-number", {"max_rounds": 2}, ""),
    ("maze-runner", {"open": True, "max_rounds": 2}, ""),
    ("four-out", {"moves": 5}, ""),
    ("four-out", {"moves": 3, "number": 102345}, ""),
    ("commander-in-chief", {"year": 10, "weapons": 300, "min_wins": 1}, ""),
    ("series-solitaire", {"cards": (1, 2, 3, 4, 2, 6, 3, 3, 9, 5, 4, 1), "max_run": 4}, ""),
    ("series-solitaire", {"max_run": 5}, ""),
    ("double-solitaire", {"cards": (1, 2, 3, 4, 2, 6, 3, 3, 9, 5, 4, 1)}, ""),
    ("the-board-game", {"max_moves": 3, "complex": True}, ""),
    ("the-board-game", {"max_moves": 4, "players": 3}, ""),
    ("the-board-game", {"max_moves": 3, "players": 4, "cooperative": True}, ""),
    ("dice-maze", {"board": TRIANGLE, "max_rounds": 1}, ""),
    ("pool", {"players": 4, "p": "1/3"}, ""),
    ("polish-bank", {"ranks": 3}, ""),
    ("russian-bank", {"custom": True, "punters": 2}, ""),
    ("petersburg", {"cap": None}, ""),
    ("chess", {"fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"}, ""),
    ("chess", {"fen": "7k/8/5K2/8/8/8/8/6R1 w - - 0 1"}, ""),
    ("jealous-husbands", {"couples": 4, "island": True}, ""),
    ("dominoes", {"open": True, "top": 3, "hand": 4}, ""),
    ("dominoes", {"open": True, "top": 4, "hand": 3, "players": 3, "draw": "one"}, ""),
    ("matador", {"open": True, "top": 4, "hand": 5}, ""),
    ("muggins", {"open": True, "top": 4, "hand": 5}, ""),
    ("draughts", {"fen": "W:WKe3,c1:BKh8"}, ""),
    ("lasca", {"columns": "9=w 17=Bw"}, ""),
    ("wolf-and-goats", {"size": 4, "goats": 3}, ""),
    ("four-goats", {"size": 6, "goats": 3}, ""),
    ("tricolor", {"stacks": ("31=W2", "33=B1")}, ""),
    ("tricolor", {"stacks": ("31=W1", "33=B1"), "quiet_plies": 3}, ""),
    ("tricolor", {"players": 3, "stacks": ("31=W3", "32=B1", "1=R1"), "quiet_plies": 2}, ""),
    ("tricolor", {"players": 3, "stacks": ("31=W1", "33=B1", "35=R1"), "quiet_plies": 2}, ""),
    ("grasshopper", {"white": ("a1",), "black": ("h8",), "repetition": 2, "max_plies": 4}, ""),
    ("octal", {"code": "0.137", "heaps": (5, 7)}, ""),
    ("joining-points", {"points": 7, "layout": "circle"}, ""),
    ("knights-tour", {"rows": 3, "cols": 4}, ""),
    ("knights-tour", {"rows": 5, "cols": 6, "closed": True}, ""),
    ("calcumaze", {"maximize": True, "rule": "path"}, ""),
    ("dots-and-boxes", {"rows": 2, "cols": 2}, ""),
    ("dots-and-boxes", {"rows": 2, "cols": 2, "extra_turn": False}, ""),
    ("marked-squares", {"size": 3}, ""),
    ("four-story-towers", {"players": 2}, ""),
    ("false-coin", {"coins": 3, "weighings": 2}, ""),
    ("false-coin", {"coins": 4, "weighings": 1, "known": "heavy"}, ""),
    ("fifteen-puzzle", {"rows": 2, "cols": 3, "seed": 1}, ""),
    ("peg-solitaire", {"board": "english"}, ""),
    ("frogs-and-toads", {"backward": True}, ""),
    ("frogs-and-toads-2d", {"size": 3}, ""),
    ("corner-interchange", {"n": 2}, ""),
    ("pair-shift", {"n": 3}, ""),
    ("reversi", {"size": 4}, ""),
    ("go", {"size": 2}, ""),
    ("go", {"rows": 1, "cols": 3}, ""),
    ("pettie", {"board": "...../.XX../...../.OO../....."}, ""),
    ("nim", {"misere": True, "heaps": (1, 2, 3, 3)}, ""),
    ("nim", {"takes": (1, 3), "heaps": (4, 5)}, ""),
    ("battle-of-numbers", {"goal": 20, "limits": (2, 5), "ending": "avoid"}, ""),
    ("battle-of-numbers", {"goal": 20, "limits": (2, 5)}, ""),
    ("hanoi", {"disks": 4}, ""),
    ("hanoi", {"disks": 3, "pegs": 4}, ""),
    ("chinese-rings", {"rings": 5, "fast": True}, ""),
    ("triangle-puzzle", {"last_row": 2}, ""),
    ("pattern-hangman", {"open": True, "blanks": 2}, ""),
    (
        "pattern-hangman",
        {"last_row": 4, "blanks": 2, "catalogue": ("multiples-2", "multiples-3")},
        "",
    ),
]


WIDE = {"CountdownState", "MazeRunnerState"}  # Of their thousands of moves, a few are compared.
WITHOUT_ANSWERS = {"NavalState", "Adopted"}  # One only refuses a board, and one only forwards.
UNDEALT = {"PokerState"}  # It answers only before the deal, by a count with its own test.
TO_A_TOLERANCE = {"ResourcesState"}  # `check_game` gives none; `test_tolerance.py` checks these.


def starts():
    for slug, options, moves in [*SMALL, *((slug, {}, "") for slug in registry.slugs())]:
        yield f"{slug} {options} {moves}", rec.new(slug, **options).play(*moves.split())
    yield "the dice maze, face up", rec.new("dice-maze", board=TRIANGLE, max_rounds=1).table
    yield "a sum", Sum([rec.new("nim", heaps=(2, 3)), rec.new("octal", heaps=(4,))])


def descendants(kind):
    return {kind}.union(*map(descendants, kind.__subclasses__()))


@pytest.mark.slow
def test_every_solver_is_compared_with_the_rules(monkeypatch):
    games = dict(starts())
    kinds = [kind for kind in descendants(rec.State) if kind.__module__.startswith("recreations")]
    overrides = {kind for kind in kinds if "solver" in vars(kind)} - {rec.State}
    answered, compared, sampled, faults = defaultdict(set), set(), set(), []

    def recording(kind, solver):
        @functools.wraps(solver)
        def method(state):
            solution = solver(state)
            if solution is not None:
                answered[kind].add(state)
            return solution

        return method

    def comparing(check):
        return lambda state, *rest: (compared.add(state), check(state, *rest))

    def sampling(state, solution, replies, check=solutions.check_replies):
        if len(replies) > 2 and any(move in solution.best_moves for move in replies):
            sampled.add(state)
        check(state, solution, replies)

    for kind in overrides:
        monkeypatch.setattr(kind, "solver", recording(kind, kind.solver))
    monkeypatch.setattr(solutions, "check_result", comparing(solutions.check_result))
    monkeypatch.setattr(solutions, "check_replies", sampling)
    monkeypatch.setattr(secrets, "check_result", comparing(secrets.check_result))
    monkeypatch.setattr(secrets, "check_choice", comparing(secrets.check_choice))
    for name, start in games.items():
        try:
            check_game(start, games=2, nodes=2000, seed=1)
        except rec.testing.BrokenPromise as error:
            faults.append(f"{name}: {error}")
    assert not faults
    whole = {kind.__name__ for kind in overrides if answered[kind] & compared}
    partly = {kind.__name__ for kind in overrides if answered[kind] & sampled} - whole
    assert len(whole) > 40
    assert partly <= WIDE
    unchecked = {kind.__name__ for kind in overrides} - whole - partly
    assert unchecked <= WITHOUT_ANSWERS | UNDEALT | TO_A_TOLERANCE
