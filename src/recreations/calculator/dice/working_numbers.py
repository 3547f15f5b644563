"""Working Numbers."""

import functools
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, chain, combinations, islice
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import Seated, best_of, less, put, solved
from recreations.calculator.display import attempt, exact, show
from recreations.calculator.scaled import ONE, divide
from recreations.calculator.wording import reworded
from recreations.core import CHANCE, Outcome, Player, Rules, Solution, Traits, option
from recreations.core.budget import current
from recreations.kit import Roll, Staged, Weighted, dice_faces
from recreations.kit.scene import Scene, scoreboard

Move: TypeAlias = Roll | str

ROLLS = 6**4
_BATCH = 64


@attrs.frozen(kw_only=True)
class WorkingNumbers(Rules):
    """Make the most of four dice, ten times over.

    In turn, roll four dice (`1,3,4,6`) and score either their `product`, or the `sum` of two
    two-digit numbers made of them, with the two highest as tens. Either may be written out
    (`43+61`), and a smaller sum must be (`34+16`). The highest total wins, and ties share. Taking
    the largest is always best, so this is a drill and then pure luck.

    The complex version cannot be played as printed, since it speaks of a die's 7 and leaves most
    rolls no move. Here it forces one: with a 6, `divide` (the three highest dice, descending,
    over 6); otherwise `sum` if all are even, `product` if all are odd, or else `pass` for 0.
    """

    title: ClassVar[str] = "Working Numbers"

    players: int = option(4, "how many play", low=2, limit=20)
    turns: int = option(10, "each player's turns", low=1, limit=1000)
    complex: bool = option(False, "the dice dictate their use")
    any_sum: bool = option(True, "allow the smaller sums too")

    def start(self) -> "WorkingNumbersState":
        return WorkingNumbersState(self, (0,) * self.players, None, 0)


@functools.cache
def uses(roll: Roll, dictated: bool = False) -> Mapping[Move, int]:
    """Return the moves that a roll allows, with their scaled scores."""
    a, b, c, d = roll.faces
    added, multiplied = (10 * (c + d) + a + b) * ONE, a * b * c * d * ONE
    if not dictated:
        return {"sum": added, "product": multiplied}
    if d == 6:
        return {"divide": divide((100 * d + 10 * c + b) * ONE, 6 * ONE)}
    odd = sum(face % 2 for face in roll.faces)
    return {"sum": added} if odd == 0 else {"product": multiplied} if odd == 4 else {"pass": 0}


def _sum_move(roll: Roll, tens: Sequence[int]) -> str:
    """Return the move that adds two numbers with these tens, whichever has which unit."""
    (a, b), (c, d) = sorted(tens), less(roll.faces, *tens)
    return "sum" if a >= d else f"{b}{d}+{a}{c}"


@functools.cache
def _every_use(roll: Roll) -> Mapping[Move, int]:
    """Return `uses`, and then the smaller sums."""
    sums: dict[Move, int] = {
        _sum_move(roll, tens): (9 * sum(tens) + roll.total) * ONE
        for tens in combinations(roll.faces, 2)
    }
    return {**uses(roll), **sums}


