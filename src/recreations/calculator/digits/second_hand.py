"""Second Hand."""

import functools
from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar, Self

import attrs

from recreations.calculator.bases import put
from recreations.calculator.wording import reworded
from recreations.core import Exact, Outcome, Position, option
from recreations.core.budget import off_the_clock
from recreations.kit import UNSEEN, Covert, CovertRules, Reveal, Sight, Standings, Weighted, covered
from recreations.kit.scene import Scene, scoreboard

LENGTH = 6
OPENINGS = range(1, 10)
DIGITS = range(10)


@attrs.frozen(kw_only=True)
class SecondHand(CovertRules):
    """Hold the other player's digits down, without seeing them.

    Each player secretly enters a digit from `1` to `9`. Then they take turns to state a digit
    from `0` to `9`, and the other player appends its distance from their own last digit. When
    both have six digits they are shown, and the higher digit sum wins; equal sums draw.

    With a `target` (the book's long game has 350), hands go on with the first speaker
    alternating until, after a whole hand, one total has reached it and is ahead.

    Played open the game is empty: naming the other's last digit always gives them 0.
    """

    title: ClassVar[str] = "Second Hand"

    target: int | None = option(None, "the total that wins a match of several hands", low=1)
    max_hands: int | None = option(100, "the hands after which a match stops", low=1)
    digits: int = option(LENGTH, "the digits that each has when a hand ends", low=2, high=LENGTH)

    def table(self) -> "SecondHandState":
        return SecondHandState(self, (), Standings.level(2))


@attrs.frozen
class DigitSumGame:
    """The solution of Second Hand's contest between one first digit and five statements.

    Attributes:
        value: The expected digit sum.
        openings: How often to enter each first digit, to get at least that.
        statements: How often to state each sequence, to allow at most that.
    """

    value: Exact
    openings: Mapping[int, Exact]
    statements: Mapping[tuple[int, ...], Exact]


def digit_sum_game() -> DigitSumGame:
    """Solve Second Hand's 9 x 100,000 matrix game exactly, adding best replies while any helps.

    >>> from recreations.calculator import digit_sum_game
    >>> digit_sum_game().value
    Fraction(63, 5)
    """
    import numpy as np

    from recreations.solvers.equilibria import matrix_game

    sums = last = np.array(OPENINGS)[:, None]
    for _ in range(LENGTH - 1):
        last = abs(last[:, :, None] - np.array(DIGITS)).reshape(len(OPENINGS), -1)
        sums = sums.repeat(len(DIGITS), axis=1) + last
    columns = [0]
    while True:
        game = matrix_game(sums[:, columns].tolist())
        scale = np.lcm.reduce([share.denominator for share in game.rows])
        allowed = np.array([int(share * scale) for share in game.rows]) @ sums
        if int(allowed.min()) == game.value * int(scale):
            break
        columns.append(int(allowed.argmin()))
    sequences = [tuple(map(int, f"{column:05}")) for column in columns]
    return DigitSumGame(
        game.value,
        {digit: share for digit, share in zip(OPENINGS, game.rows, strict=True) if share},
        {said: share for said, share in zip(sequences, game.columns, strict=True) if share},
    )


_bots_game = functools.cache(digit_sum_game)  # Its own copy, which no caller can alter.


@attrs.frozen
class SecondHandState(Covert[int], Position[SecondHand, int]):
    numbers: tuple[tuple[int, ...], ...]
    standings: Standings

    @property
    def player(self) -> int:
        if len(self.numbers) < 2:
            return len(self.numbers)
        return (self.standings.hands + len(self.numbers[0]) + len(self.numbers[1])) % 2

    def legal_moves(self) -> Sequence[int]:
        if len(self.numbers) == 2:
            return DIGITS
        return () if self.outcome() else OPENINGS

    def read_move(self, text: str) -> int:
        return reworded(super().read_move, text, ("^plays?", ""))

    def apply(self, move: int) -> Self:
        move = self.require(move)
        if len(self.numbers) < 2:
            return type(self)(self.rules, (*self.numbers, (move,)), self.standings)
        other = 1 - self.player
        digits = self.numbers[other]
        numbers = put(self.numbers, other, (*digits, abs(digits[-1] - move)))
        if len(numbers[0]) == len(numbers[1]) == self.rules.digits:
            return type(self)(self.rules, (), self.standings.after(map(sum, numbers)))
        return type(self)(self.rules, numbers, self.standings)

    def outcome(self) -> Outcome | None:
        if self.numbers:
            return None
        hands = self.rules.max_hands if self.rules.target else 1
        return self.standings.outcome(target=self.rules.target, max_hands=hands, play_off=True)

    def settled(self) -> bool:
        return not self.numbers

    def notice(self, move: int, after: Self, seat: int) -> Hashable:
        if not after.numbers:
            return Reveal((move,), "totals {} and {}".format(*after.standings.points))
        return move if len(self.numbers) == 2 or seat == self.player else UNSEEN

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> int:
        if self.rules.open:
            return self.numbers[1 - self.player][-1] if len(self.numbers) == 2 else 9
        with off_the_clock():
            game = _bots_game()
        if len(self.numbers) < 2:
            return Weighted(game.openings).sample(rng)
        made = len(self.numbers[1 - self.player]) - 1
        said = tuple(digit for mover, digit in seen if mover == self.player)[::-1][:made][::-1]
        plans = {plan: share for plan, share in game.statements.items() if plan[:made] == said}
        return Weighted(plans or game.statements).sample(rng)[made]

    def action_space(self) -> Iterable[object]:
        return DIGITS

    def sheet(self, seat: int | None) -> Scene:
        numbers = ["".join(map(str, digits)) for digits in self.numbers]
        return scoreboard(self, number=covered(numbers, seat), total=self.standings.points)
