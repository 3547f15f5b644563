"""What the calculator games have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

import attrs

from recreations.calculator.scaled import OPERATIONS
from recreations.core import CHANCE, Rules, Solution, State, option
from recreations.core.solution import Value
from recreations.kit import Drawing, Masked, Secretive, Sight
from recreations.kit.scene import Scene, Stack, Table, status

M = TypeVar("M")
T = TypeVar("T")

SIGNS = tuple(OPERATIONS)

_SIGHTS_SHOWN = 12


@attrs.frozen(kw_only=True)
class CovertRules(Rules):
    """The rules of a game with secrets, which can also be played face up."""

    open: bool = option(False, "make every choice public as it is made")

    @abstractmethod
    def table(self) -> Secretive[Any]:
        """Return the first position, face up."""

    def start(self) -> State[Any]:
        return self.table() if self.open else Masked.begin(self.table())


class Covert(Secretive[M]):
    """A mixin for the face-up state of such a game: one picture and one bot serve both forms."""

    __slots__ = ()

    @abstractmethod
    def sheet(self, seat: int | None) -> Scene:
        """Draw what `seat` knows, or everything if it is None."""

    def scene(self, player: int | None = None) -> Scene:
        return self.sheet(None)

    def scene_for(self, seat: int, seen: Sequence[Sight]) -> Scene:
        rows = [
            ("chance" if mover is CHANCE else f"player {mover}", noticed)
            for mover, noticed in seen[-_SIGHTS_SHOWN:]
        ]
        sheet = self.sheet(None if self.outcome() else seat)
        return Stack([Table(rows, header=("lately", "seen")), sheet]) if rows else sheet

    def settled(self) -> bool:
        return self.outcome() is not None  # The last notice shows everything.

    def advise(self, rng: Random) -> M | None:
        return None if self.player is CHANCE else self.counsel((), rng)


class Staged(Drawing[M]):
    """A mixin for a game in which chance and the players take turns."""

    __slots__ = ()

    @abstractmethod
    def choices(self) -> Sequence[M]:
        """Return the mover's moves. Called only while the game goes on, and never for chance."""

    def legal_moves(self) -> Sequence[M]:
        if self.outcome() is not None:
            return ()
        return self.draw().moves if self.player is CHANCE else self.choices()


def put(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    """Return the tuple with one item replaced."""
    return (*items[:place], item, *items[place + 1 :])


def less(items: tuple[T, ...], *gone: T) -> tuple[T, ...]:
    """Return the tuple without one of each of `gone`."""
    kept = list(items)
    for item in gone:
        kept.remove(item)
    return tuple(kept)


def covered(items: Sequence[object], seat: int | None) -> list[object]:
    """Hide every seat's item from `seat` but its own; None sees them all."""
    return [item if seat in (None, owner) else "?" for owner, item in enumerate(items)]


def scoreboard(state: State[Any], note: str = "", **columns: Sequence[object]) -> Table:
    """Draw a row for each seat and a column for each keyword; a short column is left blank."""
    rows = [
        (f"player {seat}", *(c[seat] if seat < len(c) else "" for c in columns.values()))
        for seat in range(state.players)
    ]
    mover = state.player
    marked = () if mover is CHANCE or state.outcome() else (mover,)
    return Table(rows, ("", *columns), marked=marked, caption=f"{note}\n{status(state)}".strip())


def facts(state: State[Any], **values: object) -> Table:
    """Draw a row for each keyword, leaving out those that are None."""
    rows = [(name.replace("_", " "), value) for name, value in values.items() if value is not None]
    return Table(rows, caption=status(state))


def solved(
    state: State[M], payoffs: tuple[Value, ...], best: Sequence[M], method: str, **details: Any
) -> Solution[M]:
    """Return a game's own `Solution` of `state`."""
    mover = 0 if state.player is CHANCE else state.player
    return Solution(payoffs=payoffs, player=mover, best_moves=best, method=method, **details)


def duel(seat: int, value: Value) -> tuple[Value, Value]:
    """Return the two seats' payoffs, given one seat's."""
    return (value, -value) if seat == 0 else (-value, value)


def best_of(values: dict[M, Any]) -> tuple[M, ...]:
    """Return the moves of the highest value, in order."""
    top = max(values.values())
    return tuple(move for move, value in values.items() if value == top)
