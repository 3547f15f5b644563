"""Octal games, such as Kayles and Dawson's: take counters from a heap, and perhaps split it."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar, Self

import attrs

from recreations.core import Outcome, Position, Rules, Solution, option
from recreations.core.checks import whole
from recreations.core.moves import read_int
from recreations.games.takeaway.heaps import heap_table, read_pair
from recreations.kit import Chain, Product
from recreations.kit.scene import Table, status
from recreations.solvers.impartial.codes import SHRINK, SPLIT, WHOLE, read_code

MAX_HEAP = 10**14  # With MAX_HEAPS and 64 digits, this keeps the moves below 2**63.
MAX_HEAPS = 1000


@attrs.frozen
class Cut:
    """Take `count` counters from the heap numbered `heap`, and set `split` more apart."""

    heap: int
    count: int
    split: int = 0

    @classmethod
    def parse(cls, text: str) -> Self | None:
        taking, colon, apart = text.partition(":")
        pair, split = read_pair(taking), read_int(apart) if colon else 0
        return None if pair is None or split is None else cls(*pair, split)

    def __str__(self) -> str:
        return f"{self.heap}-{self.count}" + (f":{self.split}" if self.split else "")


@attrs.frozen(kw_only=True)
class Octal(Rules):
    """Two players take turns to remove counters from a single heap; who cannot move loses.

    The digit in place k of the code says when k counters may be taken. It is the sum of 1 if they
    may be a whole heap, 2 if they may leave one heap, and 4 if what they leave may be split into
    two heaps. A 4 before the point allows a split with nothing taken. The names `kayles` (0.77),
    `dawsons-kayles` (0.07), `dawsons-chess` (0.137) and `officers` (0.6) stand for their codes.

    A move is the heap's number, from 1, then how many to take: `1-2`. A split adds the size of
    the smaller part, which becomes a new last heap: `1-2:3`.

    These games are an addition to the book's.
    """

    title: ClassVar[str] = "Octal games"

    code: str = option("0.77", "the octal code, or a game's name")
    heaps: tuple[int, ...] = option((12,), "the counters in each heap", low=0, limit=MAX_HEAP)

    def validate(self) -> None:
        first, *others = read_code(self.code)
        self.resolve("code", f"{first}.{''.join(map(str, others)) or 0}")
        whole("the number of heaps", len(self.heaps), limit=MAX_HEAPS)

    @cached_property
    def digits(self) -> tuple[int, ...]:
        return read_code(self.code)

    def cuts(self, heap: int) -> Iterator[tuple[int, range]]:
        """Yield each count that may be taken from a heap of this size, with its splits."""
        for count, digit in enumerate(self.digits[: heap + 1]):
            rest = heap - count
            first = 0 if digit & (SHRINK if rest else WHOLE) else 1
            if splits := range(first, rest // 2 + 1 if digit & SPLIT else 1):
                yield count, splits

    def start(self) -> "OctalState":
        return OctalState(self, self.heaps)


@attrs.frozen
class OctalState(Position[Octal, Cut]):
    """The heaps and the mover. An emptied heap keeps its number."""

    heaps: tuple[int, ...]
    player: int = 0

    @cached_property
    def _moves(self) -> Sequence[Cut]:
        return Chain(
            *(
                Product(Cut, (number,), (count,), splits)
                for number, heap in enumerate(self.heaps, 1)
                for count, splits in self.rules.cuts(heap)
            )
        )

    def legal_moves(self) -> Sequence[Cut]:
        return self._moves

    def apply(self, move: Cut) -> "OctalState":
        move = self.require(move)
        heaps = [*self.heaps, move.split] if move.split else list(self.heaps)
        heaps[move.heap - 1] -= move.count + move.split
        return OctalState(self.rules, tuple(heaps), 1 - self.player)

    def outcome(self) -> Outcome | None:
        return None if self._moves else Outcome.win(1 - self.player, reason="made the last move")

    def canonical(self) -> Hashable:
        return tuple(sorted(filter(None, self.heaps))), self.player

    def solver(self) -> Solution[Cut]:
        from recreations.games.takeaway.octal_solver import solve_octal

        return solve_octal(self)

    def scene(self, player: int | None = None) -> Table:
        return heap_table(self.heaps, f"code {self.rules.code}\n{status(self)}")
