"""Build, complete, list or count the magic squares of an order."""

import argparse
from typing import TYPE_CHECKING

from recreations import magic
from recreations.cli.arguments import add_job_flags, add_output_flags, job_options
from recreations.cli.boards import clue
from recreations.cli.output import report, report_each
from recreations.cli.placements import JOB_FLAGS, refuse_flags

if TYPE_CHECKING:
    from recreations.core.arrays import Ints

# The flags that each task has no use for.
_REFUSED = {
    "--count": ("method", "seed", "limit", "svg", "path", "seconds"),
    "--list": ("method", "seconds", *JOB_FLAGS),
    "--random": ("method", "limit", "fundamental", *JOB_FLAGS),
    "--given, --numbers or --constant": ("method", "limit", "fundamental", *JOB_FLAGS),
    "building one square": ("limit", "seconds", "fundamental", *JOB_FLAGS),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("n", type=int, metavar="N", help="the order")
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--count", action="store_true", help="count the squares")
    task.add_argument("--list", action="store_true", help="list the squares")
    task.add_argument("--random", action="store_true", help="draw one, each with the same chance")
    parser.add_argument(
        "--kind",
        type=str.lower,
        default="magic",
        help="semimagic, magic, panmagic, associative, bordered, concentric, most-perfect, "
        "bimagic or trimagic; or several, with commas",
    )
    parser.add_argument(
        "--method", type=str.lower, help="a construction, such as loubere, bachet or composite"
    )
    parser.add_argument(
        "--given",
        type=clue,
        nargs="+",
        action="extend",
        metavar="ROW,COL=NUMBER",
        help="fix cells, counting from 0",
    )
    parser.add_argument("--numbers", type=int, nargs="+", help="use these instead of 1 to N²")
    parser.add_argument("--constant", type=int, help="the sum of each line")
    parser.add_argument("--seconds", type=float, help="give up a search after this long")
    parser.add_argument("--fundamental", action="store_true", help="ignore turns and reflections")
    parser.add_argument("--limit", type=int, metavar="K", help="list at most this many")
    parser.add_argument("--seed", type=int, help="vary the result")
    parser.add_argument("--path", action="store_true", help="join the numbers in order, in the SVG")
    add_job_flags(parser)
    add_output_flags(parser)


def run(args: argparse.Namespace) -> None:
    searched = args.given or args.numbers or args.constant is not None
    task = "--given, --numbers or --constant" if searched else "building one square"
    task = next((f"--{name}" for name in ("count", "list", "random") if vars(args)[name]), task)
    refuse_flags(args, _REFUSED[task], f"does not go with {task}")
    wanted = {name: vars(args)[name] for name in ("given", "numbers", "constant")}
    wanted["kind"] = kind = args.kind.replace(",", " ").split() if "," in args.kind else args.kind
    if args.count:
        total = magic.count(args.n, fundamental=args.fundamental, **wanted, **job_options(args))
        report(args, total, {"n": args.n, "kind": args.kind, "count": total})
    elif args.list:
        wanted.update(fundamental=args.fundamental, limit=args.limit, seed=args.seed)
        report_each(
            args,
            magic.squares(args.n, **wanted),
            lambda square: square.tolist() if args.json else f"{_text(square)}\n",
            lambda square: magic.scene(square, path=args.path),
        )
    elif args.random or searched:
        search = magic.sample if args.random else magic.complete
        _show(args, search(args.n, seed=args.seed, seconds=args.seconds, **wanted))
    else:
        _show(args, magic.square(args.n, kind=kind, method=args.method, seed=args.seed))


def _show(args: argparse.Namespace, square: "Ints") -> None:
    found = magic.classify(square)
    data = {"n": args.n, "constant": found.constant, "kinds": found.kinds, "square": square}
    text = "" if args.json else _text(square)
    report(args, text, data, lambda: magic.scene(square, path=args.path))


def _text(square: "Ints") -> str:
    line = " ".join([f"{{:{len(str(square.max()))}}}"] * len(square))
    return "\n".join(line.format(*row.tolist()) for row in square)
