"""Tricks of shuffling and cutting."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

import attrs

from recreations.core.checks import whole
from recreations.games.tricks.fields import numbers, sequence, size

T = TypeVar("T")


@attrs.frozen
class MongeShuffle:
    """Each card in turn goes over, then under, those before it. The pack is then cut.

    A look at the bottom card tells the cut, and so the card in every place. The book's test
    for the period gives 6 for 52 cards, where 12 is right.

    >>> trick = MongeShuffle(52, shuffles=3)
    >>> trick.period, trick.reveal((33, 41)), trick.locate(11, bottom=33)
    (12, 20, 29)
    """

    cards: int = size(52)
    shuffles: int = size(1, 0, limit=10**18)

    @property
    def _modulus(self) -> int:
        """Counted from the bottom, a shuffle halves a card's place, up to sign, modulo this.

        The last card of an odd pack never moves.
        """
        return 4 * (self.cards // 2) + 1

    @cached_property
    def period(self) -> int:
        """How many shuffles restore the order."""
        modulus = self._modulus
        shuffles, power = 1, 2 % modulus
        while power not in (1, modulus - 1):
            shuffles, power = shuffles + 1, 2 * power % modulus
        return shuffles

    def _moved(self, place: int, shuffles: int) -> int:
        moving, modulus = self.cards // 2 * 2, self._modulus
        if place > moving:
            return place
        height = (moving + 1 - place) * pow(2, -shuffles, modulus) % modulus
        return moving + 1 - min(height, modulus - height)

    def shuffle(self, pack: Sequence[T]) -> tuple[T, ...]:
        """Return the pack after the shuffles, top card first."""
        pack = sequence("pack", pack)
        whole("the size of the pack", len(pack), self.cards, self.cards)
        return tuple(
            pack[self._moved(place + 1, -self.shuffles) - 1] for place in range(self.cards)
        )

    def perform(self, secret: int, *, cut: int = 0) -> tuple[int, int]:
        """Shuffle, move `cut` cards from top to bottom, and return the bottom card and place."""
        cut = whole("cut", cut, 0, self.cards - 1)
        bottom = self._moved(cut or self.cards, -self.shuffles)
        return bottom, self.locate(secret, bottom=bottom)

    def locate(self, card: int, *, bottom: int) -> int:
        """Return the card's place in a shuffled and cut pack with that bottom card."""
        place = self._moved(whole("card", card, 1, self.cards), self.shuffles)
        cut = self._moved(whole("bottom", bottom, 1, self.cards), self.shuffles)
        return (place - cut - 1) % self.cards + 1

    def reveal(self, replies: Iterable[int]) -> int:
        """Return the card, given the bottom card and its own place."""
        bottom, place = numbers("replies", replies, self.cards, 2)
        uncut = (place + self._moved(bottom, self.shuffles) - 1) % self.cards + 1
        return self._moved(uncut, -self.shuffles)


@attrs.frozen
class ReverseAndCut:
    """One of the top `turned` cards is noted. Those are reversed, and `cut` go from bottom to top.

    As the cards are dealt, the chooser counts on from one more than the noted place, and stops
    the deal at `stop_at`. That card is theirs.

    >>> trick = ReverseAndCut(52, turned=10, cut=7)
    >>> trick.stop_at, trick.perform(4), trick.reveal(14)
    (18, 14, 4)
    """

    cards: int = size(52)
    turned: int = size(10)
    cut: int = size(0, 0)

    def __attrs_post_init__(self) -> None:
        whole("turned", self.turned, 1, self.cards)
        whole("cut", self.cut, 0, self.cards - self.turned)

    @property
    def stop_at(self) -> int:
        """The number at which the chooser stops the deal."""
        return self.cut + self.turned + 1

    def perform(self, secret: int) -> int:
        """Return how many cards are dealt."""
        return self.stop_at - whole("secret", secret, 1, self.turned)

    def reveal(self, dealt: int) -> int:
        """Return the card dealt last."""
        return self.stop_at - whole("dealt", dealt, self.cut + 1, self.cut + self.turned)
