"""1000."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import DUEL, SIGNS, duel, solved
from recreations.calculator.display import LARGEST, attempt, show
from recreations.calculator.scaled import ONE
from recreations.calculator.wording import VERBS, reworded
from recreations.core import Outcome, Position, Solution, Traits, option
from recreations.kit import UNSEEN, Covert, CovertRules, Reveal, Sight, Without, covered
from recreations.kit.scene import Scene, scoreboard
from recreations.kit.spaces import Either, Space

Move: TypeAlias = int | str

GOAL = 1000 * ONE
_OPENINGS = (999, 1000, 1001)  # With a written 1, these are aimed at +, at * and /, and at -.
_DEFENCES: tuple[Move, ...] = ("+", "-", "/")
_FEW_GAMES = 10**5  # With no more lines of play, the linear program finds a policy too.


@attrs.frozen(kw_only=True)
class Thousand(CovertRules):
    """Reach 1000 by an operation that your opponent chooses.

    Each player secretly enters a whole number (`500`). In each round both secretly write another
    (`2`), and then both at once name the operation (`+`) that the other must apply to display
    and written number. Only the operations are ever made public. Showing 1000 after a round
    wins; if both do, or the rounds run out, it is a draw. Results keep their sign and decimals,
    and merely starting on 1000 wins nothing.

    By symmetry the game is even. In the first round each player can hit with chance 1/3, and no
    more. The complex version allows only numbers from 10 to 99, and is a forced draw, since
    naming `/` every time keeps the other below 1000; the plain game is the contest.
    """

    title: ClassVar[str] = "1000"

    max_number: int = option(LARGEST, "the largest number to enter or write", low=1, high=LARGEST)
    max_rounds: int | None = option(50, "the rounds after which the game is drawn", low=1)
    complex: bool = option(False, "two-digit numbers only")

    @property
    def numbers(self) -> range:
        return range(10, 100) if self.complex else range(1, self.max_number + 1)

    def table(self) -> "ThousandState":
        return ThousandState(self, (), (), "", 0)


@attrs.frozen
class ThousandState(Covert[Move], Position[Thousand, Move]):
    shown: tuple[int, ...]
    written: tuple[int, ...]
    named: str  # Player 0's operation, until player 1 has chosen too.
    rounds: int

    traits: ClassVar[Traits] = DUEL

    @property
    def player(self) -> int:
        return (len(self.shown) + len(self.written) + len(self.named)) % 2

    def legal_moves(self) -> Sequence[Move]:
        return SIGNS if len(self.written) == 2 else () if self.outcome() else self.rules.numbers

    def read_move(self, text: str) -> Move:
        return reworded(super().read_move, text, *VERBS)

    def apply(self, move: Move) -> Self:
        move, rules, shown, written = self.require(move), self.rules, self.shown, self.written
        if isinstance(move, int):
            if len(shown) < 2:
                return type(self)(rules, (*shown, move * ONE), (), "", 0)
            return type(self)(rules, shown, (*written, move * ONE), "", self.rounds)
        if not self.named:
            return type(self)(rules, shown, written, move, self.rounds)
        shown = attempt(shown[0], move, written[0]), attempt(shown[1], self.named, written[1])
        return type(self)(rules, shown, (), "", self.rounds + 1)

    def outcome(self) -> Outcome | None:
        if self.rounds and GOAL in self.shown:
            if self.shown[0] == self.shown[1]:
                return Outcome.draw(reason="both show 1000")
            return Outcome.win(self.shown.index(GOAL), reason="1000 exactly")
        if self.rounds == self.rules.max_rounds:
            return Outcome.draw(reason="the rounds have run out")
        return None

    def notice(self, move: Move, after: Self, seat: int) -> Hashable:
        if after.rounds == self.rounds:
            return move if seat == self.player else UNSEEN
        ending = " and ".join(map(show, after.shown)) if after.outcome() else None
        return Reveal((self.named, move), ending)

    def masked_solver(self, seen: Sequence[Sight]) -> Solution[Move] | None:
        """Solve the choice of a first number. The seats are alike, so neither can expect more."""
        if len(self.shown) == 2:
            return self._only_round()
        if self.rules.complex:
            return solved(self, (0, 0), self.rules.numbers, "symmetry: division shuts both out")
        if self.rules.max_rounds is None:
            return None
        if self.rules.max_rounds > 1 or _OPENINGS[-1] not in self.rules.numbers:
            count, rounds = len(self.rules.numbers), min(self.rules.max_rounds, 8)
            if count**2 * (len(SIGNS) * count) ** (2 * rounds) <= _FEW_GAMES:
                return None
            return solved(self, (0, 0), (), "symmetry", unproved_moves=self.rules.numbers)
        policy = dict.fromkeys(_OPENINGS, Fraction(1, 3))
        others, method = Without(self.rules.numbers, _OPENINGS), "matrix game of three aims"
        return solved(self, (0, 0), _OPENINGS, method, policy=policy, unproved_moves=others)

    def _only_round(self) -> Solution[Move] | None:
        """Solve the rest of a game of one round, in which the opponent hits with chance 1/3.

        No numbers hit by two of `+ - /`, so each names one of those at random.
        """
        rules, me = self.rules, self.player
        if rules.max_rounds != 1 or _OPENINGS[-1] not in rules.numbers:
            return None
        shown, policy = self.shown[me], dict.fromkeys(_DEFENCES, Fraction(1, 3))
        written = self.written[me] if len(self.written) == 2 else abs(GOAL - shown) or ONE
        hits = any(attempt(shown, str(sign), written) == GOAL for sign in _DEFENCES)
        if len(self.written) < 2:
            policy = {written // ONE: Fraction(1)}
        payoffs, best = duel(me, 0 if hits else Fraction(-1, 3)), tuple(policy)
        others, method = Without(self.legal_moves(), best), "matrix game of three aims"
        return solved(self, payoffs, best, method, policy=policy, unproved_moves=others)

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> Move:
        me, numbers = self.player, self.rules.numbers
        if len(self.shown) < 2:
            return rng.choice([n for n in _OPENINGS if n in numbers] or [min(50, numbers[-1])])
        if len(self.written) == 2:
            if self.rules.open:
                theirs = self.shown[1 - me], self.written[1 - me]
                return next((s for s in "/*+-" if attempt(theirs[0], s, theirs[1]) != GOAL), "/")
            # Division spoils a number for good, so it is the best of the last two.
            return "/" if self.rules.complex or self.rounds else rng.choice("+-/")
        shown = self.shown[me]
        if not self.rounds and shown // ONE in _OPENINGS:
            return 1
        tries = (abs(GOAL - shown) // ONE, GOAL // (shown or 1), shown // GOAL, 1)
        usable = [n for n in tries if n in numbers]
        hits = [n for n in usable for sign in SIGNS if attempt(shown, sign, n * ONE) == GOAL]
        return rng.choice(hits) if hits else numbers[0]

    def action_space(self) -> Space:
        return Either(SIGNS, self.rules.numbers)

    def sheet(self, seat: int | None) -> Scene:
        return scoreboard(
            self,
            f"rounds played: {self.rounds}",
            display=covered(list(map(show, self.shown)), seat),
            written=covered(list(map(show, self.written)), seat),
            names=covered(self.named, seat),
        )
