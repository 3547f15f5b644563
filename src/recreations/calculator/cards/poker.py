"""Calculator Poker."""

import functools
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import Seated, best_of, less, put, solved
from recreations.calculator.cards.poker_deals import strength_odds, winning_chance
from recreations.calculator.cards.poker_hands import RANKS, prospect, strength
from recreations.calculator.numerals import Numerals
from recreations.calculator.quotients import FIVE_DIGITS, decimals, next_term
from recreations.calculator.wording import reworded
from recreations.core import CHANCE, Outcome, Player, Solution, Traits, option
from recreations.kit import UNSEEN, Covert, CovertRules, Reveal, Sight, Staged, Uniform, covered
from recreations.kit.scene import Scene, scoreboard

Move: TypeAlias = int | str

DIVISORS = Numerals(5, range(1, 10), repeats=5)
DEAL, FIRST_BETS, FIRST_DRAW, SECOND_BETS, SECOND_DRAW, SHOWDOWN = range(6)

_DRAWS = {
    stage: ("stand", *("d" + "".join(c) for n in sizes for c in combinations("12345", n)))
    for stage, sizes in ((FIRST_DRAW, (1, 2, 3)), (SECOND_DRAW, (1,)))
}
_TRAITS = {True: Traits(chance=True), False: Traits(payoff="general", chance=True)}


@attrs.frozen(kw_only=True)
class CalculatorPoker(CovertRules):
    """Poker with the first five decimals of a quotient for a hand.

    For each player chance picks a five-digit number (`34567`) and a different divisor with no 0.
    Best first, the ranks are: five alike; 1 3 5 7 9; 0 2 4 6 8; four alike; full house; flush (all
    odd or all even); straight, with 0 low; three alike; two pairs; a pair; high digit. Within a
    rank, digits are compared by how often they occur and then by size, and equal hands share.
    Without `draw` the best hand simply wins.

    With `draw` there are bets, a draw of up to three digits from the next seat, bets, and a draw
    of one from the seat before. A draw (`d124`, or `stand`) names places from the right, and
    copies what the neighbour, even one who has folded, now has there; only those two know the
    digits. The book leaves the betting open. Here everyone antes a chip, and then may `check` or
    `bet` one in seat order; the others `call` or `fold`, and nobody raises. Payoffs are in chips.
    """

    title: ClassVar[str] = "Calculator Poker"

    players: int = option(3, "how many play", low=3, limit=20)
    draw: bool = option(False, "play with bets and draws")

    def table(self) -> "PokerState":
        seats = tuple(range(self.players))
        return PokerState(self, (), (), DEAL, (), seats, (1,) * self.players)


@functools.lru_cache(maxsize=16)  # A move is drawn from it, and then looked up in it.
def _next_term(dividend: tuple[int, ...]) -> Uniform[int]:
    return next_term(dividend, DIVISORS)


def _indices(draw: Move) -> list[int]:
    """Return where in a hand's text the places of a draw are."""
    return [5 - int(place) for place in str(draw) if place.isdigit()]


