"""Covert Operation."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.digits.blind import BlindRules, run, steer
from recreations.calculator.digits.conventions import astray, by_convention, sure_win
from recreations.calculator.display import exact, readout
from recreations.calculator.entries import Entry
from recreations.calculator.scaled import ERROR, ONE
from recreations.core import Exact, Outcome, Position, Solution, Traits, option
from recreations.core.checks import whole
from recreations.kit import UNSEEN, Chain, Covert, Reveal, Sight
from recreations.kit.scene import Scene, facts
from recreations.kit.spaces import Either, Space

Move: TypeAlias = Entry | str


@attrs.frozen(kw_only=True)
class CovertOperation(BlindRules):
    """Reach a two-digit goal together on a covered display, neither seeing the other's entries.

    In turn, add or subtract any number (`+20`). Once both have entered, the mover may `look`
    instead; that stands for the book's agreement to look, and there is only one attempt. Both win
    if the display is the goal. An overflow is found at the look, and loses.

    The complex version has all four operations and a five-digit goal. With `any_number=False`
    the numbers are whole, from 1 to 99, or to 99999 if complex.

    The bots' convention, which always wins: player 1 plays `+1` (the first entry of that menu) and
    never looks. Player 0 supplies the rest, and looks when that should have made the goal.
    """

    title: ClassVar[str] = "Covert Operation"

    opening: int = option(5, "the digit shown at first", low=0, high=9, name="start")
    goal: int | None = option(None, "the number to reach: 50, or 12345 if complex")
    max_moves: int = option(20, "the entries after which the players must look", low=2, limit=1000)
    complex: bool = option(False, "all four operations, and five digits")

    def usual(self) -> tuple[str, Sequence[Exact]]:
        return ("+-*/", range(1, 100_000)) if self.complex else ("+-", range(1, 100))

    def validate(self) -> None:
        super().validate()
        if self.goal is None:
            self.resolve("goal", 12345 if self.complex else 50)
        whole("goal", self.goal, *((10_000, 99_999) if self.complex else (10, 99)))

    @property
    def aim(self) -> int:
        """The goal, scaled."""
        return (self.goal or 0) * ONE

    def table(self) -> "CovertOperationState":
        return CovertOperationState(self, (), False)


def _adding(gap: int) -> Entry:
    return Entry("-" if gap < 0 else "+", exact(abs(gap)))


@attrs.frozen
class CovertOperationState(Covert[Move], Position[CovertOperation, Move]):
    entries: tuple[Entry, ...]
    looked: bool

    traits: ClassVar[Traits] = Traits(payoff="common", bounds=(-1, 1))

    @property
    def player(self) -> int:
        return len(self.entries) % 2

    @property
    def shown(self) -> int:
        return run(self.rules.opening * ONE, self.entries)

    def legal_moves(self) -> Sequence[Move]:
        if self.looked:
            return ()
        allowed = self.rules.entries
        return Chain[Move](allowed, ("look",)) if self.entries[1:] else allowed

    def apply(self, move: Move) -> Self:
        move = self.require(move)
        if isinstance(move, str):
            return type(self)(self.rules, self.entries, True)
        entries = (*self.entries, move)
        return type(self)(self.rules, entries, len(entries) == self.rules.max_moves)

    def outcome(self) -> Outcome | None:
        if not self.looked:
            return None
        shown = self.shown
        return Outcome.together(shown == self.rules.aim, 2, reason=f"{readout(shown)} shows")

    def notice(self, move: Move, after: Self, seat: int) -> Hashable:
        if after.looked:
            return Reveal((move,), " ".join(map(str, after.entries)))
        return move if seat == self.player else UNSEEN

    def masked_solver(self, seen: Sequence[Sight]) -> Solution[Move] | None:
        """Prove a win if the partner, whose entries are unseen, has done his share."""
        start, rules = self.rules.table(), self.rules
        if found := by_convention(start, self, seen, shortest=3):  # Two entries and a look.
            return found
        move = self._amends() if self.player else self._the_rest()
        if move is not None and move in rules.entries:
            return sure_win(self, move)
        if len(self.entries) < 2 or len(rules.entries) == 1:
            return None
        raise astray("the result depends on entries that were made unseen")

    def _the_rest(self) -> Entry | None:
        """Return what player 0 must still add, which may be more than the bots' short menu has."""
        rules, filler = self.rules, self.rules.menu[0]
        assumed = [filler if turn % 2 else entry for turn, entry in enumerate(self.entries)]
        shown = run(rules.opening * ONE, assumed)
        then = [filler] * (len(self.entries) + 1 < rules.max_moves)
        entry = _adding(rules.aim - run(shown, then))
        return entry if run(shown, [entry, *then]) == rules.aim else None

    def _amends(self) -> Entry | None:
        """Return what makes up player 1's share, trusting that player 0 has supplied the rest."""
        rules, filler, own = self.rules, self.rules.menu[0], self.entries[1::2]
        if rules.entries is rules.menu or rules.menu.operations[:2] != ("+", "-"):
            return None  # Player 0 may have been unable to.
        if len(rules.menu.operations) > 2 and set(own) != {filler}:
            return None  # Player 0 may have multiplied the slip.
        undone = Entry("-", filler.number)
        shown = run(rules.aim, [each for entry in own for each in (entry, undone)])
        return None if shown == ERROR else _adding(rules.aim - undone.on(shown))

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> Move:
        rules, filler = self.rules, self.rules.menu[0]
        if self.player == 1:
            return filler
        assumed = [filler if turn % 2 else entry for turn, entry in enumerate(self.entries)]
        shown = self.shown if rules.open else run(rules.opening * ONE, assumed)
        if self.entries and shown == rules.aim:
            return "look"
        last = len(self.entries) + 1 == rules.max_moves
        return steer(rules.menu, shown, rules.aim, () if last else (filler,))

    def action_space(self) -> Space:
        return Either(self.rules.entries.space, ["look"])

    def sheet(self, seat: int | None) -> Scene:
        entries = [str(e) if seat in (None, n % 2) else "?" for n, e in enumerate(self.entries)]
        display = readout(self.shown) if seat is None else "covered"
        rules = self.rules
        return facts(
            self, start=rules.opening, goal=rules.goal, entries=" ".join(entries), display=display
        )
