"""Ten cards laid face down on the ten keys: the table of three games."""

import functools
from collections.abc import Iterable, Sequence

import attrs

from recreations.calculator.bases import R, less
from recreations.calculator.wording import ACE, reworded
from recreations.core import CHANCE, Position
from recreations.kit import Deck, Staged
from recreations.kit.scene import Cell, Grid

ALL_KEYS = tuple(range(10))


@functools.cache
def picks(keys: tuple[int, ...]) -> tuple[str, ...]:
    """Return the moves that take a key (`k9`) or its card (`c9`)."""
    return tuple(f"{kind}{key}" for kind in "kc" for key in keys)


@attrs.frozen
class Keypad:
    """The keys not yet chosen, the cards not yet seen, and the pick that waits for its card."""

    deck: Deck[int]
    keys: tuple[int, ...] = ALL_KEYS
    pick: str = ""

    @property
    def mean(self) -> float:
        """What the next card is worth."""
        return sum(self.deck.cards) / len(self.deck)

    def picked(self, pick: str, turning: bool = True) -> "Keypad":
        return Keypad(self.deck, less(self.keys, int(pick[1])), pick if turning else "")

    def turned(self, card: int) -> "Keypad":
        return Keypad(self.deck.without(card), self.keys)

    def shares(self, card: int) -> tuple[int, int]:
        """Return what the picker gets when this card is turned, and what is left over."""
        key = int(self.pick[1])
        return (key, card) if self.pick[0] == "k" else (card, key)

    def grid(self) -> Grid:
        def cell(key: int) -> Cell:
            waiting = self.pick[1:] == str(key)
            return Cell(self.pick if waiting else str(key) * (key in self.keys), marked=waiting)

        rows = [[cell(key) for key in range(low, low + 3)] for low in (7, 4, 1)]
        return Grid([*rows, [cell(0), None, None]], caption="k takes a key, and c its card")


@attrs.frozen
class KeypadState(Staged[int | str], Position[R, int | str]):
    """A position in which a player picks from the keypad, or chance turns a card."""

    pad: Keypad

    def draw(self) -> Deck[int]:
        return self.pad.deck

    def choices(self) -> Sequence[int | str]:
        return picks(self.pad.keys)

    def read_move(self, text: str) -> int | str:
        """Also read `enters 9` and `card on 9`. In the book, `card 5` is the card that shows."""
        key, card = r"^(enters?|key|(?=\d$))", "^(cardon(key)?|didnotenter)"
        picking = (key, "k"), (card, "c"), (r"^bid(?=\d\d)", "")
        changes = (("^(card|draws)", ""), ACE) if self.player is CHANCE else picking
        return reworded(super().read_move, text, *changes)

    def action_space(self) -> Iterable[object]:
        return picks(ALL_KEYS)
