"""Show a game's rules and options."""

import argparse
import textwrap

from recreations.cli.arguments import add_output_flags
from recreations.cli.game_flags import as_words, flag_name
from recreations.cli.output import report
from recreations.core.options import to_json
from recreations.core.rules import OptionInfo
from recreations.kit.scene import Table
from recreations.registry import game_info

_WIDEST_DEFAULT = 28
# `play` or `solve` keeps these flags for itself. It hands `--seed` on.
_TAKEN = {
    "help",
    "json",
    "level",
    "moves",
    "nodes",
    "option",
    "resume",
    "save",
    "seats",
    "seconds",
    "svg",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("slug", help="the game; `recreations list` shows them all")
    add_output_flags(parser, svg=False)


def run(args: argparse.Namespace) -> None:
    game = game_info(args.slug)
    rows = [
        (_as_typed(option), textwrap.shorten(as_words(option.default), _WIDEST_DEFAULT), option.doc)
        for option in game.options
    ]
    parts = [game.title, game.rules, *([Table(rows, ("option", "default", ""))] if rows else [])]
    data = {
        "slug": game.slug,
        "title": game.title,
        "family": game.family,
        "players": game.players,
        "rules": game.rules,
        "options": {o.name: {"default": to_json(o.default), "doc": o.doc} for o in game.options},
    }
    report(args, "\n\n".join(map(str, parts)), data)


def _as_typed(option: OptionInfo) -> str:
    return f"--option {option.name}=" if option.name in _TAKEN else flag_name(option)
