"""Pettie, a Greek game of advancing and trapping."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import attrs

from recreations.core import InvalidOption, Outcome, Position, Rules, Traits, option
from recreations.games.board.alignment.layout import alquerque
from recreations.games.board.surround import pettie_rules
from recreations.games.board.surround.bitboards import PASS, Layout
from recreations.games.board.surround.pettie_rules import PASS_CODE, SIDE
from recreations.kit.scene import Graph, status
from recreations.solvers.compiled import CompiledState, Engine

_LAYOUT = Layout(tuple("54321"), tuple("abcde"))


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
        board = alquerque()
        white, black = (
            sum(1 << board.points[name] for name in _LAYOUT.named(men))
            for men in (self.white, self.black)
        )
        return board.graph((white, black), status(self, ("White", "Black")))
