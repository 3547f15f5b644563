"""Find the result of best play in a position, and the moves that keep it.

Set the position up with the game's own flags and --moves, as in:

  recreations solve nim --heaps 3 4 5
"""

import argparse
import math
import re
from collections.abc import Iterator
from typing import Any

from recreations.cli.arguments import add_animate_flag, add_output_flags
from recreations.cli.formatting import mixture, number, shown
from recreations.cli.game_flags import add_game_arguments, start_record
from recreations.cli.output import report
from recreations.cli.verdicts import bounded, only_first_is_timed, verdict
from recreations.core import BudgetExceeded, Solution, State
from recreations.core.moves import describe
from recreations.core.solution import Value
from recreations.core.text import brief

_MOVES_IN_JSON = 1000
_KEYWORDS = ("seconds", "nodes", "workers", "memory", "progress", "tolerance")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument("--seconds", type=float, help="give up after this long")
    parser.add_argument("--nodes", type=int, help="give up after this many positions")
    parser.add_argument("--workers", type=int, metavar="N", help="threads (default: all cores)")
    parser.add_argument("--memory", type=_size, metavar="SIZE", help="for tables, as 500M or 2G")
    parser.add_argument("--progress", action="store_true", help="show a progress bar")
    parser.add_argument("--tolerance", type=float, help="the error allowed with chance, as 1e-9")
    add_output_flags(parser)
    add_animate_flag(parser, "the best line")


def run(args: argparse.Namespace) -> None:
    from recreations.pictures import animate
    from recreations.solvers.dispatch import solve

    state = start_record(args).state
    try:
        solution = solve(state, **{name: vars(args)[name] for name in _KEYWORDS})
    except BudgetExceeded as error:
        cause = str(error).replace("best_move always answers", "try more --seconds or --nodes")
        known = "" if error.bounds == state.traits.bounds else bounded(error.bounds)
        raise BudgetExceeded(cause + f"; the value is {known}" * bool(known)) from error
    said = verdict(state, solution, f"player {solution.player}")
    data = {
        "verdict": said,
        "player": solution.player,
        "value": _storable(solution.value),
        "payoffs": list(map(_storable, solution.payoffs)),
        "scores": solution.scores,
        "best_moves": [str(move) for move in solution.best_moves[:_MOVES_IN_JSON]],
        "best_move_count": len(solution.best_moves),
        "unproved_moves": [str(move) for move in solution.unproved_moves[:_MOVES_IN_JSON]],
        "unproved_move_count": len(solution.unproved_moves),
        "policy": {str(move): chance for move, chance in solution.policy.items()},
        "distance": solution.distance,
        "exact": solution.exact,
        "error": solution.error,
        "method": solution.method,
        "nodes": solution.nodes,
    }
    text = "\n".join([shown(state), "", said, *_findings(state, solution)])
    report(args, text, data, lambda: animate(state, solution) if args.animate else state.scene())


def _size(text: str) -> int:
    """Read a number of bytes, which may count in 1024s."""
    match = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?(?:([KMGT])I?)?B?", text.upper())
    if match is None:
        raise argparse.ArgumentTypeError(f"a size is written like 500M or 2G, got {brief(text)}")
    return int(float(match[1]) * (1 << 10 * " KMGT".index(match[2] or " ")))


def _storable(value: Value) -> Value | str:
    """JSON has no infinity, which is the value of the Saint Petersburg game."""
    return str(value) if isinstance(value, float) and math.isinf(value) else value


def _findings(state: State[Any], solution: Solution[Any]) -> Iterator[str]:
    yield f"value for player {solution.player}: {number(solution.value)}"
    if state.players > 2:
        yield f"payoffs: {', '.join(map(number, solution.payoffs))}"
    if solution.scores is not None:
        yield f"scores: {', '.join(map(number, solution.scores))}"
    if len(solution.policy) > 1:
        yield f"best play: {mixture(solution)}"
    elif best := solution.best_moves:
        yield f"best move{'s' * (len(best) > 1)}: {describe(best)}"
        if len(best) > 1 and only_first_is_timed(state, solution):
            yield f"the number of moves is for {best[0]}, and may differ for the others"
    if solution.unproved_moves:
        yield f"not decided, and perhaps as good: {describe(solution.unproved_moves)}"
    proof = "exact" if solution.exact else f"not exact, within {solution.error:.3g}"
    yield f"method: {solution.method} ({proof})"
