"""Nim: normal, misère, and with a subtraction set."""

import sys
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, Self

import attrs

from recreations.core import InvalidOption, Outcome, Position, Rules, Solution, option
from recreations.core.moves import describe
from recreations.games.takeaway.heaps import heap_table, read_pair
from recreations.kit import Rows
from recreations.kit.scene import Table, status

MAX_HEAP = 10**18
MAX_TAKE = 10**4


@attrs.frozen
class Take:
    """Take `count` counters from the heap numbered `heap`, counting from 1.

    A count of 0 only chooses the heap; see `NimState.chosen`.
    """

    heap: int
    count: int

    @classmethod
    def parse(cls, text: str) -> Self | None:
        return cls(*pair) if (pair := read_pair(text)) else None

    def __str__(self) -> str:
        return f"{self.heap}-{self.count}"


@attrs.frozen(kw_only=True)
class Nim(Rules):
    """Two players take turns to remove one or more counters from a single heap. Whoever takes
    the last counter wins or, under `misere`, loses.

    A move is the heap's number, from 1, then how many to take: `1-2` takes two from the first.

    The book plays with three heaps; any number of them, `misere` and `takes` are additions. With
    `takes`, the game ends as soon as no take fits any heap. While there are 2^63 moves or more, a
    turn has two steps: `3-0` chooses the third heap, and then the same player takes from it.
    """

    title: ClassVar[str] = "Nim"

    heaps: tuple[int, ...] = option((3, 4, 5), "the counters in each heap", low=0, limit=MAX_HEAP)
    misere: bool = option(False, "the last move loses")
    takes: tuple[int, ...] | None = option(
        None, "the only numbers that may be taken", low=1, limit=MAX_TAKE
    )

    def validate(self) -> None:
        if self.takes is not None:
            if not self.takes:
                raise InvalidOption("takes must hold a number, or be None to allow any")
            self.resolve("takes", tuple(sorted(set(self.takes))))

    def counts(self, heap: int) -> Sequence[int]:
        """Return the numbers that may be taken from a heap of this size."""
        if self.takes is None:
            return range(1, heap + 1)
        return self.takes[: bisect_right(self.takes, heap)]

    def start(self) -> "NimState":
        return NimState(self, self.heaps)


@attrs.frozen
class NimState(Position[Nim, Take]):
    """The heaps and the mover. `chosen` is the heap picked in the first half of a split turn."""

    heaps: tuple[int, ...]
    player: int = 0
    chosen: int | None = None

    @property
    def splits(self) -> bool:
        """Whether there are too many moves for a sequence to count, so that a heap comes first."""
        return self.chosen is None and self.rules.takes is None and sum(self.heaps) > sys.maxsize

    @cached_property
    def _moves(self) -> Sequence[Take]:
        if self.chosen is not None:
            return Rows(Take, [self.rules.counts(self.heaps[self.chosen - 1])], first=self.chosen)
        if self.splits:
            return Rows(Take, [(0,) if heap else () for heap in self.heaps], first=1)
        return Rows(Take, list(map(self.rules.counts, self.heaps)), first=1)

    def legal_moves(self) -> Sequence[Take]:
        return self._moves

    def apply(self, move: Take) -> "NimState":
        move = self.require(move)
        if move.count == 0:
            return NimState(self.rules, self.heaps, self.player, move.heap)
        heaps = list(self.heaps)
        heaps[move.heap - 1] -= move.count
        return NimState(self.rules, tuple(heaps), 1 - self.player)

    def outcome(self) -> Outcome | None:
        if self.rules.counts(max(self.heaps, default=0)):
            return None
        last = "made the last move" if any(self.heaps) else "took the last counter"
        if self.rules.misere:
            return Outcome.win(self.player, reason=f"the opponent {last}")
        return Outcome.win(1 - self.player, reason=last)

    def canonical(self) -> tuple[object, ...]:
        chosen = self.chosen and self.heaps[self.chosen - 1]
        return tuple(sorted(self.heaps)), self.player, chosen

    def solver(self) -> Solution[Take] | None:
        from recreations.games.takeaway.nim_solver import solve_nim

        return solve_nim(self)

    def scene(self, player: int | None = None) -> Table:
        rules, notes = self.rules, []
        if rules.takes is not None:
            notes.append(f"may take: {describe(rules.takes)}")
        if rules.misere:
            notes.append("the last move loses")
        if self.chosen is not None:
            notes.append(f"heap {self.chosen} is chosen")
        return heap_table(self.heaps, "\n".join([*notes, status(self)]))
