"""Choosing the command, and turning errors into one line and an exit status."""

import argparse
import importlib
import io
import json
import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import ExitStack

from recreations.cli import commands
from recreations.cli.arguments import Parser, check_files
from recreations.core import InvalidOption, RecreationsError, errors

FAILED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status.

    >>> main(["solve", "nim", "--heaps", "1", "2"])
    heap 1 ...
    0
    """
    argv = sys.argv[1:] if argv is None else argv
    sys.set_int_max_str_digits(0)  # Counts are printed whole.
    if isinstance(sys.stdout, io.TextIOWrapper):  # Users' names may not fit the locale.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args, extra = _parser(argv).parse_known_args(argv)
        if extra and "game_flags" not in args:
            raise InvalidOption(f"unrecognized arguments: {' '.join(extra)}")
        args.game_flags = extra
        if getattr(args, "animate", False) and args.svg is None:
            raise InvalidOption("--animate needs --svg FILE")
        check_files(args)
        with ExitStack() as args.resources:
            status = args.run(args) or 0
        sys.stdout.flush()
    except RecreationsError as error:
        return _failed(error, argv)
    except KeyboardInterrupt:
        print("recreations: interrupted", file=sys.stderr)
        return INTERRUPTED
    except OSError as error:  # Output to a closed pipe or a full disk, for one.
        _flush_or_discard()
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        return _failed(error, argv)
    return int(status)


def _failed(error: Exception, argv: Sequence[str]) -> int:
    """Say why in one line. A script is also told whether there is no answer, or none yet."""
    message = " ".join(str(error).splitlines())
    kind = next(k for k in type(error).__mro__ if k.__module__ == errors.__name__ or k is OSError)
    data = {"error": kind.__name__, "message": message}
    print(json.dumps(data) if "--json" in argv else f"recreations: {message}", file=sys.stderr)
    return FAILED


def _flush_or_discard() -> None:
    """Leave no output that cannot be written: Python flushes again at exit, and would complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # Slow to import, so only when asked.

        print(parser.prog, version("recreations"))
        parser.exit()


def _parser(argv: Sequence[str] = ()) -> argparse.ArgumentParser:
    """Build the parser. If a command is named, that one alone is imported."""
    # The shell runs the program with this variable set when Tab is pressed.
    completing = "_ARGCOMPLETE" in os.environ
    words = os.environ.get("COMP_LINE", "").split(" ")[1:-1] if completing else argv
    names = [found.name for found in pkgutil.iter_modules(commands.__path__)]
    parser = Parser(prog="recreations", description="Mathematical games and puzzles, solved.")
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in [word for word in words[:1] if word in names] or names:
        command = importlib.import_module(f"{commands.__name__}.{name}")
        summary = (command.__doc__ or "").partition("\n")[0]
        subparser = choices.add_parser(name, help=summary, description=command.__doc__)
        subparser.set_defaults(run=command.run)
        command.add_arguments(subparser)
    if completing:
        from recreations.cli.completing import complete

        complete(parser, choices.choices)
    return parser
