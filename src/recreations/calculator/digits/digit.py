"""Digit."""

from collections.abc import Sequence
from itertools import product
from random import Random
from typing import ClassVar, Self, TypeAlias, TypeVar

import attrs

from recreations.calculator.bases import best_of, solved
from recreations.calculator.numerals import Numerals
from recreations.calculator.wording import reworded
from recreations.core import Outcome, Position, Rules, Solution, Traits, option
from recreations.core.arrays import Ints
from recreations.core.budget import current
from recreations.kit.scene import Scene, facts
from recreations.kit.spaces import Either, Space

Move: TypeAlias = int | str
N = TypeVar("N", int, Ints)

FACTORS = Numerals(3, range(1, 10))
METHODS = ("*", "+")
PLACES = 6
_UNITS: list[int] = [10**place for place in range(PLACES + 1)]


@attrs.frozen(kw_only=True)
class Digit(Rules):
    """Stretch the digits of a product to get the largest digit sum.

    Choose two numbers, each of three different digits from 1 to 9 (`345`, `654`); they may be
    equal. For each of the six places of their product, from the right and zeros included, play
    `*` to multiply its digit by the place's number (1 to 6), or `+` to double it. The results
    are added up at their places, millions are dropped, and the score is the digit sum.

    In the complex version `*` or `+` comes first, and stands for all six places. The score is
    then the digit sum by that method less the digit sum by the other. The book calls a score
    over 50 excellent, but the best there is is 27.
    """

    title: ClassVar[str] = "Digit"

    complex: bool = option(False, "choose one method first, and score the difference")

    def score(self, number: N, methods: Sequence[str]) -> N:
        """Score a product, or an array of them."""
        if not self.complex:
            return _digit_sum(stretch(number, methods))
        star, plus = (_digit_sum(stretch(number, method * PLACES)) for method in METHODS)
        return star - plus if methods[0] == "*" else plus - star

    def start(self) -> "DigitState":
        return DigitState(self, (), "")


def stretch(number: N, methods: Sequence[str]) -> N:
    """Return the number that the methods make of a product, or of each in an array."""
    total = 0 * number
    for place, method in enumerate(methods):
        total += number // _UNITS[place] % 10 * (place + 1 if method == "*" else 2) * _UNITS[place]
    return total % _UNITS[PLACES]


def _digit_sum(number: N) -> N:
    return sum((number // unit % 10 for unit in _UNITS[1:PLACES]), number % 10)


@attrs.frozen
class DigitState(Position[Digit, Move]):
    factors: tuple[int, ...]
    methods: str

    player: ClassVar[int] = 0
    players: ClassVar[int] = 1
    traits: ClassVar[Traits] = Traits(score="high")

    def _moves_left(self) -> int:
        return 2 + (1 if self.rules.complex else PLACES) - len(self.factors) - len(self.methods)

    def legal_moves(self) -> Sequence[Move]:
        if len(self.factors) < 2 and (self.methods or not self.rules.complex):
            return FACTORS
        return METHODS if self._moves_left() else ()

    def read_move(self, text: str) -> Move:
        """Also read a place's sum in full: `* 3` at the third, `+ 2` on a 2, `no play` on a 0."""
        if len(self.factors) < 2 or self.rules.complex:
            return super().read_move(text)
        place = len(self.methods)
        digit = self.factors[0] * self.factors[1] // _UNITS[place] % 10
        times = rf"^\*{place + 1}$" if digit else rf"^(\*{place + 1}|noplay)$"
        return reworded(super().read_move, text, (times, "*"), (rf"^\+{digit}$", "+"))

    def apply(self, move: Move) -> Self:
        move = self.require(move)
        if isinstance(move, str):
            return type(self)(self.rules, self.factors, self.methods + move)
        return type(self)(self.rules, (*self.factors, move), self.methods)

    def outcome(self) -> Outcome | None:
        if self._moves_left():
            return None
        score = self.rules.score(self.factors[0] * self.factors[1], self.methods)
        return Outcome.together(True, score=score, reason=f"a score of {score}")

    def _best_scores(self, products: Ints) -> Ints:
        """Return the best score of each product in an array, over the methods still open."""
        import numpy as np

        distinct, places = np.unique(products.astype(np.int32), return_inverse=True)
        best = np.full(len(distinct), -9 * PLACES)
        for rest in product(METHODS, repeat=self._moves_left() - 2 + len(self.factors)):
            current().spend(len(distinct))
            best = np.maximum(best, self.rules.score(distinct, (*self.methods, *rest)))
        return best[places].reshape(products.shape)

    def solver(self) -> Solution[Move] | None:
        import numpy as np

        moves = self.legal_moves()
        if not moves:
            return None
        first, second = (*(np.array([f]) for f in self.factors), *[FACTORS.array()] * 2)[:2]
        products = np.outer(first, second)
        if moves is METHODS:
            scores = [self.apply(move)._best_scores(products).max() for move in moves]
        else:
            scores = self._best_scores(products).max(axis=0 if self.factors else 1)
        best = best_of(dict(zip(moves, scores, strict=True)))
        score, left = int(max(scores)), self._moves_left()
        return solved(self, (1,), best, "exhaustive search", scores=(score,), distance=left)

    def advise(self, rng: Random) -> Move:
        """Choose the best of a few second factors; the methods are few enough to try all."""
        moves = self.legal_moves()
        if moves is METHODS and self.rules.complex:
            return "+"
        if moves is not METHODS and not self.factors:
            return rng.choice(moves)

        def best_score(move: Move) -> int:
            after = self.apply(move)
            rests = product(METHODS, repeat=after._moves_left())
            number = after.factors[0] * after.factors[1]
            return int(max(self.rules.score(number, (*after.methods, *rest)) for rest in rests))

        return max(rng.sample(moves, min(len(moves), 30)), key=best_score)

    def action_space(self) -> Space:
        return Either(METHODS, FACTORS)

    def scene(self, player: int | None = None) -> Scene:
        number = self.factors[0] * self.factors[1] if len(self.factors) == 2 else None
        methods = self.methods * (PLACES if self.rules.complex else 1)
        return facts(
            self,
            factors=" * ".join(map(str, self.factors)),
            product=number and f"{number:06}",
            methods=methods[::-1].rjust(PLACES, "."),
            result=number and f"{stretch(number, methods):06}",
        )
