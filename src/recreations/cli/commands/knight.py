"""Find, count or list knight's tours of a board.

A tour is printed as the numbered board. Squares are written ROW,COL, counted from 0.
"""

import argparse

from recreations.cli.arguments import add_animate_flag, add_job_flags, add_output_flags, job_options
from recreations.cli.boards import PIECE_HELP, add_size, add_squares, clue, pair, piece
from recreations.cli.output import report, report_each
from recreations.cli.placements import JOB_FLAGS, refuse_flags

_FOR_MANY = ("directed", "fundamental", *JOB_FLAGS, "limit")
# The flags that each task has no use for.
_REFUSED = {
    "--count": ("limit", "seed", "svg", "seconds", "exact"),
    "--list": (*JOB_FLAGS, "seed", "animate", "seconds", "exact"),
    "--random": (*_FOR_MANY, "symmetry", "given", "semimagic"),
    "a single tour": (*_FOR_MANY, "exact"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_size(parser)
    parser.add_argument("--start", type=pair, metavar="ROW,COL", help="the first square")
    parser.add_argument("--end", type=pair, metavar="ROW,COL", help="the last square")
    parser.add_argument("--closed", action="store_true", help="end one move from the start")
    parser.add_argument(
        "--symmetry",
        type=str.lower,
        help="half-turn, quarter-turn, left-right, top-bottom, diagonal or antidiagonal",
    )
    parser.add_argument(
        "--given",
        type=clue,
        nargs="+",
        action="extend",
        metavar="ROW,COL=STEP",
        help="visit these squares at these steps, from 1",
    )
    parser.add_argument("--semimagic", action="store_true", help="rows and columns have one sum")
    add_squares(parser, "--holes", "squares to leave out")
    mover = parser.add_mutually_exclusive_group()
    mover.add_argument("--piece", type=piece, metavar="PIECE", help=PIECE_HELP)
    mover.add_argument("--leap", type=pair, nargs="+", metavar="A,B", help="in place of 1,2")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--count", action="store_true", help="count the tours")
    mode.add_argument("--list", action="store_true", help="print every tour")
    mode.add_argument("--random", action="store_true", help="draw one, each with the same chance")
    parser.add_argument("--exact", action="store_true", help="with --random: use no Markov chain")
    parser.add_argument("--directed", action="store_true", help="take each tour both ways")
    parser.add_argument("--fundamental", action="store_true", help="ignore turns and reflections")
    parser.add_argument("--limit", type=int, metavar="K", help="with --list: stop after so many")
    parser.add_argument("--seed", type=int, help="vary a single tour")
    parser.add_argument("--seconds", type=float, help="give up on a single tour after this long")
    add_job_flags(parser)
    add_output_flags(parser)
    add_animate_flag(parser, "the tour")


def run(args: argparse.Namespace) -> None:
    from recreations.chess import knight
    from recreations.pictures import animate

    tasks = (f"--{name}" for name in ("count", "list", "random") if vars(args)[name])
    task = next(tasks, "a single tour")
    refuse_flags(args, _REFUSED[task], f"does not go with {task}")
    unit = {"directed": args.directed, "fundamental": args.fundamental}
    wanted = {name: vars(args)[name] for name in ("start", "end", "closed", "holes")}
    wanted.update(rows=args.rows, cols=args.cols, piece=args.leap or args.piece or "knight")
    if not args.random:
        wanted.update(symmetry=args.symmetry, given=args.given, semimagic=args.semimagic)
    if args.count:
        count = knight.count_tours(**wanted, **unit, **job_options(args))
        report(args, count, {"count": count})
    elif args.list:
        report_each(
            args,
            knight.tours(**wanted, **unit, limit=args.limit),
            lambda tour: tour.squares.tolist() if args.json else f"{tour}\n",
            lambda tour: tour.scene(),
        )
    else:
        wanted.update(seed=args.seed, seconds=args.seconds)
        found = knight.sample(**wanted, exact=args.exact) if args.random else knight.tour(**wanted)
        data = {"closed": found.closed, "squares": found.squares}
        report(args, found, data, lambda: animate(found) if args.animate else found.scene())
