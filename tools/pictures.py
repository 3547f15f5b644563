"""The pictures of the gallery and the README."""

from typing import Any

import recreations as rec
from recreations import magic
from recreations.calculator.mazes import random_maze
from recreations.chess import knight, queens
from recreations.kit.scene import Stack
from recreations.registry import slugs
from tools import ROOT, samples

GALLERY = ROOT / "docs" / "gallery"
_DEEPEST = 30  # Moves; random play soon makes a position that nobody would recognise.


def _under_way(record: rec.Record) -> rec.State[Any]:
    states = list(record.states())
    turns = [state for state in states if state.player is not rec.CHANCE and not state.outcome()]
    return turns[min(len(turns) // 2, _DEEPEST)] if turns else states[-1]


def _overview() -> Stack:
    maze = random_maze(4, seed=2)
    scenes = [
        queens.scene(queens.one(6)),
        knight.tour(6, 6, closed=True).scene(),
        magic.scene(magic.square(6)),
        maze.scene(maze.solve()),
    ]
    return Stack(scenes, across=True)


def write() -> None:
    """Draw each game from its stored record, and the README's picture."""
    for slug in slugs():
        (GALLERY / f"{slug}.svg").write_text(rec.svg(_under_way(samples.load(slug))), "utf-8")
    (GALLERY.parent / "overview.svg").write_text(_overview().svg(), "utf-8")
