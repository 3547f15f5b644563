"""The engine of the games in which every cell of a board gets one piece."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any, TypeAlias

import attrs

from recreations.core import (
    IllegalMove,
    InvalidOption,
    NoSolution,
    Outcome,
    Position,
    Rules,
    Solution,
    State,
    option,
)
from recreations.core.budget import current
from recreations.core.text import brief
from recreations.kit import Rectangle
from recreations.kit.scene import Scene, status
from recreations.solvers.cover import ExactCover

Board: TypeAlias = tuple[str, ...]  # Each cell's piece, or "".
Placing: TypeAlias = tuple[int, str]  # A cell and its piece.

_FOUR_BY_FOUR = Rectangle(4, 4)


def placings(board: Board) -> list[Placing]:
    return [(cell, piece) for cell, piece in enumerate(board) if piece]


def put(board: Board, placing: Placing) -> Board:
    cell, piece = placing
    return (*board[:cell], piece, *board[cell + 1 :])


def find(problem: ExactCover[Any], given: list[Placing]) -> tuple[Any, ...]:
    """Return a solution that includes `given`, or nothing."""
    try:
        return problem.one(given=given, seed=0)
    except NoSolution:
        return ()


@attrs.frozen(kw_only=True)
class Filling(Rules):
    """A board, what may be placed on it, and the same as an exact cover."""

    opening: tuple[str, ...] = option((), "moves already made", name="start")

    @property
    def grid(self) -> Rectangle:
        return _FOUR_BY_FOUR

    @abstractmethod
    def allowed(self, board: Board) -> Iterable[Placing]:
        """Return what may be placed next."""

    @abstractmethod
    def build_cover(self) -> ExactCover[Any]:
        """Return the problem. Placings name their options; other options' names are text."""

    @abstractmethod
    def picture(self, board: Board, caption: str) -> Scene:
        """Draw a board."""

    @cached_property
    def cover(self) -> ExactCover[Any]:
        return self.build_cover()

    def text(self, placing: Placing) -> str:
        return f"{placing[1]}@{self.grid.names[placing[0]]}"

    def likeness(self, board: Board, placing: Placing) -> Hashable:
        """Return what placings share if a symmetry of the position takes one to the other."""
        return placing

    def moves(self, board: Board) -> dict[str, Placing]:
        return {self.text(placing): placing for placing in self.allowed(board)}

    def empty(self) -> State[str]:
        return FillingState(self, ("",) * len(self.grid))

    def validate(self) -> None:
        try:
            self.start()
        except IllegalMove as error:
            raise InvalidOption(f"start: {error}") from None

    def start(self) -> State[str]:
        return self.empty().play(*self.opening)


@attrs.frozen
class FillingState(Position[Filling, str]):
    board: Board

    player = 0
    players = 1

    def legal_moves(self) -> tuple[str, ...]:
        return tuple(self.rules.moves(self.board))

    def apply(self, move: str) -> "FillingState":
        moves = self.rules.moves(self.board)
        if not isinstance(move, str) or move not in moves:
            raise self.refusal(move)
        return FillingState(self.rules, put(self.board, moves[move]))

    def outcome(self) -> Outcome | None:
        if all(self.board):
            return Outcome.together(True, reason="the board is full")
        if any(self.rules.allowed(self.board)):
            return None
        return Outcome.together(False, reason="no piece fits")

    def moves_of(self, cover: Iterable[Any]) -> tuple[str, ...]:
        """Return the moves, in the order of the cells, that a cover has yet to make."""
        chosen = sorted(name for name in cover if isinstance(name, tuple))
        return tuple(self.rules.text(placing) for placing in chosen if not self.board[placing[0]])

    def solver(self) -> Solution[str]:
        """Find a completion through each kind of move that no completion so far has used."""
        budget, given, moves = current(), placings(self.board), self.rules.moves(self.board)
        kinds = {placing: self.rules.likeness(self.board, placing) for placing in moves.values()}
        before, covers, wins = budget.nodes, [], dict[Hashable, bool]()
        with budget.active():
            solvable = find(self.rules.cover, given)
            for placing, kind in kinds.items() if solvable else ():
                if kind not in wins:
                    wins[kind] = False
                    if cover := find(self.rules.cover, [*given, placing]):
                        covers.append(cover)
                        wins.update({kinds[name]: True for name in cover if name in kinds})
        best = tuple(move for move, placing in moves.items() if wins.get(kinds[placing]))
        line = self.moves_of(covers[0]) if covers else ()
        return Solution(
            payoffs=(1 if line else -1,),
            best_moves=best,
            distance=len(line) or None,
            method="exact cover",
            nodes=budget.nodes - before,
            continuation=line.__iter__,
        )

    def scene(self, player: int | None = None) -> Scene:
        return self.rules.picture(self.board, status(self))


def _checked(state: State[str]) -> FillingState:
    if not isinstance(state, FillingState):
        raise InvalidOption(f"state must be a placement puzzle for one player, got {brief(state)}")
    return state


def completions(state: State[str], *, limit: int | None = None) -> Iterator[tuple[str, ...]]:
    """Yield each way to fill the board of a placement puzzle, as moves in the order of the cells.

    >>> import recreations as rec
    >>> from recreations.games.solitaire.placement import completions
    >>> ("0213", "0132", "1023", "3120") in completions(rec.new("tetrachrome", size=2))
    True
    """
    state = _checked(state)
    covers = state.rules.cover.solutions(given=placings(state.board), limit=limit)
    return map(state.moves_of, covers)


def count_completions(state: State[str], *, seconds: float | None = None) -> int:
    """Count the full boards that a placement puzzle can reach; `BudgetExceeded` after `seconds`.

    >>> import recreations as rec
    >>> from recreations.games.solitaire.placement import count_completions
    >>> count_completions(rec.new("four-story-towers"))
    384
    """
    state = _checked(state)
    return state.rules.cover.count(given=placings(state.board), seconds=seconds)
