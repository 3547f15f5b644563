"""Find, count or list knight's tours of a board.

A tour is printed as the numbered board. Squares are written ROW,COL, counted from 0.
"""

import argparse

from recreations.cli.arguments import add_job_flags, add_output_flags, job_options
from recreations.cli.output import report
from recreations.cli.placements import JOB_FLAGS, pair, refuse_flags

# The flags that each task has no use for.
_REFUSED = {
    "--count": ("limit", "seed", "svg"),
    "--list": (*JOB_FLAGS, "seed", "svg"),
    "a single tour": ("directed", "fundamental", *JOB_FLAGS, "limit"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rows", type=int)
    parser.add_argument("cols", type=int, nargs="?", help="default: as many as the rows")
    parser.add_argument("--start", type=pair, metavar="ROW,COL", help="the first square")
    parser.add_argument("--end", type=pair, metavar="ROW,COL", help="the last square")
    parser.add_argument("--closed", action="store_true", help="end one move from the start")
    parser.add_argument(
        "--symmetry",
        help="half-turn, quarter-turn, left-right, top-bottom, diagonal or antidiagonal",
    )
    parser.add_argument("--holes", type=pair, nargs="+", default=(), help="squares to leave out")
    parser.add_argument("--leap", type=pair, nargs="+", metavar="A,B", help="in place of 1,2")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--count", action="store_true", help="count the tours")
    mode.add_argument("--list", action="store_true", help="print every tour")
    parser.add_argument("--directed", action="store_true", help="take each tour both ways")
    parser.add_argument("--fundamental", action="store_true", help="ignore turns and reflections")
    parser.add_argument("--limit", type=int, metavar="K", help="with --list: stop after so many")
    parser.add_argument("--seed", type=int, help="vary a single tour")
    add_job_flags(parser)
    add_output_flags(parser)


def run(args: argparse.Namespace) -> None:
    from recreations.chess import knight

    task = "--count" if args.count else "--list" if args.list else "a single tour"
    refuse_flags(args, _REFUSED[task], f"does not go with {task}")
    unit = {"directed": args.directed, "fundamental": args.fundamental}
    wanted = {name: vars(args)[name] for name in ("start", "end", "closed", "symmetry", "holes")}
    wanted.update(rows=args.rows, cols=args.cols, piece=args.leap or "knight")
    if args.count:
        count = knight.count_tours(**wanted, **unit, **job_options(args))
        report(args, count, {"count": count})
    elif args.list:
        for found in knight.tours(**wanted, **unit, limit=args.limit):
            print(found.squares.tolist() if args.json else f"{found}\n")
    else:
        found = knight.tour(**wanted, seed=args.seed)
        report(args, found, {"closed": found.closed, "squares": found.squares}, found.scene)
