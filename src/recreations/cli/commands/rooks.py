"""Count, list or find the ways to place N rooks so that no two attack.

With N alone, print the census by symmetry class; with --count, --symmetry or --fundamental, one
count. A solution is printed as each row's column, counted from 0.
"""

import argparse

from recreations.cli.placements import add_placement_arguments, run_placements


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_placement_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from recreations.chess import rooks

    run_placements(args, rooks)
