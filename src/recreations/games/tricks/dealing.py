"""Tricks of dealing into piles and gathering them up."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import TypeVar

import attrs

from recreations.core import InvalidOption, NoSolution
from recreations.core.checks import flag, whole
from recreations.games.tricks.fields import MAX_CARDS, numbers, sequence, size

T = TypeVar("T")


def deal_and_gather(pack: Sequence[T], piles: int, *, face_down: bool = False) -> tuple[T, ...]:
    """Deal one card to each pile in turn, and stack the piles with the first on top.

    Dealing face down reverses each pile.

    >>> deal_and_gather(range(1, 7), 2, face_down=True)
    (5, 3, 1, 6, 4, 2)
    """
    pack, piles = sequence("pack", pack), whole("piles", piles, 1, limit=MAX_CARDS)
    way = -1 if flag("face_down", face_down) else 1
    return tuple(card for pile in range(piles) for card in pack[pile::piles][::way])


@attrs.frozen
class ThreePiles:
    """A card is thought of. After each deal its pile is named, and gathered into a chosen place.

    Gathered into the middle every time, it ends in the middle of the pack; `gatherings` sends it
    anywhere else. The piles must come out even. The book's alternating formula holds only when
    every deal is `face_down`.

    >>> trick = ThreePiles(27)
    >>> trick.reveal(trick.perform(20)), trick.gatherings(16), trick.position(20, (1, 3, 2))
    (20, (1, 3, 2), 16)
    """

    cards: int = size(27, 2)
    piles: int = size(3, 2)
    face_down: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        flag("face_down", self.face_down)
        if self.cards % self.piles:
            raise InvalidOption(f"{self.cards} cards do not make {self.piles} even piles")

    @cached_property
    def rounds(self) -> int:
        """How many deals it takes to tell every card apart."""
        return next(n for n in count(1) if self.piles**n >= self.cards)

    def _gathered(self, position: int, place: int) -> int:
        depth, height = (position - 1) // self.piles, self.cards // self.piles
        return (place - 1) * height + (height - depth if self.face_down else depth + 1)

    def position(self, secret: int, places: Iterable[int]) -> int:
        """Return where the card ends if its pile is gathered into these places, 1 being the top."""
        position = whole("secret", secret, 1, self.cards)
        for place in numbers("places", places, self.piles):
            position = self._gathered(position, place)
        return position

    def gatherings(self, position: int) -> tuple[int, ...]:
        """Return the fewest places that bring any card to `position`.

        Where the pack is no power of the piles, some positions take a deal more than `rounds`.
        """
        position = whole("position", position, 1, self.cards)
        # After n deals a card's place, as a share of the pack, is known to one part in piles**n,
        # and the places gathered are that share's digits. Find a part that is inside the position.
        for deals in count(self.rounds):
            parts = self.piles**deals
            part = -((1 - position) * parts // self.cards)
            if (part + 1) * self.cards <= position * parts:
                break
        digits = [part // self.piles**deal % self.piles for deal in range(deals)]
        return tuple(
            self.piles - digit if self.face_down and (deals - deal) % 2 == 0 else digit + 1
            for deal, digit in enumerate(digits)
        )

    def perform(self, secret: int) -> tuple[int, ...]:
        """Return the pile named after each deal, when it is always gathered into the middle."""
        position, replies = whole("secret", secret, 1, self.cards), []
        for _ in range(self.rounds):
            replies.append((position - 1) % self.piles + 1)
            position = self._gathered(position, self.piles // 2 + 1)
        return tuple(replies)

    def reveal(self, replies: Iterable[int]) -> int:
        """Return the card that gives these replies."""
        suspects = {card: card for card in range(1, self.cards + 1)}
        for pile in numbers("replies", replies, self.piles, self.rounds):
            suspects = {
                card: self._gathered(position, self.piles // 2 + 1)
                for card, position in suspects.items()
                if (position - 1) % self.piles + 1 == pile
            }
        if not suspects:
            raise NoSolution("no card gives those replies")
        return next(iter(suspects))


@attrs.frozen
class TwoDeals:
    """The cards are laid in rows, then again with rows and columns exchanged. Two rows are named.

    >>> TwoDeals(4, 5).perform(8), TwoDeals(4, 5).reveal((2, 3))
    ((2, 3), 8)
    """

    rows: int = size(4)
    cols: int = size(5)

    def perform(self, secret: int) -> tuple[int, int]:
        """Return the card's row in the first deal and in the second."""
        row, column = divmod(whole("secret", secret, 1, self.rows * self.cols) - 1, self.cols)
        return row + 1, column + 1

    def reveal(self, replies: Iterable[int]) -> int:
        """Return the card that lies in those two rows."""
        first, second = numbers("replies", replies, max(self.rows, self.cols), 2)
        first = whole("the first row", first, 1, self.rows)
        return (first - 1) * self.cols + whole("the second row", second, 1, self.cols)


@attrs.frozen
class MarceilDeal:
    """Repeated face-down deals. Five deals of 32 cards into four piles reverse the pack.

    >>> MarceilDeal().perform(3), MarceilDeal(deals=1).order[:4]
    (30, (29, 25, 21, 17))
    """

    cards: int = size(32, limit=10**4)
    piles: int = size(4)
    deals: int = size(5, 0, limit=10**3)

    @cached_property
    def order(self) -> tuple[int, ...]:
        """The pack after the deals, top card first."""
        pack = tuple(range(1, self.cards + 1))
        for _ in range(self.deals):
            pack = deal_and_gather(pack, min(self.piles, self.cards), face_down=True)
        return pack

    def perform(self, secret: int) -> int:
        """Return where the card ends."""
        return self.order.index(whole("secret", secret, 1, self.cards)) + 1

    def reveal(self, position: int) -> int:
        """Return the card that ends there."""
        return self.order[whole("position", position, 1, self.cards) - 1]
