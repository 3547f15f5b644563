"""Answering the shell's Tab key, through argcomplete."""

import argparse
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import get_args

from recreations.cli.game_flags import add_option_flags
from recreations.core.rules import options_of
from recreations.puzzles.making import KINDS
from recreations.registry import rules_class, slugs


def complete(
    parser: argparse.ArgumentParser, commands: Mapping[str, argparse.ArgumentParser]
) -> None:
    """Print the words that fit, and exit. A user's own game is never imported for this."""
    import argcomplete
    from argcomplete.completers import ChoicesCompleter, FilesCompleter

    words = os.environ.get("COMP_LINE", "").split()
    slug = next((word for word in words if word in slugs()), None)
    for command in commands.values():
        for action in command._actions:
            if action.metavar == "GAME":
                action.completer = ChoicesCompleter(slugs())  # type: ignore[attr-defined]
            elif action.metavar == "KIND":
                action.completer = ChoicesCompleter(KINDS)  # type: ignore[attr-defined]
            elif action.metavar == "PIECE":
                from recreations.chess import PIECES

                action.completer = ChoicesCompleter(PIECES)  # type: ignore[attr-defined]
            elif action.metavar == "WHO":
                action.completer = ChoicesCompleter(["human", "bot"])  # type: ignore[attr-defined]
            elif "--kind" in action.option_strings and "magic" in words:
                from recreations.magic.classifying import Kind

                action.completer = ChoicesCompleter(get_args(Kind))  # type: ignore[attr-defined]
            elif action.metavar == "FILE" or action.dest == "file":
                action.completer = FilesCompleter()  # type: ignore[attr-defined]
        if slug and command.get_default("option") is not None:
            for option in options_of(rules_class(slug)):
                with suppress(argparse.ArgumentError):  # The command has such a flag itself.
                    add_option_flags(command, [option], with_choices=True)
    argcomplete.autocomplete(
        parser, always_complete_options=False, default_completer=ChoicesCompleter([])
    )
