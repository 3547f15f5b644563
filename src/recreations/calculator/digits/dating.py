"""The Dating Game."""

import functools
from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import solved
from recreations.calculator.digits.conventions import astray
from recreations.calculator.display import LARGEST
from recreations.calculator.orders import Order, Orders, every_order
from recreations.calculator.wording import reworded
from recreations.core import CHANCE, Outcome, Player, Position, Solution, Traits, option
from recreations.core.budget import current
from recreations.core.checks import whole
from recreations.core.outcome import simplest
from recreations.kit import UNSEEN, Chain, Reveal, Sight, Staged, Uniform, Without
from recreations.kit.covert import Covert, CovertRules, covered
from recreations.kit.scene import Scene, scoreboard
from recreations.kit.spaces import Either, Space

Move: TypeAlias = int | Order

AMOUNTS, ANY_AMOUNT = range(1, 100_000), range(1, LARGEST + 1)
TAKE, GIVE, SUB, SHRINK, GROW = "take {}", "give {}", "sub {}", "shrink {}", "grow {}"
SCALING = SHRINK, GROW
_SPOKEN = (
    ("^giveme", "take"),
    ("^(i.?ll|iwill)?giveyou", "give"),
    ("^(ithinkweareclose|let.?slook)$", "look"),
)
LOOK = Order("look")


@functools.cache
def _orders(forms: tuple[str, ...], amounts: range) -> Sequence[Order]:
    return Chain[Order](*(Orders(form, _axis(form, amounts)) for form in forms), (LOOK,))


def _axis(form: str, amounts: range) -> range:
    return amounts[1:] if form in SCALING else amounts


@attrs.frozen(kw_only=True)
class DatingGame(CovertRules):
    """Two partners with secret five-digit numbers try to make them equal.

    In turn, `take 500` from the partner's number or `give 500` to it, or `look`, which ends the
    game. Equal numbers win, and the score is the gap. Numbers may go negative, and an overflow
    loses. The sum never changes, so half of all games cannot be won.

    The complex version has four digits. Its moves are `sub N` (only the partner subtracts),
    `give N`, `shrink N` (the partner divides and the mover multiplies), `grow N` (the reverse)
    and `look`. Decimals are dropped, and one move in three must shrink or grow.

    The bots' convention: player 0 gives everything. Player 1 gives half of the sum back, or in the
    complex version plays `grow 99999`, which leaves both with 0. Then player 0 looks.
    In the plain version `solve` follows it from any position. To give five digits' worth, other
    than in reply to such a gift, tells the number that one began with; the reply evens them up.
    """

    title: ClassVar[str] = "The Dating Game"

    numbers: tuple[int, int] | None = option(None, "the two numbers, known to both, if not random")
    max_moves: int = option(20, "the moves after which the players must look", low=1)
    complex: bool = option(False, "four digits, with multiplying and dividing")
    any_number: bool = option(True, "allow amounts and factors over 99999")

    @property
    def amounts(self) -> range:
        return ANY_AMOUNT if self.any_number else AMOUNTS

    @property
    def forms(self) -> tuple[str, ...]:
        return (SUB, GIVE, *SCALING) if self.complex else (TAKE, GIVE)

    @property
    def secrets(self) -> range:
        return range(1000, 10_000) if self.complex else range(10_000, 100_000)

    def validate(self) -> None:
        for number in self.numbers or ():
            whole("numbers", number, self.secrets[0], self.secrets[-1])

    def table(self) -> "DatingState":
        return DatingState(self, self.numbers or (), 0, 0, False)


def _divided(number: int, factor: int) -> int:
    return number // factor if number >= 0 else -(-number // factor)


