"""What the puzzles share in which two colours change places through a single gap."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from random import Random

import attrs

from recreations.core import (
    BudgetExceeded,
    InvalidOption,
    NoConstruction,
    Outcome,
    Position,
    Rules,
    Solution,
    Traits,
    option,
)
from recreations.core.budget import Budget, current, off_the_clock
from recreations.core.text import brief
from recreations.kit.scene import Cell, Grid, status
from recreations.solvers.search import breadth_first

GAP = "."
MAX_PACKED_CELLS = 57  # A bit for each cell and six for the gap make one 63-bit word.

_PLAIN_NODES = 500  # So easy a position does not wait for numpy.


@attrs.frozen
class Hop:
    """A way into the gap from `source`, for the `colours` given by their letters.

    If `enemy` is a cell, the piece on it must be of the other colour.
    """

    text: str
    source: int
    colours: str
    enemy: int | None = None


@attrs.frozen(kw_only=True)
class Interchange(Rules):
    """A position is a string with a letter or the gap for each cell."""

    origin: str | None = option(None, "the first position, as letters and a dot", name="start")

    @property
    @abstractmethod
    def letters(self) -> str:
        """The two colours, as one string."""

    @property
    @abstractmethod
    def first(self) -> str:
        """The usual first position. The goal is this one read backwards."""

    @property
    def reversible(self) -> bool:
        """Whether a move can be taken back."""
        return False

    @abstractmethod
    def hops_into(self, gap: int) -> Iterable[Hop]:
        """List the ways into a cell."""

    @abstractmethod
    def grid(self, cells: list[Cell], caption: str) -> Grid:
        """Lay the cells out."""

    def construction(self) -> Iterator[str]:
        """Yield a solution from the usual first position, without search."""
        raise NoConstruction(f"{self.title} has no construction; use solve")

    def shortcut(self, state: "InterchangeState") -> Solution[str] | None:
        """Solve a position without search, if there is a way."""
        return None

    @cached_property
    def goal(self) -> str:
        return self.first[::-1]

    @cached_property
    def hops(self) -> tuple[tuple[Hop, ...], ...]:
        return tuple(tuple(self.hops_into(gap)) for gap in range(len(self.goal)))

    def validate(self) -> None:
        given = self.origin
        if given is not None and sorted(given) != sorted(self.goal):
            wanted = " and ".join(f"{self.goal.count(letter)} {letter}" for letter in self.letters)
            raise InvalidOption(f"start must have {wanted} and one '{GAP}', got {brief(given)}")

    def start(self) -> "InterchangeState":
        return InterchangeState(self, self.origin or self.first)


@attrs.frozen
class InterchangeState(Position[Interchange, str]):
    cells: str

    player, players = 0, 1

    @property
    def traits(self) -> Traits:
        return _LOOPING if self.rules.reversible else _ENDING

    def _open_hops(self) -> dict[str, Hop]:
        cells = self.cells
        if cells == self.rules.goal:
            return {}
        return {
            hop.text: hop
            for hop in self.rules.hops[cells.index(GAP)]
            if cells[hop.source] in hop.colours
            and (hop.enemy is None or cells[hop.enemy] != cells[hop.source])
        }

    def legal_moves(self) -> tuple[str, ...]:
        return tuple(self._open_hops())

    def apply(self, move: str) -> "InterchangeState":
        hop = self._open_hops().get(move) if isinstance(move, str) else None
        if hop is None:
            raise self.refusal(move)
        cells = self.cells.replace(GAP, self.cells[hop.source])
        return InterchangeState(self.rules, cells[: hop.source] + GAP + cells[hop.source + 1 :])

    def outcome(self) -> Outcome | None:
        if self.cells == self.rules.goal:
            return Outcome.together(True, reason="the sides have changed places")
        return None if self._open_hops() else Outcome.together(False, reason="no piece can move")

    def solver(self) -> Solution[str] | None:
        known = self.rules.shortcut(self)
        if known is not None or len(self.cells) > MAX_PACKED_CELLS:
            return known
        budget = current()
        with suppress(BudgetExceeded), Budget(nodes=_PLAIN_NODES, parent=budget).active():
            return breadth_first(self)
        budget.spend(0)
        with off_the_clock():
            from recreations.games.solitaire.tokens.meeting import Meeting
        before = budget.nodes
        firsts, line = Meeting(self.rules, budget).shortest(self.cells)
        return Solution(
            payoffs=(1 if line else -1,),
            best_moves=firsts,
            distance=len(line) or None,
            method="bidirectional search",
            nodes=budget.nodes - before,
            continuation=partial(iter, line),
        )

    def advise(self, rng: Random) -> str | None:
        """Follow the construction while the game has kept to it."""
        state, budget = InterchangeState(self.rules, self.rules.first), current()
        with suppress(NoConstruction):
            for move in self.rules.construction():
                if state.cells == self.cells:
                    return move
                budget.spend(0)
                state = state.apply(move)
        return None

    def scene(self, player: int | None = None) -> Grid:
        letters = self.rules.letters
        cells = [Cell() if mark == GAP else Cell(mark, letters.index(mark)) for mark in self.cells]
        return self.rules.grid(cells, status(self))


_LOOPING, _ENDING = Traits(loops=True), Traits()
