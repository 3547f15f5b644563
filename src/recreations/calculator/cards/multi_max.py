"""Multi Max."""

import functools
import math
import re
from collections.abc import Sequence
from itertools import permutations
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import Seated, duel, solved
from recreations.calculator.cards.decks import NO_TENS
from recreations.calculator.wording import ACE, reworded
from recreations.core import CHANCE, Outcome, Player, Rules, Solution, Traits, option
from recreations.core.budget import current, off_the_clock
from recreations.kit import Deck, MoveSet, Staged, Standings, Without
from recreations.kit.scene import Scene, scoreboard
from recreations.kit.spaces import Fields, Space

HAND = 6

_CELLS, _MOST_CELLS = 400, 4000  # Along each side of the grid of totals.


@attrs.frozen
class Arrangement:
    """Six cards as three two-digit factors, largest first."""

    factors: tuple[int, ...]

    @classmethod
    def of(cls, cards: Sequence[int]) -> Self:
        """Pair the cards off in order."""
        pairs = [10 * cards[place] + cards[place + 1] for place in range(0, HAND, 2)]
        return cls(tuple(sorted(pairs, reverse=True)))

    @classmethod
    def best(cls, cards: Sequence[int]) -> Self:
        """The three highest cards are tens, and the higher a ten, the lower its unit."""
        a, b, c, d, e, f = sorted(cards, reverse=True)
        return cls.of((a, f, b, e, c, d))

    @property
    def product(self) -> int:
        return math.prod(self.factors)

    def __str__(self) -> str:
        return "*".join(map(str, self.factors))


Move: TypeAlias = int | Arrangement


@functools.cache
def _orders(pattern: tuple[int, ...]) -> dict[tuple[int, ...], int]:
    """Number the distinct arrangements of cards that are equal where `pattern` is."""
    orders = (
        sorted(zip(p[::2], p[1::2], strict=True), reverse=True) for p in permutations(pattern)
    )
    distinct = sorted({sum(order, ()) for order in orders}, reverse=True)
    return {order: place for place, order in enumerate(distinct)}


class _Arrangements(MoveSet[Arrangement]):
    """Up to 120 moves, shared by all hands with the same pattern of equal cards."""

    __slots__ = ("_orders", "_ranks")

    def __init__(self, cards: Sequence[int]) -> None:
        self._ranks = sorted(set(cards))
        self._orders = _orders(tuple(sorted(map(self._ranks.index, cards))))

    def __len__(self) -> int:
        return len(self._orders)

    def at(self, place: int) -> Arrangement:
        return Arrangement.of([self._ranks[i] for i in list(self._orders)[place]])

    def find(self, move: object) -> int | None:
        if not isinstance(move, Arrangement):
            return None
        places = {rank: place for place, rank in enumerate(self._ranks)}
        return self._orders.get(
            tuple(places.get(c, -1) for f in move.factors for c in divmod(f, 10))
        )

    def read(self, text: str) -> Arrangement | None:
        if not re.fullmatch(r"[0-9]{2}([*,][0-9]{2}){2}", text):
            return None
        move = Arrangement.of([int(card) for card in text if card.isdigit()])
        return move if move in self else None


@attrs.frozen(kw_only=True)
class MultiMax(Rules):
    """Rearrange six cards into the three two-digit numbers with the largest product.

    From a deck of aces to nines each player in turn is dealt six cards (`2`, `9`, ...), which
    read in pairs give three numbers. Each then plays a new arrangement (`92*84*51`, in any
    order), and scores its product less that of the deal, which may be negative. After a hand in
    which somebody reaches the target the highest total wins the game; a tie for the lead plays
    on. The deck is shuffled for every hand, but in the complex version only when it is too short.

    There is one best arrangement, `af*be*cd` for cards a to f in descending order, and between
    players who know it the game is pure luck.
    """

    title: ClassVar[str] = "Multi Max"

    players: int = option(2, "how many play", low=2, high=6)
    target: int = option(1_000_000, "the total that ends a game", low=1)
    games: int = option(1, "the games to win; the book's set is 3", low=1)
    max_hands: int | None = option(100, "the hands after which the leader wins a game", low=1)
    complex: bool = option(False, "shuffle only when a full hand cannot be dealt")

    def start(self) -> "MultiMaxState":
        level = Standings.level(self.players)
        return MultiMaxState(self, NO_TENS, (), (), level, level)


_TRAITS = {True: Traits(chance=True), False: Traits(payoff="general", chance=True)}


