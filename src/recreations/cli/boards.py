"""Pieces and squares on the command line."""

import argparse
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from recreations.cli.output import report
from recreations.core.text import brief, several

Square: TypeAlias = tuple[int, int]

PIECE_HELP = "a name, such as king or camel; or leaps, such as 1,2 or 3,4+0,5"


def pair(text: str) -> Square:
    """Read a square or a leap."""
    try:
        row, column = map(int, re.split(r"\s*,\s*|\s+", text.strip("()[] ")))
    except ValueError:
        raise argparse.ArgumentTypeError(f"a pair is written like 0,3, got {brief(text)}") from None
    return row, column


def clue(text: str) -> tuple[Square, int]:
    """Read a square with the number on it."""
    square, _, number = text.partition("=")
    try:
        return pair(square), int(number)
    except (ValueError, argparse.ArgumentTypeError):
        raise argparse.ArgumentTypeError(f"expected ROW,COL=NUMBER, got {brief(text)}") from None


def piece(text: str) -> str | list[Square]:
    """Read a piece's name or its leaps."""
    return [*map(pair, text.split("+"))] if "," in text else text.lower()


class _Size(argparse.Action):
    def __call__(self, parser: object, args: argparse.Namespace, words: Any, _: Any = None) -> None:
        text = " ".join(words)
        if not (size := re.fullmatch(r"\s*(-?\d{1,99})(?:[\sxX\u00d7,]+(-?\d{1,99}))?\s*", text)):
            raise argparse.ArgumentError(self, f"write it like 8, 5 6 or 5x6, not {brief(text)}")
        args.rows, args.cols = int(size[1]), size[2] and int(size[2])


def add_size(parser: argparse.ArgumentParser) -> None:
    """Add the board's size, which is read into `rows` and `cols`."""
    meaning = "rows and columns, as 5 6 or 5x6; one number for a square"
    parser.add_argument("size", nargs="+", action=_Size, metavar="SIZE", help=meaning)


def add_squares(parser: argparse.ArgumentParser, flag: str, meaning: str) -> None:
    """Add a flag that takes squares, and may be repeated."""
    parser.add_argument(
        flag, type=pair, nargs="+", action="extend", default=[], metavar="ROW,COL", help=meaning
    )


def add_board_arguments(parser: argparse.ArgumentParser, tasks: Mapping[str, str]) -> None:
    """Add a piece and a board, and a flag for each task. The first task is the default."""
    parser.add_argument("piece", type=piece, metavar="PIECE", help=PIECE_HELP)
    add_size(parser)
    group = parser.add_mutually_exclusive_group()
    for task, meaning in tasks.items():
        group.add_argument(f"--{task}", dest="task", action="store_const", const=task, help=meaning)
    parser.set_defaults(task=next(iter(tasks)))
    add_squares(parser, "--holes", "squares to leave out")


def board_of(args: argparse.Namespace) -> dict[str, Any]:
    """Return the keywords that `add_board_arguments` stands for."""
    return {name: vars(args)[name] for name in ("piece", "rows", "cols", "holes")}


def squares_text(squares: Iterable[Square]) -> str:
    """Write squares as they are typed."""
    return " ".join(f"{row},{column}" for row, column in squares)


def show_pieces(args: argparse.Namespace, squares: Any) -> None:
    """Report a placement, which can draw itself."""
    text = f"{squares.scene()}\n\n{several(len(squares), 'piece')}: {squares_text(squares)}"
    report(args, text, {"pieces": len(squares), "squares": squares}, squares.scene)