@attrs.frozen
class PokerState(Staged[Move], Covert[Move], Seated[CalculatorPoker, Move]):
    hands: tuple[str, ...]
    dividend: tuple[int, ...]  # One number, while it waits for its divisor.
    stage: int
    waiting: tuple[int, ...]  # The seats yet to act at this stage.
    live: tuple[int, ...]
    stakes: tuple[int, ...]

    @property
    def traits(self) -> Traits:
        return _TRAITS[self.rules.draw]

    @property
    def player(self) -> Player:
        return self.waiting[0] if self.waiting else CHANCE

    def draw(self) -> Uniform[int]:
        return _next_term(self.dividend)

    def choices(self) -> Sequence[Move]:
        if self.stage in _DRAWS:
            return _DRAWS[self.stage]
        owing = self.stakes[self.waiting[0]] < max(self.stakes)
        return ("call", "fold") if owing else ("check", "bet")

    def _giver(self, seat: int, stage: int) -> int:
        return (seat + (1 if stage == FIRST_DRAW else -1)) % self.players

    def read_move(self, text: str) -> Move:
        """Also read the book's words, such as `stays` and `asks for numbers in 1st, 4th place`."""
        places = "".join(sorted(re.findall(r"(\d)(?:st|nd|rd|th)", text.lower())))
        said = (
            (r"^(enters?|divides?(it)?by|/)(?=\d)", ""),
            ("^bets$", "call" if "call" in self.legal_moves() else "bet"),
            ("^stays?$", "stand"),
            (r"^(asksfornumbers?in)?(\d(st|nd|rd|th)(,|and)*)+places?$", f"d{places}"),
        )
        return reworded(super().read_move, text, *said)

    def apply(self, move: Move) -> Self:
        move, hands, live, stakes = self.require(move), self.hands, self.live, self.stakes
        stage, waiting = self.stage, self.waiting[1:]
        if isinstance(move, int):
            if not self.dividend:
                return type(self)(self.rules, hands, (move,), DEAL, (), live, stakes)
            hands = (*hands, decimals(self.dividend[0], move)[:5])
        elif stage in _DRAWS:
            seat, taken = self.waiting[0], _indices(move)
            pairs = enumerate(zip(hands[seat], hands[self._giver(seat, stage)], strict=True))
            hands = put(hands, seat, "".join([pair[i in taken] for i, pair in pairs]))
        elif move != "check":
            seat = self.waiting[0]
            if move == "fold":
                live = less(live, seat)
            else:
                place = live.index(seat)
                stakes = put(stakes, seat, stakes[seat] + 1)
                waiting = live[place + 1 :] + live[:place] if move == "bet" else waiting
        if not waiting and len(hands) == self.players:
            stage = stage + 1 if self.rules.draw and len(live) > 1 else SHOWDOWN
            waiting = () if stage == SHOWDOWN else live
        return type(self)(self.rules, hands, (), stage, waiting, live, stakes)

    def outcome(self) -> Outcome | None:
        if self.stage != SHOWDOWN:
            return None
        strengths = {seat: strength(self.hands[seat]) for seat in self.live}
        winners = best_of(strengths)
        reason = RANKS[strengths[winners[0]][0]] if len(self.live) > 1 else "the others have folded"
        if not self.rules.draw:
            return Outcome.win(winners, self.players, reason=reason)
        share = Fraction(sum(self.stakes), len(winners))
        chips = [share * (seat in winners) - stake for seat, stake in enumerate(self.stakes)]
        return Outcome(chips, winners, reason=reason)

    def solver(self) -> Solution[Move] | None:
        """Value the start of a game with no choices, by counting every quotient."""
        if self.rules.draw or self.hands or self.dividend:
            return None
        value = 2 * winning_chance(strength_odds(FIVE_DIGITS, DIVISORS), self.players) - 1
        return solved(self, (value,) * self.players, (), "a count of all the deals")

    def masked_solver(self, seen: Sequence[Sight]) -> Solution[Move] | None:
        return self.solver()

    def settled(self) -> bool:
        return self.stage == SHOWDOWN

    def notice(self, move: Move, after: Self, seat: int) -> Hashable:
        if after.stage == SHOWDOWN:
            return Reveal((move,), f"the hands were {' '.join(after.hands)}")
        if self.stage == DEAL:
            return move if seat == len(self.hands) else UNSEEN
        if self.stage in _DRAWS and seat == self.player:
            return Reveal((move,), after.hands[seat])
        return move

    def suspects(self, seat: int, ahead: Sequence[Sight], rng: Random) -> Iterable[Move]:
        """Deal only hands that have the digits which `seat` went on to copy from them."""
        if not self.dividend:
            return (rng.choice(FIVE_DIGITS) for _ in range(100))
        owners = [[owner] * 5 for owner in range(self.players)]  # Who was dealt each digit.
        known, drawn = {}, set()
        for mover, noticed in ahead:
            move = noticed.moves[0] if isinstance(noticed, Reveal) else noticed
            if mover is not CHANCE and move in _DRAWS[FIRST_DRAW]:
                giver = self._giver(mover, SECOND_DRAW if mover in drawn else FIRST_DRAW)
                drawn.add(mover)
                for index in _indices(str(move)):
                    owners[mover][index] = owners[giver][index]
                    if isinstance(noticed, Reveal) and owners[giver][index] == len(self.hands):
                        known[index] = int(str(noticed.news)[index])
        return _divisors(self.dividend[0], known, rng)

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> Move:
        hand, rivals = self.hands[self.waiting[0]], len(self.live) - 1

        def chance(draw: Move) -> float:
            taken = _indices(draw)
            kept = sorted(digit for index, digit in enumerate(hand) if index not in taken)
            return prospect("".join(kept), 2 * rivals)  # The others draw too.

        best = max(_DRAWS[FIRST_DRAW if self.stage <= FIRST_DRAW else SECOND_DRAW], key=chance)
        if self.stage in _DRAWS:
            return best
        if "call" in self.choices():
            return "call" if chance(best) * (sum(self.stakes) + 1) > 1 else "fold"
        return "bet" if chance(best) * len(self.live) > 1 or rng.random() < 0.2 else "check"

    def action_space(self) -> Iterable[object]:
        return ["check", "bet", "call", "fold", *_DRAWS[FIRST_DRAW] * self.rules.draw]

    def sheet(self, seat: int | None) -> Scene:
        ranks = covered([RANKS[strength(hand)[0]] for hand in self.hands], seat)
        ranks = [rank if owner in self.live else "folded" for owner, rank in enumerate(ranks)]
        stakes = {"staked": self.stakes} if self.rules.draw else {}
        note = "a draw's places count from the right" if self.stage in _DRAWS else ""
        return scoreboard(self, note, hand=covered(self.hands, seat), rank=ranks, **stakes)


def _divisors(dividend: int, known: dict[int, int], rng: Random) -> Iterator[int]:
    """Yield one random divisor that gives a hand with these digits, if there is any."""
    if not known:
        yield _next_term((dividend,)).sample(rng)
        return
    divisors = DIVISORS.array().astype(int)
    divisors = divisors[divisors != dividend]
    for index, digit in known.items():
        divisors = divisors[dividend * 10 ** (index + 1) // divisors % 10 == digit]
    if len(divisors):
        yield int(divisors[rng.randrange(len(divisors))])
