"""Find the route with the lowest product of weights through a maze of your own.

FILE lists one branch to a line: from, to, weight. With --generate, print such a list instead.
"""

import argparse
from decimal import ROUND_CEILING, ROUND_FLOOR
from fractions import Fraction
from typing import TYPE_CHECKING

from recreations.cli.arguments import add_output_flags
from recreations.cli.output import report
from recreations.core import InvalidOption

if TYPE_CHECKING:
    from recreations.calculator.mazes import Maze

_LONGEST_NUMBER = 60  # Characters printed in full; --json has every digit.
_DIGITS = 12
_FOR_FILES = (
    "source",
    "target",
    "directed",
    "decimal",
    "exact_names",
    "rule",
    "maximize",
    "seconds",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    origin = parser.add_mutually_exclusive_group(required=True)
    origin.add_argument("file", nargs="?", metavar="FILE", help="the edge list")
    origin.add_argument(
        "--generate", type=int, nargs=2, metavar=("ROWS", "COLS"), help="make a new maze"
    )
    add = parser.add_argument
    add("--from", dest="source", metavar="A", help="default: `start`, or the first node named")
    add("--to", dest="target", metavar="Z", help="default: `finish`, or the last node named")
    add("--rule", choices=("trail", "path"), help="repeat no branch (default), or no node")
    add("--maximize", action="store_true", default=None, help="find the highest product")
    add("--directed", action="store_true", default=None, help="branches run one way")
    add("--decimal", choices=(".", ","), metavar="SIGN", help="the file's decimal mark")
    add("--exact-names", action="store_true", default=None, help="`a` and `A` are two nodes")
    add("--seconds", type=float, help="settle for the best route found in this time")
    add("--seed", type=int, help="with --generate: which maze")
    add_output_flags(parser)


def run(args: argparse.Namespace) -> None:
    from recreations.calculator.mazes import random_maze, read_maze

    if args.generate is None:
        if args.seed is not None:
            raise InvalidOption("--seed goes with --generate, not with a file")
        flags = {"directed": bool(args.directed), "exact_names": bool(args.exact_names)}
        _solve(read_maze(args.file, args.source, args.target, decimal=args.decimal, **flags), args)
    elif any(getattr(args, name) is not None for name in _FOR_FILES):
        raise InvalidOption("--generate takes only --seed, --json and --svg")
    else:
        maze = random_maze(*args.generate, seed=args.seed)
        data = {"from": maze.source, "to": maze.target, "branches": maze.branches}
        report(args, maze.edge_list().rstrip(), data, maze.scene)


def _solve(maze: "Maze", args: argparse.Namespace) -> None:
    from recreations.calculator.mazes.maze import MAX_DRAWN
    from recreations.solvers.paths.drawing import significant

    route = maze.solve(
        rule=args.rule or "trail", maximize=bool(args.maximize), seconds=args.seconds
    )
    proof = "exact"
    if not route.exact:
        side, rounding = ("above", ROUND_CEILING) if args.maximize else ("below", ROUND_FLOOR)
        proof = f"not proved best; no route is {side} {significant(route.bound, _DIGITS, rounding)}"
    lines = [
        f"maze: {len(maze.junctions):,} nodes, {len(maze.branches):,} branches",
        f"route: {' -> '.join(map(str, route.nodes))}",
        f"product: {_number(route.product)}",
        f"method: {route.method} ({proof})",
    ]
    data = {
        "from": maze.source,
        "to": maze.target,
        "nodes": route.nodes,
        "edges": route.edges,
        "product": route.product,
        "exact": route.exact,
        "bound": route.bound,
        "method": route.method,
    }
    fits = len(maze.branches) <= MAX_DRAWN
    report(args, "\n".join(lines), data, lambda: maze.scene(route) if fits else route.scene())


def _number(number: Fraction) -> str:
    from recreations.solvers.paths.drawing import significant, spell

    exact, about = spell(number), f"about {significant(number, _DIGITS)}"
    if len(exact) > _LONGEST_NUMBER:
        return f"{about} (--json has every digit)"
    return f"{exact} ({about})" if "/" in exact else exact
