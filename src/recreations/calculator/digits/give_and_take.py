"""Give and Take."""

import functools
from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import ClassVar, Self, cast

import attrs

from recreations.calculator.bases import DUEL
from recreations.calculator.numerals import Numerals
from recreations.calculator.wording import reworded
from recreations.core import Outcome, Position, Traits, option
from recreations.core.arrays import Ints
from recreations.kit import UNSEEN, Covert, CovertRules, Reveal, Sight, covered
from recreations.kit.scene import Scene, scoreboard
from recreations.kit.spaces import Either, Space

OPENINGS = {digits: Numerals(digits, range(10)) for digits in range(2, 7)}
DIGITS = range(1, 10)

_SAMPLED = 200


@attrs.frozen(kw_only=True)
class GiveAndTake(CovertRules):
    """Ask for the other player's digits until your number passes 999999.

    Each player secretly enters six different digits, the first not 0 (`765432`). Then they take
    turns to ask for a digit from `1` to `9`. If the other number holds it, what it is worth in
    that place moves across, and the amount is announced. Of a repeated digit the lowest place is
    always given. Numbers that add up to less than a million are a draw at once, since the sum
    never changes; so is running out of turns.
    """

    title: ClassVar[str] = "Give and Take"

    max_turns: int | None = option(200, "the asks after which the game is drawn", low=1)
    digits: int = option(6, "the digits in each number; one more wins", low=2, high=6)

    @functools.cached_property
    def goal(self) -> int:
        return int(10**self.digits)

    @functools.cached_property
    def openings(self) -> Numerals:
        return OPENINGS[self.digits]

    def table(self) -> "GiveAndTakeState":
        return GiveAndTakeState(self, (), 0, self.max_turns)


def holding(number: int, digit: int) -> int:
    """Return what the lowest place that holds `digit` is worth, or 0 if none does."""
    place = 1
    while number:
        if number % 10 == digit:
            return digit * place
        number, place = number // 10, place * 10
    return 0


@attrs.frozen
class GiveAndTakeState(Covert[int], Position[GiveAndTake, int]):
    numbers: tuple[int, ...]
    player: int
    turns_left: int | None

    traits: ClassVar[Traits] = attrs.evolve(DUEL, loops=True)

    def legal_moves(self) -> Sequence[int]:
        if len(self.numbers) < 2:
            return self.rules.openings
        return () if self.outcome() else DIGITS

    def read_move(self, text: str) -> int:
        return reworded(super().read_move, text, (r"^giveme(?:your)?(\d)(?:\W?s)?$", r"\1"))

    def apply(self, move: int) -> Self:
        move, left = self.require(move), self.turns_left
        if len(self.numbers) < 2:
            return type(self)(self.rules, (*self.numbers, move), 1 - self.player, left)
        gain = holding(self.numbers[1 - self.player], move) * (-1 if self.player else 1)
        numbers = (self.numbers[0] + gain, self.numbers[1] - gain)
        return type(self)(self.rules, numbers, 1 - self.player, left and left - 1)

    def outcome(self) -> Outcome | None:
        if len(self.numbers) < 2:
            return None
        goal = self.rules.goal
        if self.numbers[1 - self.player] >= goal:
            return Outcome.win(1 - self.player, scores=self.numbers, reason=f"over {goal - 1}")
        if sum(self.numbers) < goal:
            return Outcome.draw(scores=self.numbers, reason="the numbers are too small")
        if self.turns_left == 0:
            return Outcome.draw(scores=self.numbers, reason="the turns have run out")
        return None

    def key(self) -> Hashable:
        return self.numbers, self.player

    def timeless(self) -> Self:
        return type(self)(self.rules, self.numbers, self.player, None)

    def moves_left(self) -> int | None:
        return None if self.turns_left is None else self.turns_left + 2 - len(self.numbers)

    def notice(self, move: int, after: Self, seat: int) -> Hashable:
        if after.outcome():
            return Reveal((move,), f"ends at {after.numbers[0]} to {after.numbers[1]}")
        if len(self.numbers) < 2:
            return move if seat == self.player else UNSEEN
        return Reveal((move,), abs(after.numbers[0] - self.numbers[0]))

    def suspects(self, seat: int, ahead: Sequence[Sight], rng: Random) -> Iterable[int]:
        own = [*self.numbers, *(seen for _, seen in ahead[:2] if isinstance(seen, int))]
        if not own:
            return (rng.choice(self.rules.openings),)
        openings, _ = _fitting(self.rules.digits, own[0], _asks(seat, ahead))
        return (int(openings[rng.randrange(len(openings))]),)

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> int:
        goal, every = self.rules.goal, self.rules.openings
        if len(self.numbers) < 2:  # Large enough to win by one big digit, and hard to guess.
            return every[rng.randrange(len(every) * 4 // 9, len(every) * 7 // 9)]
        theirs = [self.numbers[1 - self.player]]
        if not self.rules.open:
            own = next(number for _, number in seen if isinstance(number, int))
            openings, shift = _fitting(self.rules.digits, own, _asks(self.player, seen))
            places = rng.sample(range(len(openings)), min(len(openings), _SAMPLED))
            theirs = (openings[places] + shift).tolist()
        needed = goal - self.numbers[self.player]

        def promise(digit: int) -> int:
            amounts = (holding(number, digit) for number in theirs)
            return sum(goal if amount >= needed else amount for amount in amounts)

        return max(DIGITS, key=promise)

    def estimate(self) -> Sequence[float] | None:
        if len(self.numbers) < 2:
            return None
        lead = (self.numbers[0] - self.numbers[1]) / (2 * self.rules.goal)
        return lead, -lead

    def action_space(self) -> Space:
        return Either(DIGITS, range(self.rules.goal // 10, self.rules.goal))

    def sheet(self, seat: int | None) -> Scene:
        return scoreboard(self, number=covered(self.numbers, seat))


def _asks(seat: int, seen: Sequence[Sight]) -> tuple[tuple[bool, int, int], ...]:
    """Return each ask in a log as (whether `seat` made it, the digit, the amount)."""
    return tuple(
        (mover == seat, cast(int, noticed.moves[0]), noticed.news)
        for mover, noticed in seen
        if isinstance(noticed, Reveal) and isinstance(noticed.news, int)
    )


@functools.lru_cache(maxsize=4)  # A bot redeals one view many times.
def _fitting(digits: int, own: int, asks: tuple[tuple[bool, int, int], ...]) -> tuple[Ints, int]:
    """Return the other's possible openings, and what has been added to it since."""
    openings, shift, goal = OPENINGS[digits].array(), 0, 10**digits
    openings = openings[openings >= goal - own]
    for mine, digit, amount in asks:
        if mine:
            # The place that was given holds the digit, and no lower place does.
            last = amount // digit or goal
            if amount:
                openings = openings[(openings + shift) // last % 10 == digit]
            for place in (10**k for k in range(digits) if 10**k < last):
                openings = openings[(openings + shift) // place % 10 != digit]
        shift += -amount if mine else amount
        openings = openings[: openings.searchsorted(goal - shift)]
    return openings, shift
