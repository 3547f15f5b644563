"""Final Number."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import solved
from recreations.calculator.dice.two_steps import DISPLAYS, Numbers, Written
from recreations.calculator.display import exact, show
from recreations.calculator.wording import reworded
from recreations.core import CHANCE, Exact, Outcome, Player, Position, Solution, Traits, option
from recreations.core.errors import InvalidOption
from recreations.kit import UNSEEN, Product, Reveal, Sight, Staged, Weighted, Without, dice_sum
from recreations.kit.covert import Covert, CovertRules, covered
from recreations.kit.scene import Scene, scoreboard
from recreations.kit.spaces import Either, Space

Move: TypeAlias = Numbers | int | str

PAIRS = tuple(first + second for first in "-+*/" for second in "*/+-")

_ANY = Product(Numbers, DISPLAYS, DISPLAYS)
_DISTINCT = Without(_ANY, [Numbers(number, number) for number in DISPLAYS])


@attrs.frozen(kw_only=True)
class FinalNumber(CovertRules):
    """Arrive at the same number as your partner, without talking.

    In each round both choose a secret display and a written number that is shown (`24,25`), each
    of two different digits other than 0. Each rolls a die, in the open. Then both secretly pick
    two operations (`+*`), to work out display, written number and die in that order. All is then
    shown, and if the results agree in every digit, both win. The complex version uses the sum of
    two dice.

    As printed it is trivial: equal numbers and `-*` always give 0. `distinct` forbids that.

    The bots' convention: the display equals the written number, or with `distinct` is the next
    number allowed. Of the pairs of operations that bring the results closest, take the first,
    ordering player 0's before player 1's, first operations `- + * /` and second ones `* / + -`.
    """

    title: ClassVar[str] = "Final Number"

    max_rounds: int = option(20, "the rounds after which both lose", low=1)
    distinct: bool = option(False, "the display must differ from the written number")
    complex: bool = option(False, "roll two dice each")

    def conventional(self, written: int) -> Numbers:
        """Return the choice that the convention makes with this written number."""
        return Numbers(DISPLAYS[(DISPLAYS.index(written) + self.distinct) % len(DISPLAYS)], written)

    def table(self) -> "FinalNumberState":
        return FinalNumberState(self, (), (), "", (), 0)


@attrs.frozen
class FinalNumberState(Staged[Move], Covert[Move], Position[FinalNumber, Move]):
    numbers: tuple[Numbers, ...]
    dice: tuple[int, ...]
    pair: str  # Player 0's operations, until player 1 has chosen too.
    results: tuple[int, ...]  # Those of the last round.
    rounds: int

    traits: ClassVar[Traits] = Traits(payoff="common", chance=True)

    @property
    def player(self) -> Player:
        if len(self.numbers) < 2:
            return len(self.numbers)
        return CHANCE if len(self.dice) < 2 else int(bool(self.pair))

    def draw(self) -> Weighted[int]:
        return dice_sum(1 + self.rules.complex)

    def choices(self) -> Sequence[Move]:
        return PAIRS if self.dice else _DISTINCT if self.rules.distinct else _ANY

    def read_move(self, text: str) -> Move:
        """Also read the operations with their numbers: `24 + 25 * 5`."""
        if self.player is CHANCE or not self.dice:
            return super().read_move(text)
        own, die = self.numbers[self.player], self.dice[self.player]
        in_full = rf"^{own.display}(\D){own.written}(\D){die}$", r"\1\2"
        return reworded(super().read_move, text, in_full)

    def apply(self, move: Move) -> Self:
        move, rules = self.require(move), self.rules
        if isinstance(move, Numbers):
            return type(self)(rules, (*self.numbers, move), (), "", self.results, self.rounds)
        if isinstance(move, int):
            return type(self)(
                rules, self.numbers, (*self.dice, move), "", self.results, self.rounds
            )
        if not self.pair:
            return type(self)(rules, self.numbers, self.dice, move, self.results, self.rounds)
        parts = zip(self.numbers, (self.pair, move), self.dice, strict=True)
        results = tuple([numbers.result(pair[0], pair[1], die) for numbers, pair, die in parts])
        return type(self)(rules, (), (), "", results, self.rounds + 1)

    def outcome(self) -> Outcome | None:
        if self.rounds and self.results[0] == self.results[1]:
            return Outcome.together(True, 2, reason=f"both show {show(self.results[0])}")
        if self.rounds == self.rules.max_rounds:
            return Outcome.together(False, 2, reason="the rounds have run out")
        return None

    def closest(self) -> tuple[Exact, tuple[str, ...]]:
        """Return the least gap that this round allows, and each seat's operations for it.

        Raises:
            InvalidOption: If the dice have not been rolled.

        >>> import recreations as rec
        >>> rec.new("final-number", open=True).play("24,24", "35,35", "2", "5").closest()
        (0, ('-*', '-*'))
        """
        if len(self.dice) < 2:
            raise InvalidOption("closest needs both players' dice")
        return _closest(self.numbers, self.dice)

    def settled(self) -> bool:
        return not self.numbers

    def notice(self, move: Move, after: Self, seat: int) -> Hashable:
        if isinstance(move, Numbers):
            return move.seen(seat == self.player)
        if after.rounds > self.rounds:
            return Reveal((*self.numbers, *self.dice, self.pair, move))
        return move if self.player in (seat, CHANCE) else UNSEEN

    def suspects(self, seat: int, ahead: Sequence[Sight], rng: Random) -> Iterable[Move]:
        seen = ahead[0][1]
        if not isinstance(seen, Written):
            return super().suspects(seat, ahead, rng)
        displays = [n for n in DISPLAYS if n != seen.written or not self.rules.distinct]
        return (Numbers(rng.choice(displays), seen.written),)

    def solver(self) -> Solution[Move] | None:
        return None if self.outcome() else self.masked_solver(())

    def masked_solver(self, seen: Sequence[Sight]) -> Solution[Move] | None:
        """The convention wins any round that has not begun."""
        if self.rules.distinct or (self.numbers and self.rounds + 1 == self.rules.max_rounds):
            return None
        method = "a convention: equal numbers, then -*"
        if self.player is CHANCE:
            return solved(self, (1, 1), (), method)
        equal: list[Move] = [Numbers(number, number) for number in DISPLAYS]
        best = (self.masked_advice(seen, Random(0)),) if self.numbers else tuple(equal)
        return solved(self, (1, 1), best, method, unproved_moves=Without(self.choices(), best))

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> Move:
        if not self.dice:
            return self.rules.conventional(DISPLAYS[0])
        me = int(bool(self.pair))
        numbers = [
            each if seat == me or self.rules.open else self.rules.conventional(each.written)
            for seat, each in enumerate(self.numbers)
        ]
        return _closest(numbers, self.dice)[1][me]

    def action_space(self) -> Space:
        return Either(PAIRS, _ANY)

    def sheet(self, seat: int | None) -> Scene:
        return scoreboard(
            self,
            f"rounds played: {self.rounds}",
            display=covered([each.display for each in self.numbers], seat),
            written=[each.written for each in self.numbers],
            dice=self.dice,
            keys=covered(self.pair.split(), seat),
            last=list(map(show, self.results)),
        )


def _closest(numbers: Sequence[Numbers], dice: Sequence[int]) -> tuple[Exact, tuple[str, ...]]:
    first, second = (
        {pair: each.result(pair[0], pair[1], die) for pair in PAIRS}
        for each, die in zip(numbers, dice, strict=True)
    )
    best = min(product(PAIRS, PAIRS), key=lambda pairs: abs(first[pairs[0]] - second[pairs[1]]))
    return exact(abs(first[best[0]] - second[best[1]])), best
