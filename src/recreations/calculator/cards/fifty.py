"""50."""

import functools
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import Seated, less, put
from recreations.calculator.cards.decks import FULL, deck_of, require_cards, spare_cards
from recreations.calculator.cards.expressions import UNIT, Cards, values
from recreations.calculator.wording import ACE, reworded
from recreations.core import CHANCE, InvalidOption, Outcome, Player, Traits, option
from recreations.core.options import Bounds, coerce
from recreations.kit import UNSEEN, Covert, CovertRules, Deck, Reveal, Sight, Staged
from recreations.kit.scene import Scene, scoreboard

Move: TypeAlias = int | str

_DEALS = 200


@functools.lru_cache(maxsize=2**14)
def _total(cards: Cards) -> Fraction:
    return Fraction(max(v for v in values(tuple(sorted(cards))) if v <= 50 * UNIT), UNIT)


@functools.lru_cache(maxsize=2**14)
def _rank(cards: Cards) -> float:
    return float(_total(cards))  # Quicker to compare, and no two totals are close enough to merge.


def _hand(cards: Iterable[int], *sizes: int) -> Cards:
    hand: Cards = coerce("cards", cards, Cards, Bounds(1, 10))
    if len(hand) not in sizes:
        raise InvalidOption(
            f"cards must hold {' or '.join(map(str, sizes))} cards, got {len(hand)}"
        )
    return hand


def fifty_total(cards: Iterable[int]) -> Fraction:
    """Return the most, up to 50, that all of three or four cards from 1 to 10 make in `50`.

    >>> from recreations.calculator import fifty_total
    >>> print(fifty_total([2, 9, 9]), fifty_total([9, 3, 8]))
    81/2 48
    """
    return _total(_hand(cards, 3, 4))


def fifty_after_hit(cards: Iterable[int]) -> Fraction:
    """Return the mean `fifty_total` of three cards and a fourth, when no other card is known.

    >>> from recreations.calculator import fifty_after_hit
    >>> print(fifty_after_hit([6, 5, 3]))
    1840/37
    """
    hand = _hand(cards, 3)
    deck = less(FULL.cards, *hand)
    return sum((_total((*hand, card)) for card in deck), Fraction()) / len(deck)


@attrs.frozen(kw_only=True)
class Fifty(CovertRules):
    """Come nearest to 50, without passing it, with all of your cards and any operations.

    Each gets two cards face down and one face up, from four each of 1 to 10. In seat order,
    `stand` or `hit` for one more card face up. The cards may be used in any order and are read
    left to right. The best total is found for you, so nobody busts, and it may be a fraction. The
    highest takes the antes, and ties split them. The book only suggests betting; there is none.
    """

    title: ClassVar[str] = "50"

    players: int = option(3, "how many play", low=3, high=10)
    ante: int = option(1, "what each pays into the pot", low=1)
    ranks: int = option(10, "the highest card, with four of each", low=2, high=10)

    def validate(self) -> None:
        require_cards(self.ranks, 4 * self.players)

    def table(self) -> "FiftyState":
        return FiftyState(self, deck_of(self.ranks), ((),) * self.players, 0, False)


@attrs.frozen
class FiftyState(Staged[Move], Covert[Move], Seated[Fifty, Move]):
    deck: Deck[int]
    hands: tuple[Cards, ...]
    turn: int  # Three rounds of dealing, then one of choices.
    hitting: bool

    traits: ClassVar[Traits] = Traits(chance=True)

    @property
    def player(self) -> Player:
        return CHANCE if self.hitting or self.turn < 3 * self.players else self.turn % self.players

    def draw(self) -> Deck[int]:
        return self.deck

    def choices(self) -> Sequence[Move]:
        return ("hit", "stand")

    def read_move(self, text: str) -> Move:
        said = ("^(hitme|asksforacard)$", "hit"), (r"^stands?(on\d+)?$", "stand")
        return reworded(super().read_move, text, ACE, *said)

    def apply(self, move: Move) -> Self:
        move, seat = self.require(move), self.turn % self.players
        if isinstance(move, str):
            hit = move == "hit"
            return type(self)(self.rules, self.deck, self.hands, self.turn + (not hit), hit)
        hands = put(self.hands, seat, (*self.hands[seat], move))
        return type(self)(self.rules, self.deck.without(move), hands, self.turn + 1, False)

    def outcome(self) -> Outcome | None:
        if self.turn < 4 * self.players:
            return None
        totals, ante = tuple(map(_total, self.hands)), self.rules.ante
        best = max(totals)
        share = Fraction(ante * self.players, totals.count(best))
        payoffs = [share - ante if made == best else -ante for made in totals]
        return Outcome(payoffs, scores=totals, reason=f"a total of {best}")

    def notice(self, move: Move, after: Self, seat: int) -> Hashable:
        if after.turn == 4 * self.players:
            return Reveal((move,), " / ".join(" ".join(map(str, hand)) for hand in after.hands))
        return UNSEEN if self.turn < 2 * self.players and self.turn % self.players != seat else move

    def suspects(self, seat: int, ahead: Sequence[Sight], rng: Random) -> Iterable[Move]:
        return spare_cards(self.deck, ahead, rng)

    def masked_advice(self, seen: Sequence[Sight], rng: Random) -> Move:
        """Reply best, over sampled deals, to later seats that hit whenever they lack 50."""
        seat = self.turn % self.players
        own, others = self.hands[seat], [n for n in range(self.players) if n != seat]
        unknown = [*self.deck.cards, *(card for n in others for card in self.hands[n][:2])]
        gain = 0.0
        for _ in range(_DEALS):
            cards = iter(rng.sample(unknown, min(len(unknown), 3 * self.players)))
            rivals = []
            for other in others:
                hand = (next(cards), next(cards), *self.hands[other][2:])
                hits = other > seat and _rank(hand) < 50
                rivals.append(_rank((*hand, next(cards)) if hits else hand))
            for sign, made in ((1, _rank((*own, next(cards)))), (-1, _rank(own))):
                gain += sign * (made >= max(rivals)) / (1 + rivals.count(made))
        return "hit" if gain > 0 else "stand"

    def action_space(self) -> Iterable[object]:
        return self.choices()

    def sheet(self, seat: int | None) -> Scene:
        cards, totals = [], []
        for owner, hand in enumerate(self.hands):
            known = seat in (None, owner)
            cards.append(" ".join(str(c) if known or n > 1 else "?" for n, c in enumerate(hand)))
            totals.append(_total(hand) if known and len(hand) > 2 else "")
        return scoreboard(self, cards=cards, total=totals)