@functools.lru_cache(maxsize=32)
def greedy_totals(turns: int) -> list[int]:
    """Count, for each total, the rolls of this many turns that give it to the greedy player."""
    dice, counts = dice_faces(4), Counter[int]()
    for roll in dice.moves:
        counts[max(uses(roll).values()) // ONE] += int(dice.probability(roll) * ROLLS)
    # One long integer holds the whole polynomial, a coefficient every `width` bytes.
    width, packed = (ROLLS**turns).bit_length() // 8 + 1, 1
    for _ in range(turns):
        before, packed = packed, 0
        for score, count in counts.items():
            current().spend(0)
            packed += count * before << 8 * width * score
    data = packed.to_bytes(width * (max(counts) * turns + 1), "little")
    return [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]


def _dot(*rows: Sequence[int]) -> int:
    """Add up the products of the columns. With long numbers that is slow, so it minds the time."""
    products, total = map(math.prod, zip(*rows, strict=True)), 0
    for _ in range(0, len(rows[0]), _BATCH):
        current().spend(0)
        total += sum(islice(products, _BATCH))
    return total


@attrs.frozen
class WorkingNumbersState(Staged[Move], Seated[WorkingNumbers, Move]):
    totals: tuple[int, ...]
    roll: Roll | None
    turns: int  # Those already taken, by all.

    traits: ClassVar[Traits] = Traits(payoff="general", chance=True, score="high")

    @property
    def player(self) -> Player:
        return CHANCE if self.roll is None else self.turns % self.rules.players

    def draw(self) -> Weighted[Roll]:
        return dice_faces(4)

    def _uses(self) -> Mapping[Move, int]:
        if self.roll is None:
            return {}
        is_free = self.rules.any_sum and not self.rules.complex
        return _every_use(self.roll) if is_free else uses(self.roll, self.rules.complex)

    def choices(self) -> Sequence[Move]:
        return tuple(self._uses())

    def read_move(self, text: str) -> Move:
        """Also read a sum or a product that is written out, in any order."""
        digits = [int(digit) for digit in re.findall("[1-6]", text)]
        if self.roll is None or tuple(sorted(digits)) != self.roll.faces:
            return super().read_move(text)
        added = r"^\d\d\+\d\d$", _sum_move(self.roll, digits[::2])
        return reworded(super().read_move, text, added, (r"^\d(\*\d){3}$", "product"))

    def apply(self, move: Move) -> Self:
        move = self.require(move)
        if isinstance(move, Roll):
            return type(self)(self.rules, self.totals, move, self.turns)
        seat = self.turns % self.players
        totals = put(self.totals, seat, attempt(self.totals[seat], "+", self._uses()[move]))
        return type(self)(self.rules, totals, None, self.turns + 1)

    def outcome(self) -> Outcome | None:
        if self.turns < self.rules.turns * self.rules.players:
            return None
        return Outcome.by_score(list(map(exact, self.totals)), reason="the highest total")

    def solver(self) -> Solution[Move] | None:
        """Value greedy play exactly, from the distribution of each seat's final total."""
        if self.rules.complex or self.rules.turns > 30 or self.outcome():
            return None
        current().spend(ROLLS * self.rules.turns)
        best, seats = best_of(self._uses()), range(self.players)
        state = self.apply(best[0]) if best else self
        lefts = [self.rules.turns - len(range(seat, state.turns, self.players)) for seat in seats]
        finals = [[0] * (state.totals[s] // ONE) + greedy_totals(lefts[s]) for s in seats]
        size = max(map(len, finals))
        finals = [final + [0] * (size - len(final)) for final in finals]
        at_most, all_tied = [list(accumulate(final)) for final in finals], _dot(*finals)
        leading = [_dot(finals[s], *at_most[:s], *at_most[s + 1 :]) for s in seats]
        payoffs = tuple(Fraction(2 * ways - all_tied, ROLLS ** sum(lefts)) - 1 for ways in leading)
        scores = tuple(Fraction(_dot(range(size), finals[s]), ROLLS ** lefts[s]) for s in seats)
        return solved(self, payoffs, best, "greedy play, by convolution", scores=scores)

    @property
    def advice_is_best(self) -> bool:
        return not self.rules.complex

    def advise(self, rng: Random) -> Move:
        return best_of(self._uses())[0]

    def action_space(self) -> Iterable[object]:
        if self.rules.complex:
            return ["sum", "product", "divide", "pass"]
        sums = map(_every_use if self.rules.any_sum else uses, dice_faces(4).moves)
        return [*dict.fromkeys(chain.from_iterable(sums))]

    def scene(self, player: int | None = None) -> Scene:
        note = f"turn {min(self.turns // self.players + 1, self.rules.turns)} of {self.rules.turns}"
        if self.roll:
            scores = uses(self.roll, self.rules.complex)
            offers = " or ".join(f"{use} {show(score)}" for use, score in scores.items())
            note += f"\nrolled {self.roll}: {offers}"
        return scoreboard(self, note, total=list(map(show, self.totals)))
