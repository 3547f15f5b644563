"""Maze Runner."""

from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import SIGNS, solved
from recreations.calculator.dice.two_steps import DISPLAYS, Numbers, Written
from recreations.calculator.display import attempt, show
from recreations.calculator.scaled import ONE
from recreations.calculator.wording import reworded
from recreations.core import CHANCE, Outcome, Player, Position, Solution, Traits, option
from recreations.kit import UNSEEN, Product, Reveal, Sight, Staged, Standings, Weighted, dice_sum
from recreations.kit.covert import Covert, CovertRules, covered
from recreations.kit.scene import Scene, scoreboard
from recreations.kit.spaces import Either, Space

Move: TypeAlias = Numbers | int | str

NUMBERS = Product(Numbers, DISPLAYS, range(10, 100))


@attrs.frozen(kw_only=True)
class MazeRunner(CovertRules):
    """Two teams each try for the lower total, which counts only if together they are high.

    Players 0 and 1 are the runners, and 2 and 3 the makers. Each step of a round goes in seat
    order: choose a secret display of two different digits other than 0 and a written number from
    10 to 99, which is shown (`24,25`); secretly pick an operation (`+`); roll two dice; secretly
    pick another. A result is display, written number and the dice's sum in that order, and a team
    adds its two. If the teams together make at least 500, the lower scores a point; a tie scores
    nothing. In the complex version they must make from 750 to 2000.

    The book's rules ask for exactly 500, and read the dice as a two-digit number; we follow its
    sample.

    As printed nobody need ever concede, since a team at half the minimum or less is safe; the
    bots keep each partner to a quarter, and get as near it as they can. With `penalty`, falling
    short costs the lower team a point, and that is a contest.
    """

    title: ClassVar[str] = "Maze Runner"

    points: int = option(21, "the points that win", low=1)
    max_rounds: int | None = option(200, "the rounds after which the leader wins", low=1)
    penalty: bool = option(False, "when the total is too low, the higher team scores")
    complex: bool = option(False, "the total must be from 750 to 2000")

    @property
    def minimum(self) -> int:
        return 750 if self.complex else 500

    def gains(self, runners: int, makers: int) -> tuple[int, ...]:
        """Return each seat's points for the teams' scaled totals."""
        joint, lower = runners + makers, (int(runners < makers), int(makers < runners))
        if joint < self.minimum * ONE:
            lower = lower[::-1] if self.penalty else (0, 0)
        elif self.complex and joint > 2000 * ONE:
            lower = (0, 0)
        return lower[0], lower[0], lower[1], lower[1]

    def table(self) -> "MazeRunnerState":
        return MazeRunnerState(self, (), "", (), (), Standings.level(4))


@attrs.frozen
class MazeRunnerState(Staged[Move], Covert[Move], Position[MazeRunner, Move]):
    numbers: tuple[Numbers, ...]
    signs: str  # The four first operations, then the second ones.
    dice: tuple[int, ...]
    results: tuple[int, ...]  # Those of the last round.
    standings: Standings

    players: ClassVar[int] = 4
    traits: ClassVar[Traits] = Traits(sides=(0, 0, 1, 1), chance=True)

    @property
    def seat(self) -> int:
        return (len(self.numbers) + len(self.signs)) % 4

    @property
    def player(self) -> Player:
        return CHANCE if len(self.signs) == 4 and len(self.dice) < 4 else self.seat

    def draw(self) -> Weighted[int]:
        return dice_sum(2)

    def choices(self) -> Sequence[Move]:
        return SIGNS if len(self.numbers) == 4 else NUMBERS

    def read_move(self, text: str) -> Move:
        """Also read an operation with its numbers: `24 + 25`, then `* 5` or `24 + 25 * 5`."""
        if self.player is CHANCE or len(self.numbers) < 4:
            return super().read_move(text)
        own, seat = self.numbers[self.seat], self.seat
        in_full = rf"^{own.display}(\D){own.written}$"
        if self.dice:
            in_full = rf"^(?:{own.display}[{self.signs[seat]}]{own.written})?(\D){self.dice[seat]}$"
        return reworded(super().read_move, text, (in_full, r"\1"))

    def apply(self, move: Move) -> Self:
        move, numbers, signs, dice = self.require(move), self.numbers, self.signs, self.dice
        if isinstance(move, Numbers):
            numbers = (*numbers, move)
        elif isinstance(move, int):
            dice = (*dice, move)
        else:
            signs += move
        if len(signs) < 8:
            return type(self)(self.rules, numbers, signs, dice, self.results, self.standings)
        results = tuple(map(Numbers.result, numbers, signs, signs[4:], dice))
        totals = attempt(results[0], "+", results[1]), attempt(results[2], "+", results[3])
        standings = self.standings.after(self.rules.gains(*totals))
        return type(self)(self.rules, (), "", (), results, standings)

    def outcome(self) -> Outcome | None:
        if self.numbers:
            return None
        return self.standings.outcome(target=self.rules.points, max_hands=self.rules.max_rounds)

    def settled(self) -> bool:
        return not self.numbers

    def notice(self, move: Move, after: Self, seat: int) -> Hashable:
        if isinstance(move, Numbers):
            return move.seen(seat == self.seat)
        if not after.numbers:
            return Reveal((*self.numbers, *self.signs[:4], *self.dice, *self.signs[4:], move))
        return move if isinstance(move, int) or seat == self.seat else UNSEEN

    def suspects(self, seat: int, ahead: Sequence[Sight], rng: Random) -> Iterable[Move]:
        seen = ahead[0][1]
        if isinstance(seen, Written):
            return (Numbers(rng.choice(DISPLAYS), seen.written),)
        return super().suspects(seat, ahead, rng)

    def solver(self) -> Solution[Move] | None:
        return self.masked_solver(())

    def masked_solver(self, seen: Sequence[Sight]) -> Solution[Move] | None:
        """Whatever the numbers, dividing twice is safe, so the score need never change."""
        if self.rules.penalty or len(self.numbers) == 4 or self.rules.max_rounds is None:
            return None
        ours, _, theirs, _ = self.standings.points
        lead = (ours > theirs) - (ours < theirs)
        payoffs, policy = (lead, lead, -lead, -lead), {self.masked_advice(seen, Random(0)): 1}
        return solved(self, payoffs, NUMBERS, "argument: a low team never concedes", policy=policy)

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> Move:
        quarter = self.rules.minimum * ONE // 4
        if len(self.numbers) < 4:  # A sum that most rolls can be added to.
            return Numbers(89, quarter // ONE - 89 - 9)
        mine = self.numbers[self.seat]

        def nearness(first: str, second: str, dice: int) -> int:
            result = mine.result(first, second, dice)
            return result if result <= quarter else -result - 10**4 * ONE

        if self.dice:
            first, dice = self.signs[self.seat], self.dice[self.seat]
            return max(SIGNS, key=lambda second: nearness(first, second, dice))
        return max(SIGNS, key=lambda first: max(nearness(first, second, 2) for second in SIGNS))

    def action_space(self) -> Space:
        return Either(SIGNS, NUMBERS)

    def sheet(self, seat: int | None) -> Scene:
        return scoreboard(
            self,
            display=covered([each.display for each in self.numbers], seat),
            written=[each.written for each in self.numbers],
            first=covered(self.signs[:4], seat),
            dice=self.dice,
            second=covered(self.signs[4:], seat),
            last=list(map(show, self.results)),
            points=self.standings.points,
        )