@attrs.frozen
class DatingState(Staged[Move], Covert[Move], Position[DatingGame, Move]):
    numbers: tuple[int, ...]
    moves: int
    unscaled: int  # Moves in a row without shrink or grow.
    looked: bool

    traits: ClassVar[Traits] = Traits(payoff="common", chance=True, score="low")

    @property
    def player(self) -> Player:
        return CHANCE if len(self.numbers) < 2 else self.moves % 2

    def draw(self) -> Uniform[int]:
        return Uniform(self.rules.secrets)

    def choices(self) -> Sequence[Move]:
        rules = self.rules
        must_scale = rules.complex and self.unscaled >= 2
        return _orders(SCALING if must_scale else rules.forms, rules.amounts)

    def read_move(self, text: str) -> Move:
        """Also read the book's words: `give me 500` takes, and `I'll give you 500` gives."""
        return reworded(super().read_move, text, *_SPOKEN)

    def apply(self, move: Move) -> Self:
        move, seat = self.require(move), self.moves % 2
        if isinstance(move, int):
            return type(self)(self.rules, (*self.numbers, move), 0, 0, False)
        if move == LOOK:
            return type(self)(self.rules, self.numbers, self.moves, self.unscaled, True)
        own, other, (n,) = self.numbers[seat], self.numbers[1 - seat], move.parts
        own, other = {
            TAKE: (own + n, other - n),
            GIVE: (own - n, other + n),
            SUB: (own, other - n),
            SHRINK: (own * n, _divided(other, n)),
            GROW: (_divided(own, n), other * n),
        }[move.form]
        unscaled = 0 if move.form in (SHRINK, GROW) else self.unscaled + 1
        over = self.moves + 1 == self.rules.max_moves or max(abs(own), abs(other)) > LARGEST
        numbers = (other, own) if seat else (own, other)
        return type(self)(self.rules, numbers, self.moves + 1, unscaled, over)

    def outcome(self) -> Outcome | None:
        if not self.looked:
            return None
        gap = abs(self.numbers[0] - self.numbers[1])
        fits = max(map(abs, self.numbers)) <= LARGEST
        reason = f"{gap} apart" if fits else "overflow"
        return Outcome.together(fits and not gap, 2, score=gap, reason=reason)

    def notice(self, move: Move, after: Self, seat: int) -> Hashable:
        if after.looked:
            return Reveal((move,), "{} and {}".format(*after.numbers))
        return UNSEEN if isinstance(move, int) and seat != len(self.numbers) else move

    def masked_solver(self, seen: Sequence[Sight]) -> Solution[Move] | None:
        """Solve by the convention, which leaves the least gap possible.

        That is 1 if the sum is odd, as it is for half the partner's numbers, and otherwise 0.
        """
        rules, orders = self.rules, [move for _, move in seen if isinstance(move, Order)]
        if not rules.complex and (self.moves or rules.numbers):
            return self._evened(orders)
        if rules.max_moves < 2:
            return None
        if self.moves and not self._is_conventional(orders):
            raise astray("the result depends on what the partner's moves meant")
        gap, method = 0 if rules.complex else Fraction(1, 2), "a convention: give all, then share"
        payoffs, scores = (simplest(1 - 2 * gap),) * 2, (gap, gap)
        if self.player is CHANCE:
            return solved(self, payoffs, (), method, scores=scores)
        move = self.masked_advice(seen, Random(0))
        best = () if rules.numbers else (move,)  # With known numbers there is a quicker way.
        others = Without(self.choices(), best)
        return solved(
            self, payoffs, best, method, scores=scores, policy={move: 1}, unproved_moves=others
        )

    def _is_conventional(self, orders: Sequence[Order]) -> bool:
        """Tell whether the complex game has gone by the convention, as far as the mover knows."""
        first, *rest = orders
        gifts = self.rules.numbers[:1] if self.rules.numbers else self.rules.secrets
        if first.form != GIVE or first.parts[0] not in gifts:
            return False
        return not rest or (rest == [Order(GROW, (AMOUNTS[-1],))] and not self.numbers[0])

    def _beliefs(self, orders: Sequence[Order], gains: Sequence[int]) -> tuple[range, bool]:
        """Return what the partner may have now, and whether he has just told it.

        `gains` are the mover's running totals. Only the latest signal, or its reply, is believed.
        """
        seat, rules, gained = self.moves % 2, self.rules, gains[-1]
        if rules.numbers:
            return range(self.numbers[1 - seat], self.numbers[1 - seat] + 1), True
        signals = [False, False]
        for order in orders:
            signals.append(
                not signals[-1] and order.form == GIVE and order.parts[0] in rules.secrets
            )
        largest = min(rules.secrets[-1], LARGEST + min(gains))  # More would have overflowed.
        others = range(rules.secrets[0] - gained, largest + 1 - gained)
        if signals[-1]:
            told = orders[-1].parts[0] - gained
            return range(told, told + 1), True
        if signals[-2]:  # A reply leaves him with what he thinks the mover has, or 1 more.
            thought = orders[-2].parts[0] + gained
            return range(max(thought, others.start), min(thought + 2, others.stop)) or others, False
        return others, False

    def _evened(self, orders: Sequence[Order]) -> Solution[Move]:
        """Solve the plain game: signal, or even up the numbers as well as they are known."""
        rules, seat, most = self.rules, self.moves % 2, self.rules.amounts[-1]
        changes = (
            order.parts[0] * (1 if (order.form == TAKE) == (turn % 2 == seat) else -1)
            for turn, order in enumerate(orders)
        )
        gains = [*accumulate(changes, initial=0)]
        own, left, gained = self.numbers[seat], rules.max_moves - self.moves, gains[-1]
        current().spend(1 if rules.numbers else len(rules.secrets))
        others, is_told = self._beliefs(orders, gains)
        is_even = own - 1 <= others[0] and others[-1] <= own + 1
        if is_told or is_even or left == 1:
            gift = 0 if is_even else (own - others[(len(others) - 1) // 2]) // 2
            gift = max(-most * left, min(gift, most * left))
            gaps = [abs(own - other - 2 * gift) for other in others]
            move = Order(GIVE if gift > 0 else TAKE, (min(abs(gift), most),)) if gift else LOOK
            is_sure = abs(gift) <= most or rules.numbers is not None
        else:
            gaps, move = [(own - other) % 2 for other in others], Order(GIVE, (own - gained,))
            ends = [other + own - gained for other in (others[0], others[-1])]
            is_sure = all(abs(end) <= LARGEST and abs((end - gained) // 2) <= most for end in ends)
        if not is_sure:
            raise astray("the numbers are too far apart to be evened up in one move")
        value = simplest(Fraction(2 * gaps.count(0), len(gaps)) - 1)
        gap = simplest(Fraction(sum(gaps), len(gaps)))
        best = (move,) if move == LOOK else ()
        details = {"policy": {move: 1}, "unproved_moves": Without(self.choices(), best)}
        method = "a convention: signal, then share"
        return solved(self, (value, value), best, method, scores=(gap, gap), **details)

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> Move:
        own = self.numbers[self.moves % 2]
        if self.moves == 1 and self.rules.complex:
            return Order(GROW, (AMOUNTS[-1],))
        gift = own // 2 if self.moves else own
        return Order(GIVE, (gift,)) if self.moves < 2 and gift in AMOUNTS else LOOK

    def action_space(self) -> Space:
        forms, amounts = self.rules.forms, self.rules.amounts
        return Either(*(every_order(form, _axis(form, amounts)) for form in forms), [LOOK])

    def sheet(self, seat: int | None) -> Scene:
        return scoreboard(self, number=covered(self.numbers, None if self.rules.numbers else seat))
