"""What the `queens` and `rooks` commands share."""

import argparse
from types import ModuleType
from typing import Any

from recreations.cli.arguments import add_output_flags
from recreations.cli.output import report
from recreations.core import InvalidOption

_LARGEST_PRINTED_BOARD = 40
_MOST_DRAWN = 24
_DRAWN_ACROSS = 4


def add_placement_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the order, the flags that select solutions, and those that say what to do with them."""
    parser.add_argument("n", type=int, help="the order of the board")
    parser.add_argument(
        "--given",
        type=_square,
        nargs="+",
        action="extend",
        metavar="ROW,COLUMN",
        help="squares that must be taken, counted from 0",
    )
    parser.add_argument(
        "--symmetry", metavar="CLASS", help="ordinary, central, diagonal, quarter or bidiagonal"
    )
    parser.add_argument(
        "--fundamental", action="store_true", help="one of each set of rotations and reflections"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--list", action="store_true", help="print solutions, one to a line")
    mode.add_argument("--one", action="store_true", help="find one solution")
    parser.add_argument("--limit", type=int, metavar="K", help="with --list: stop after so many")
    parser.add_argument("--seed", type=int, help="with --one: vary the solution")
    add_output_flags(parser)


def run_placements(args: argparse.Namespace, pieces: ModuleType, job: dict[str, Any]) -> None:
    """Count, list or find placements with `queens` or `rooks`. A count takes the `job` keywords."""
    if args.limit is not None and not args.list:
        raise InvalidOption("--limit needs --list")
    if args.seed is not None and not args.one:
        raise InvalidOption("--seed needs --one")
    if args.fundamental and args.one:
        raise InvalidOption("--fundamental does not go with --one")
    for name, value in job.items():
        if (args.list or args.one) and value is not None and value is not False:
            name = "scheduler" if name == "executor" else name
            raise InvalidOption(f"--{name} is for counting, not for --list or --one")
    if args.one:
        _one(args, pieces)
    elif args.list:
        _list(args, pieces)
    elif args.symmetry is not None or args.fundamental:
        _count(args, pieces, job)
    else:
        _census(args, pieces, job)


def _census(args: argparse.Namespace, pieces: ModuleType, job: dict[str, Any]) -> None:
    census = pieces.census(args.n, given=args.given, **job)
    data = {
        "n": args.n,
        "total": census.total,
        "fundamental": census.fundamental,
        "classes": {
            kind.name.lower(): {"fundamental": census[kind], "solutions": census.solutions(kind)}
            for kind in census.classes
        },
    }
    report(args, census, data, census.scene)


def _count(args: argparse.Namespace, pieces: ModuleType, job: dict[str, Any]) -> None:
    if args.svg is not None:
        raise InvalidOption("--svg: a single count has no picture; add --list or --one")
    count = pieces.count(args.n, **_selection(args), **job)
    report(args, count, {"n": args.n, "count": count})


def _one(args: argparse.Namespace, pieces: ModuleType) -> None:
    from recreations.chess.symmetry import symmetry_class

    solution = pieces.one(args.n, given=args.given, symmetry=args.symmetry, seed=args.seed)
    text, data = _line(solution), {"n": args.n, "solution": solution}
    if args.n <= _LARGEST_PRINTED_BOARD:
        text = f"{pieces.scene(solution)}\n\n{text}"
    if args.json:
        data["symmetry"] = symmetry_class(solution).name.lower()
    report(args, text, data, lambda: pieces.scene(solution, given=args.given))


def _list(args: argparse.Namespace, pieces: ModuleType) -> None:
    """Print each solution as it comes, since there may be no end of them."""
    from itertools import islice

    from recreations.core.files import as_path, write_atomically
    from recreations.kit.scene import Stack

    solutions = pieces.solutions(args.n, **_selection(args), limit=args.limit)
    if args.svg is not None:
        solutions = list(islice(solutions, _MOST_DRAWN + 1))
        if len(solutions) > _MOST_DRAWN:
            raise InvalidOption(f"--svg draws at most {_MOST_DRAWN} solutions: add --limit")
    for solution in solutions:
        print(list(solution) if args.json else _line(solution))
    if args.svg is not None:
        boards = [pieces.scene(solution, given=args.given) for solution in solutions]
        starts = range(0, len(boards), _DRAWN_ACROSS)
        sheet = Stack([Stack(boards[k : k + _DRAWN_ACROSS], across=True) for k in starts])
        write_atomically(as_path("--svg", args.svg), sheet.svg())


def _selection(args: argparse.Namespace) -> dict[str, Any]:
    return {"given": args.given, "symmetry": args.symmetry, "fundamental": args.fundamental}


def _line(solution: tuple[int, ...]) -> str:
    return " ".join(map(str, solution))


def _square(text: str) -> tuple[int, int]:
    try:
        row, column = map(int, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"a square is written like 0,3, got {text!r}") from None
    return row, column
