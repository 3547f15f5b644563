"""Calculator Solitaire."""

import math
from collections.abc import Sequence
from random import Random
from typing import ClassVar, Self

import attrs

from recreations.calculator.cards.decks import deck_of, require_cards
from recreations.calculator.cards.expressions import clears
from recreations.calculator.wording import ACE, reworded
from recreations.core import CHANCE, Outcome, Player, Position, Rules, Traits, option
from recreations.core.checks import whole
from recreations.kit import Deck, Staged
from recreations.kit.scene import Scene, facts

_DEALS_A_CALL = 50_000  # Ctrl-C waits for the kernel.


@attrs.frozen(kw_only=True)
class CalculatorSolitaire(Rules):
    """Clear three piles by turning up pairs that divide the product of their top cards.

    Forty cards, ace to ten, make three piles and a stock. Turn two stock cards. If each divides
    the product of the three tops, all five go and new tops are turned. If not, the two go under
    the stock in order, so that an odd stock pairs off differently next time; one dividing card
    alone does nothing, as in the book's example (its rules discard it). Clearing the piles wins.
    The game is lost after as many failures in a row as the stock has cards.

    There are no decisions: the only moves are the cards (`7`), each when it is first seen. The
    book's complex versions are `pile=8`, and `joint=True` with piles of 6 or 7.
    """

    title: ClassVar[str] = "Calculator Solitaire"

    pile: int = option(7, "the cards in each pile", low=1, high=8)
    joint: bool = option(False, "the pair's product must divide")
    redeal: bool = option(True, "whether a failed pair goes back under the stock")
    ranks: int = option(10, "the highest card, with four of each", low=2, high=10)

    def validate(self) -> None:
        require_cards(self.ranks, 5 * self.pile)  # Each row of tops goes with two more.

    def win_rate(self, deals: int = 10**6, *, seed: int | None = None) -> float:
        """Return the share of so many random deals that come out, by compiled simulation.

        Its standard error is at most 0.5 / sqrt(deals). With no `seed`, each call deals afresh.

        >>> import recreations as rec
        >>> round(rec.new("calculator-solitaire").rules.win_rate(10_000, seed=1), 1)
        0.3
        """
        deals = whole("deals", deals, 1)
        rng = Random(None if seed is None else whole("seed", seed, None))
        from recreations.calculator.cards.solitaire_kernel import count_wins

        sizes = (min(_DEALS_A_CALL, deals - done) for done in range(0, deals, _DEALS_A_CALL))
        game = 4 * self.ranks, self.pile, self.joint, self.redeal
        wins = (count_wins(n, *game, rng.getrandbits(62)) for n in sizes)
        return sum(wins) / deals

    def start(self) -> "SolitaireState":
        deck = deck_of(self.ranks)
        return SolitaireState(self, deck, self.pile, (), len(deck) - 3 * self.pile, (), (), 0)


@attrs.frozen
class SolitaireState(Staged[int], Position[CalculatorSolitaire, int]):
    deck: Deck[int]  # Every card not yet seen.
    depth: int  # The cards left in each pile.
    tops: tuple[int, ...]
    unseen: int  # How many at the top of the stock have never been turned.
    turned: tuple[int, ...]
    passed: tuple[int, ...]  # The rest of the stock, top first.
    failures: int

    player: ClassVar[Player] = CHANCE
    players: ClassVar[int] = 1
    traits: ClassVar[Traits] = Traits(chance=True)

    def draw(self) -> Deck[int]:
        return self.deck

    def choices(self) -> Sequence[int]:
        return ()

    def read_move(self, text: str) -> int:
        return reworded(super().read_move, text, ACE)

    def apply(self, move: int) -> Self:
        move, rules = self.require(move), self.rules
        depth, tops, unseen = self.depth, self.tops, self.unseen
        turned, passed, failures = self.turned, self.passed, self.failures
        if len(tops) < 3:
            tops = (*tops, move)
        else:
            turned, unseen = (*turned, move), unseen - 1
        # Play on with cards that are known, until a new one is needed.
        while len(tops) == 3 and not _stuck(unseen + len(turned) + len(passed), failures):
            if len(turned) < 2:
                if unseen:
                    break
                turned, passed = (*turned, passed[0]), passed[1:]
            elif clears(math.prod(tops), turned[0], turned[1], rules.joint):
                depth, tops, turned, failures = depth - 1, (), (), 0
            elif rules.redeal:
                turned, passed, failures = (), passed + turned, failures + 1
            else:
                turned = ()
        deck = self.deck.without(move)
        return type(self)(rules, deck, depth, tops, unseen, turned, passed, failures)

    def outcome(self) -> Outcome | None:
        if not self.depth:
            return Outcome.together(True, reason="the piles are cleared")
        if _stuck(self.unseen + len(self.turned) + len(self.passed), self.failures):
            return Outcome.together(False, reason="no pair divides")
        return None

    def scene(self, player: int | None = None) -> Scene:
        tops = " * ".join(map(str, (*self.tops, "?", "?", "?")[:3]))
        return facts(
            self,
            tops=f"{tops} = {math.prod(self.tops)}" if len(self.tops) == 3 else tops,
            in_each_pile=self.depth,
            turned=" ".join(map(str, self.turned)),
            stock=" ".join(map(str, ("?",) * self.unseen + self.passed)),
        )


def _stuck(stock: int, failures: int) -> bool:
    return stock < 2 or failures >= stock
