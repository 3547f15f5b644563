"""The whole of the `queens` and `rooks` commands, and what `knight` and `magic` share with them."""

import argparse
from collections.abc import Iterable
from functools import partial
from types import ModuleType

from recreations import chess
from recreations.cli.arguments import add_output_flags, job_options
from recreations.cli.boards import pair
from recreations.cli.output import report, report_each
from recreations.core import InvalidOption

JOB_FLAGS = ("workers", "progress", "checkpoint", "scheduler")

_LARGEST_PRINTED_BOARD = 40


def add_placement_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the order, the flags that select solutions, and those that say what to do with them."""
    parser.add_argument("n", type=int, help="the order of the board")
    parser.add_argument(
        "--given",
        type=pair,
        nargs="+",
        action="extend",
        metavar="ROW,COL",
        help="squares that must be taken, counted from 0",
    )
    parser.add_argument(
        "--symmetry",
        metavar="CLASS",
        help="ordinary, half-turn, quarter-turn, diagonal or bidiagonal",
    )
    parser.add_argument(
        "--fundamental", action="store_true", help="one of each set of rotations and reflections"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--count", action="store_true", help="print one count, not the census")
    mode.add_argument("--list", action="store_true", help="print solutions, one to a line")
    mode.add_argument("--one", action="store_true", help="find one solution")
    parser.add_argument("--limit", type=int, metavar="K", help="with --list: stop after so many")
    parser.add_argument("--seed", type=int, help="with --one: vary the solution")
    add_output_flags(parser)


def run_placements(args: argparse.Namespace, pieces: ModuleType) -> None:
    """Count, list or find placements with `queens` or `rooks`."""
    if not args.list:
        refuse_flags(args, ["limit"], "needs --list")
    if not args.one:
        refuse_flags(args, ["seed"], "needs --one")
    if args.list or args.one:
        refuse_flags(args, JOB_FLAGS, "is for counting, not for --list or --one")
    wanted = {"given": args.given, "symmetry": args.symmetry, "fundamental": args.fundamental}
    if args.one:
        refuse_flags(args, ["fundamental"], "does not go with --one")
        _one(args, pieces)
    elif args.list:
        found = pieces.solutions(args.n, **wanted, limit=args.limit)
        line = list if args.json else _line
        report_each(args, found, line, partial(pieces.scene, given=args.given))
    else:
        job = job_options(args) if "workers" in args else {}
        if args.symmetry is None and not (args.fundamental or args.count):
            _show_census(args, pieces.census(args.n, given=args.given, **job))
        elif args.svg is not None:
            raise InvalidOption("--svg: a single count has no picture; add --list or --one")
        else:
            count = pieces.count(args.n, **wanted, **job)
            report(args, count, {"n": args.n, "count": count})


def refuse_flags(args: argparse.Namespace, names: Iterable[str], complaint: str) -> None:
    """Raise `InvalidOption` if one of these flags was given."""
    for name in names:
        value = getattr(args, name, None)
        if value is not None and value is not False:
            raise InvalidOption(f"--{name} {complaint}")


def _show_census(args: argparse.Namespace, census: "chess.queens.Census") -> None:
    classes = {
        kind.name.lower(): {"fundamental": census[kind], "solutions": census.solutions(kind)}
        for kind in census.classes
    }
    totals = {"total": census.total, "fundamental": census.fundamental}
    report(args, census, {"n": args.n, **totals, "classes": classes}, census.scene)


def _one(args: argparse.Namespace, pieces: ModuleType) -> None:
    solution = pieces.one(args.n, given=args.given, symmetry=args.symmetry, seed=args.seed)
    text, data = _line(solution), {"n": args.n, "solution": solution}
    if args.n <= _LARGEST_PRINTED_BOARD:
        text = f"{pieces.scene(solution)}\n\n{text}"
    if args.json:
        data["symmetry"] = chess.symmetry_class(solution).name.lower()
    report(args, text, data, lambda: pieces.scene(solution, given=args.given))


def _line(solution: tuple[int, ...]) -> str:
    return " ".join(map(str, solution))
