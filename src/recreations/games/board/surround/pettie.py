"""Pettie, a Greek game of advancing and trapping."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import attrs

from recreations.core import InvalidOption, Outcome, Position, Rules, Traits, option
from recreations.games.board.surround import pettie_rules
from recreations.games.board.surround.bitboards import PASS, Layout
from recreations.games.board.surround.pettie_rules import CROSSINGS, PASS_CODE, SIDE, STRIDE
from recreations.kit.scene import Edge, Graph, Node, status
from recreations.solvers.compiled import CompiledState, Engine

_LAYOUT = Layout(tuple("54321"), tuple("abcde"))
_EDGES = tuple(
    Edge(name, _LAYOUT.names[bit + step])
    for bit, name in _LAYOUT.names.items()
    for step in (1, STRIDE, STRIDE - 1, STRIDE + 1)
    if bit + step in _LAYOUT.names and (step in (1, STRIDE) or CROSSINGS >> bit & 1)
)


@attrs.frozen(kw_only=True)
class Pettie(Rules):
    """White and Black, in that order, each start with five men on their own edge of a board of 25
    points. A move takes a man along a line to an empty point on the next rank ahead: `a1-b2`. Each
    enemy man that then stands directly between it and another of the mover's men, on one straight
    line of the board, is removed. Stepping between two enemies is safe.

    A player who cannot move plays `pass`. When neither can, the one with more men wins.

    This is a reconstruction. The book's figure is lost, so we use the alquerque board, where
    diagonals run through a1 and every second point. The book also says neither what surrounding
    means nor how the game ends.
    """

    title: ClassVar[str] = "Pettie"

    board: str = option(
        "XXXXX/...../...../...../OOOOO", "the position: rows of X (black), O and dots, joined by /"
    )
    first: int = option(0, "who moves first: 0 is White", low=0, high=1)

    def validate(self) -> None:
        if any(men.bit_count() > SIDE for men in _LAYOUT.read(self.board)):
            raise InvalidOption(f"board may hold {SIDE} men of each colour at most")

    def start(self) -> "PettieState":
        black, white = _LAYOUT.read(self.board)
        return PettieState(self, white, black, self.first)


@attrs.frozen
class PettieState(CompiledState[str], Position[Pettie, str]):
    """The men, as masks, and the mover. White is player 0."""

    white: int
    black: int
    player: int

    traits = Traits(score="high")
    engine = Engine.of(pettie_rules, margin=True, max_moves=3 * SIDE)

    def packed(self) -> tuple[int, int, int]:
        return self.white, self.black, self.player

    def decode(self, code: int) -> str:
        if code == PASS_CODE:
            return PASS
        return f"{_LAYOUT.names[code // 32]}-{_LAYOUT.names[code % 32]}"

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {self.decode(code): code for code in self.engine.list_moves(self.packed())}

    def legal_moves(self) -> Sequence[str]:
        return sorted(self._codes)

    def apply(self, move: str) -> "PettieState":
        code = self._codes[self.require(move)]
        return PettieState(self.rules, *pettie_rules.play(self.packed(), code))

    def outcome(self) -> Outcome | None:
        if self._codes:
            return None
        white, black = self.white.bit_count(), self.black.bit_count()
        return Outcome.by_score((white, black), reason=f"{white} white men to {black} black")

    def scene(self, player: int | None = None) -> Graph:
        cells = _LAYOUT.cells(self.black, self.white)
        nodes = [
            Node(file + rank, x, y, owner=cells[y][x].owner)
            for y, rank in enumerate(_LAYOUT.rows)
            for x, file in enumerate(_LAYOUT.columns)
        ]
        return Graph(nodes, _EDGES, caption=status(self, ("White", "Black")))