@attrs.frozen
class MultiMaxState(Staged[Move], Seated[MultiMax, Move]):
    deck: Deck[int]
    cards: tuple[int, ...]  # All that are dealt in this hand.
    gains: tuple[int, ...]
    totals: Standings
    games: Standings

    @property
    def traits(self) -> Traits:
        return _TRAITS[self.players == 2]

    @property
    def player(self) -> Player:
        return CHANCE if len(self.cards) < HAND * self.rules.players else len(self.gains)

    def hand(self, seat: int) -> tuple[int, ...]:
        return self.cards[HAND * seat : HAND * (seat + 1)]

    def draw(self) -> Deck[int]:
        return self.deck

    def choices(self) -> Sequence[Move]:
        return _Arrangements(self.hand(len(self.gains)))

    def read_move(self, text: str) -> Move:
        return reworded(super().read_move, text, ACE)

    def apply(self, move: Move) -> Self:
        move, rules, totals, games = self.require(move), self.rules, self.totals, self.games
        if isinstance(move, int):
            deck = self.deck.without(move)
            return type(self)(rules, deck, (*self.cards, move), (), totals, games)
        gains = (*self.gains, move.product - Arrangement.of(self.hand(len(self.gains))).product)
        if len(gains) < rules.players:
            return type(self)(rules, self.deck, self.cards, gains, totals, games)
        totals = totals.after(gains)
        if result := totals.outcome(target=rules.target, max_hands=rules.max_hands, play_off=True):
            games = games.after(int(payoff >= 0) for payoff in result.payoffs)
            if max(games.points) < rules.games:
                totals = Standings.level(rules.players)
        deck = self.deck if rules.complex and len(self.deck) >= len(self.cards) else NO_TENS
        return type(self)(rules, deck, (), (), totals, games)

    def outcome(self) -> Outcome | None:
        if self.cards or max(self.games.points) < self.rules.games:
            return None
        if self.rules.games == 1:
            return Outcome.by_score(self.totals.points, reason="the highest total")
        return Outcome.by_score(self.games.points, reason="the set is won")

    def solver(self) -> Solution[Move] | None:
        """Solve a game for two. A higher total never does harm, so the best arrangement is best."""
        rules, is_dealt = self.rules, self.player is not CHANCE
        if rules.players > 2 or self.outcome() or (self.cards and not is_dealt):
            return None
        if rules.complex and rules.games > 1:  # Then a higher total may leave a worse deck.
            return None
        if not is_dealt and len({*self.totals.points}) == len({*self.games.points}) == 1:
            return solved(self, (0, 0), (), "symmetry")
        after, moves = self, list[Move]()
        while after.player is not CHANCE:
            moves.append(Arrangement.best(after.hand(len(after.gains))))
            after = after.apply(moves[-1])
        best = tuple(moves[:1])
        others = Without(self.choices(), best) if best else ()
        if (outcome := after.outcome()) is not None and len(moves) > 1:
            return solved(self, outcome.payoffs, best, "the best products", unproved_moves=others)
        if outcome or rules.complex or rules.games > 1:
            return None
        with off_the_clock():
            from recreations.calculator.cards.multi_max_odds import payoff_bounds

        first, second = map(int, after.totals.points)
        hands = math.inf if rules.max_hands is None else rules.max_hands - after.totals.hands
        cells, tolerance = _CELLS, current().means.tolerance or math.inf
        while True:
            low, high = payoff_bounds((first, second), rules.target, hands, cells)
            cells = math.ceil(1.1 * cells * (high - low) / 2 / tolerance)
            if (high - low) / 2 <= tolerance or cells > _MOST_CELLS:
                break
        return solved(
            self,
            duel(0, (low + high) / 2),
            best,
            "the race of the totals, rounded both ways",
            unproved_moves=others,
            exact=False,
            error=(high - low) / 2,
        )

    def advise(self, rng: Random) -> Move:
        return Arrangement.best(self.hand(len(self.gains)))

    def action_space(self) -> Space:
        pairs = [10 * tens + units for tens in range(1, 10) for units in range(1, 10)]
        return Fields(
            lambda *factors: Arrangement(factors),
            *[pairs] * (HAND // 2),
            parts=lambda move: getattr(move, "factors", None),
        )

    def scene(self, player: int | None = None) -> Scene:
        hands = ["".join(map(str, self.hand(seat))) for seat in range(self.players)]
        return scoreboard(
            self,
            dealt=[f"{hand[:2]} {hand[2:4]} {hand[4:]}" for hand in hands],
            gain=self.gains,
            total=self.totals.points,
            games=self.games.points,
        )
