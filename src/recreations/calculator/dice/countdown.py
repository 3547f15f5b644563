"""654321."""

import re
from collections.abc import Sequence
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import SIGNS, nearly_sure, solved
from recreations.calculator.dice.countdown_moves import BASES, GOAL, TWO_DIGITS, USES, Base, Use
from recreations.calculator.display import LARGEST, attempt, show
from recreations.calculator.scaled import ONE
from recreations.calculator.wording import reworded
from recreations.core import CHANCE, Outcome, Player, Position, Rules, Solution, Traits, option
from recreations.core.budget import current
from recreations.kit import Roll, Staged, Weighted, dice_faces
from recreations.kit.scene import Scene, facts
from recreations.kit.spaces import Either, Fields, Space

Move: TypeAlias = Base | Roll | Use

_PLAN = "a plan that keeps the gap whole"


@attrs.frozen(kw_only=True)
class Countdown(Rules):
    """Bring a running total to exactly 654321, committing to a base before each roll.

    A turn has three steps. Make a base from two two-digit numbers (`25*25`). Roll two dice
    (`4,6`), which may be read as their sum, their product, or a two-digit number either way
    round. Then add or subtract the base times or over that reading (`+*10`, `-/25`). Anything may
    be zero, negative or fractional, and every step is cut to the display. The book rates ten
    turns very good and five excellent; one turn is never enough.

    The complex version has 15 turns, and a base may end with `:sqrt` or `:log`, which leaves it
    alone if it is out of the key's domain. Its clock is not kept.
    """

    title: ClassVar[str] = "654321"

    max_turns: int | None = option(None, "the turns allowed: 100, or 15 if complex", low=1)
    complex: bool = option(False, "fewer turns, and function keys on the base")
    total: int = option(0, "the total to start from", low=-LARGEST, high=LARGEST)

    def validate(self) -> None:
        self.resolve("max_turns", self.max_turns or (15 if self.complex else 100))

    def start(self) -> "CountdownState":
        return CountdownState(self, self.total * ONE, None, None, 0)


@attrs.frozen
class CountdownState(Staged[Move], Position[Countdown, Move]):
    total: int
    base: int | None
    roll: Roll | None
    turns: int

    players: ClassVar[int] = 1
    traits: ClassVar[Traits] = Traits(chance=True)

    @property
    def player(self) -> Player:
        return CHANCE if self.base is not None and self.roll is None else 0

    def draw(self) -> Weighted[Roll]:
        return dice_faces(2)

    def choices(self) -> Sequence[Move]:
        return USES[self.roll] if self.roll else BASES[self.rules.complex]

    def read_move(self, text: str) -> Move:
        """Also read a use by its result, as the book prints it: `25 = 4 (subtract)`."""
        printed = []
        for use in USES[self.roll] if self.roll else ():
            result = show(attempt(self.base or 0, use.operation, use.number * ONE))
            ending = r"\(?subtract\)?" if use.sign == "-" else ""
            printed.append((rf"^{use.number}={re.escape(result)}{ending}$", str(use)))
        return reworded(super().read_move, text, *printed)

    def apply(self, move: Move) -> Self:
        move, rules = self.require(move), self.rules
        if isinstance(move, Base):
            return type(self)(rules, self.total, move.shown, None, self.turns)
        if isinstance(move, Roll):
            return type(self)(rules, self.total, self.base, move, self.turns)
        return type(self)(rules, move.on(self.total, self.base or 0), None, None, self.turns + 1)

    def outcome(self) -> Outcome | None:
        if self.total == GOAL:
            rating = "excellent" if self.turns <= 5 else "very good" if self.turns <= 10 else "done"
            reason = f"{rating}, at turn {self.turns}"
            return Outcome.together(True, score=self.turns, reason=reason)
        if self.turns == self.rules.max_turns:
            return Outcome.together(False, score=self.turns, reason="the turns have run out")
        return None

    def solver(self) -> Solution[Move] | None:
        if self.outcome():
            return None
        if self.base is not None or self.turns + 1 != self.rules.max_turns:
            return self._by_plan() if current().means.tolerance else None
        from recreations.calculator.dice.countdown_tables import last_turn

        chance, best = last_turn(self.total, self.rules.complex)
        return solved(self, (2 * chance - 1,), best, "every base against every roll")

    def _by_plan(self) -> Solution[Move]:
        from recreations.calculator.dice.countdown_plan import planned_base, planned_use, risk

        left = (self.rules.max_turns or 0) - self.turns
        if self.base is None:
            chance, move = risk([(self.total, 1)], left), planned_base(self.total, left)
            return nearly_sure(self, chance, move, _PLAN)
        dice = dice_faces(2)
        odds = {self.roll: 1.0} if self.roll else {r: float(dice.probability(r)) for r in USES}
        uses = {roll: planned_use(self.total, self.base, roll, left - 1) for roll in odds}
        totals = [(uses[roll].on(self.total, self.base), odds[roll]) for roll in odds]
        use = uses[self.roll] if self.roll else None
        return nearly_sure(self, risk(totals, left - 1), use, _PLAN)

    def advise(self, rng: Random) -> Move:
        from recreations.calculator.dice.countdown_tables import choose_base, turns_needed

        if self.base is None or self.roll is None:
            return choose_base((GOAL - self.total) / ONE)
        gaps = [(GOAL - use.on(self.total, self.base)) / ONE for use in USES[self.roll]]
        return USES[self.roll][int(turns_needed(gaps).argmin())]

    def action_space(self) -> Space:
        uses = dict.fromkeys(use for row in USES.values() for use in row)
        keys = ("", "sqrt", "log") if self.rules.complex else ("",)
        return Either(uses, Fields(Base, TWO_DIGITS, SIGNS, TWO_DIGITS, keys))

    def scene(self, player: int | None = None) -> Scene:
        base = None if self.base is None else show(self.base)
        return facts(self, total=show(self.total), base=base, dice=self.roll, turns=self.turns)
