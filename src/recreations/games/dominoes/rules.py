"""The three games, which differ in how tiles join and in how they score."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar, Final, Literal, Self

import attrs

from recreations.core import InvalidOption, Outcome, Rules, Traits, option
from recreations.core.checks import within
from recreations.core.text import brief, normalize
from recreations.games.dominoes.record import Event
from recreations.games.dominoes.state import DominoState, Ends, Lay
from recreations.games.dominoes.tiles import HALVES, MAX_TOP, NUMBERS, pips, set_size

# An open end is the number that it shows, or one of these.
CROSSWISE: Final = -1  # The far side of a matador.
DOUBLE: Final = 32  # Added to the number, for a double in muggins.

_PLAYS_KEPT = 4096


@attrs.frozen(kw_only=True)
class Tiling(Rules):
    """What the domino games share."""

    scores_in_play: ClassVar[bool] = False  # Otherwise the pips left decide.

    players: int = option(2, "how many play", low=2, high=4)
    top: int = option(6, "the highest number on a tile", low=1, limit=MAX_TOP)
    hand: int | None = option(None, "the tiles dealt to each: 7, or 6 for partners", low=1)
    draw: Literal["none", "one", "until-playable"] = option(
        "none", "what a player who cannot lay a tile takes from the stock"
    )
    first: int | Literal["draw"] = option(0, "the seat that leads, or a draw for it", low=0)
    hands: tuple[tuple[str, ...], ...] | None = option(None, "a fixed deal: each seat's tiles")
    open: bool = option(False, "whether all hands are seen")

    @abstractmethod
    def joins(self, ends: Ends, tile: int) -> Iterator[tuple[str, int, Ends]]:
        """Yield each way to add a tile: its text, the end that it covers, and those it opens."""

    def lead(self, tile: int) -> Ends:
        """Return the ends that the first tile opens."""
        return HALVES[tile]

    def points(self, ends: Ends) -> int:
        """Return the score for leaving these ends."""
        return 0

    @abstractmethod
    def result(self, hands: tuple[int, ...], scores: tuple[int, ...]) -> Outcome:
        """Judge a finished deal."""

    def end_name(self, end: int) -> str:
        if end == CROSSWISE:
            return "a matador"
        return f"double {end - DOUBLE}" if end >= DOUBLE else str(end)

    @property
    def sides(self) -> tuple[int, ...] | None:
        return None

    @property
    def branches(self) -> bool:
        """Whether there can be more than two ends."""
        return False

    def validate(self) -> None:
        if isinstance(self.first, int):
            within("first", self.first, 0, self.players - 1)
        if self.hands is not None:
            self._check_deal(self.hands)
            return
        hand = self.hand or (6 if self.sides else 7)
        self.resolve("hand", hand)
        if hand * self.players > set_size(self.top):
            raise InvalidOption(
                f"{self.players} hands of {brief(hand)} need more than the set's"
                f" {set_size(self.top)} tiles"
            )

    def _check_deal(self, hands: tuple[tuple[str, ...], ...]) -> None:
        if len(hands) != self.players or not all(hands):
            raise InvalidOption(f"hands must give tiles to each of {self.players} players")
        if self.hand is not None and {len(hand) for hand in hands} != {self.hand}:
            raise InvalidOption(f"hands must have {brief(self.hand)} tiles each, as hand says")
        dealt = set()
        for name in (normalize(name) for hand in hands for name in hand):
            if name not in NUMBERS or NUMBERS[name] >= set_size(self.top):
                raise InvalidOption(f"{brief(name)} is no tile of the double-{self.top} set")
            if NUMBERS[name] in dealt:
                raise InvalidOption(f"hands holds {name} twice")
            dealt.add(NUMBERS[name])

    @cached_property
    def traits(self) -> Traits:
        return Traits(
            sides=self.sides,
            payoff="zero-sum" if self.players == 2 or self.sides else "general",
            chance=self.hands is None or self.draw != "none" or self.first == "draw",
            hidden=not self.open,
            score="high",
        )

    @cached_property
    def settled_traits(self) -> Traits:
        """The traits once chance has no more part, which let a search prune."""
        return attrs.evolve(self.traits, chance=False)

    @cached_property
    def everything(self) -> int:
        """The mask of the whole set."""
        return (1 << set_size(self.top)) - 1

    @cached_property
    def face_up(self) -> Self:
        """These rules with all hands seen."""
        return attrs.evolve(self, open=True)

    @cached_property
    def _plays(self) -> dict[Ends, tuple[int, dict[int, list[Lay]]]]:
        return {}

    def plays(self, ends: Ends) -> tuple[int, dict[int, list[Lay]]]:
        """Return the mask of the tiles that fit these ends, and the ways to lay each."""
        found = self._plays.get(ends)
        if found is None:
            ways = {tile: self._lays(ends, tile) for tile in range(set_size(self.top))}
            ways = {tile: lays for tile, lays in ways.items() if lays}
            if len(self._plays) >= _PLAYS_KEPT:
                self._plays.clear()
            found = self._plays[ends] = sum(1 << tile for tile in ways), ways
        return found

    def _lays(self, ends: Ends, tile: int) -> list[Lay]:
        if not ends:
            return [Lay("{}-{}".format(*HALVES[tile]), tile, tuple(sorted(self.lead(tile))))]
        lays = []
        for text, covered, opened in self.joins(ends, tile):
            rest = [*ends, *opened]
            rest.remove(covered)
            lays.append(Lay(text, tile, tuple(sorted(rest))))
        return lays

    def start(self) -> DominoState:
        deal = [[NUMBERS[normalize(name)] for name in hand] for hand in self.hands or ()]
        log = tuple(Event(seat, "gets", tile) for seat, hand in enumerate(deal) for tile in hand)
        hands = tuple(sum(1 << tile for tile in hand) for hand in deal) or (0,) * self.players
        return DominoState.begin(self, hands, log)


@attrs.frozen(kw_only=True)
class Dominoes(Tiling):
    """Tiles are dealt one at a time, and the leader lays any of his: `6-4`. Each player in turn
    must then add a tile to an open end that shows the same number, naming that half first: `4-1`.
    One who cannot plays `pass`, or first `draw` if the stock is in use. Play stops when a hand is
    empty, or when nobody can lay or draw a tile.

    Of two players, the one left with fewer pips scores the difference. Of three or four, whoever
    went out, or else has the fewest pips, scores all the other hands. Partners sit opposite; the
    side that went out, or else has fewer pips, scores the other side's.

    Our rulings: one deal is one game; a tie for the fewest pips is a draw; a drawn tile that fits
    is laid at once; and the draw for the lead is one fair chance move, made only on request.
    """

    title: ClassVar[str] = "Dominoes"

    partners: bool = option(False, "whether four play as two sides")
    spinners: bool = option(False, "whether a double also opens its two other sides")

    @property
    def sides(self) -> tuple[int, ...] | None:
        return (0, 1, 0, 1) if self.partners else None

    @property
    def branches(self) -> bool:
        return self.spinners

    def validate(self) -> None:
        if self.partners and self.players != 4:
            raise InvalidOption(f"partners needs players=4, got {self.players}")
        super().validate()

    def lead(self, tile: int) -> Ends:
        high, low = HALVES[tile]
        return (high, *self._opened(high, low))

    def _opened(self, inner: int, outer: int) -> Ends:
        return (outer,) * (3 if self.spinners and inner == outer else 1)

    def joins(self, ends: Ends, tile: int) -> Iterator[tuple[str, int, Ends]]:
        for inner, outer in _turns(tile):
            if inner in ends:
                yield f"{inner}-{outer}", inner, self._opened(inner, outer)

    def result(self, hands: tuple[int, ...], scores: tuple[int, ...]) -> Outcome:
        sides = self.sides or range(self.players)
        totals = dict.fromkeys(sides, 0)
        for side, hand in zip(sides, hands, strict=True):
            totals[side] += pips(hand)
        if self.players > 2 and 0 in hands:
            best, reason = [sides[hands.index(0)]], "went out"
        else:
            best = [side for side, total in totals.items() if total == min(totals.values())]
            reason = "the fewest pips"
        if len(best) > 1:
            return Outcome.draw(self.players, scores=scores, reason="a tie for the fewest pips")
        own = totals.pop(best[0])
        won = sum(totals.values()) - (own if self.players == 2 else 0)
        winners = [seat for seat, side in enumerate(sides) if side in best]
        scores = tuple(won if side in best else 0 for side in sides)
        return Outcome.win(winners, self.players, scores=scores, reason=reason)


@attrs.frozen(kw_only=True)
class Matador(Dominoes):
    """As `dominoes`, but touching halves must add up to 7. A move names the joining half first.

    No half can join a 0, so there a matador is laid crosswise: `6-1m`. The matadors are the tiles
    that total 7, and 0-0. The far side of a crosswise matador takes a 0, or another matador; if
    that side and a 0 are both open, `6-1mm` picks the matador. Elsewhere a matador is an ordinary
    tile, which is how we read the book.

    With `wild`, the modern rule, a matador instead goes lengthwise on any end: `6-1@3` puts its 6
    against a 3. With another set than the double-six, the sum is one more than the top number.
    """

    title: ClassVar[str] = "Matador"

    double_blank: bool = option(True, "whether 0-0 is a matador")
    wild: bool = option(False, "whether a matador goes on any end, either half outward")

    def joins(self, ends: Ends, tile: int) -> Iterator[tuple[str, int, Ends]]:
        total, (high, low) = self.top + 1, HALVES[tile]
        is_matador = high + low == total or (self.double_blank and high == 0)
        for inner, outer in _turns(tile):
            for end in dict.fromkeys(ends):
                if inner == (0 if end == CROSSWISE else total - end):
                    yield f"{inner}-{outer}", end, self._opened(inner, outer)
                elif is_matador and self.wild:
                    yield f"{inner}-{outer}@{end}", end, self._opened(inner, outer)
        if is_matador and not self.wild:
            targets = [end for end in (0, CROSSWISE) if end in ends]
            for suffix, end in zip(("m", "mm"), targets, strict=False):
                yield f"{high}-{low}{suffix}", end, (CROSSWISE,)


@attrs.frozen(kw_only=True)
class Muggins(Tiling):
    """Tiles are dealt and laid as in `dominoes`, but points come during play. Whenever a player
    leaves the two ends adding up to a multiple of 5, he scores the quotient. A double lies
    crosswise, so at an end both its halves count; led, it counts once, and 5-5 makes 10. If both
    ends show the number and one is a double, `4-1d` joins the double and `4-1` the other.

    Our rulings: scoring is automatic; going out earns nothing; and when the deal ends the highest
    score wins.
    """

    title: ClassVar[str] = "Muggins"
    scores_in_play: ClassVar[bool] = True

    divisor: int = option(5, "the ends score when they add up to a multiple of this", low=1)

    def lead(self, tile: int) -> Ends:
        high, low = HALVES[tile]
        return (high + DOUBLE,) * 2 if high == low else (high, low)

    def joins(self, ends: Ends, tile: int) -> Iterator[tuple[str, int, Ends]]:
        for inner, outer in _turns(tile):
            targets = [end for end in (inner, inner + DOUBLE) if end in ends]
            for suffix, end in zip(("", "d"), targets, strict=False):
                yield f"{inner}-{outer}{suffix}", end, (outer + DOUBLE * (inner == outer),)

    def points(self, ends: Ends) -> int:
        # Only a lone double can be both ends.
        total = sum(end for end in ends if end < DOUBLE)
        total += sum(2 * (end - DOUBLE) for end in set(ends) if end >= DOUBLE)
        return 0 if total % self.divisor else total // self.divisor

    def result(self, hands: tuple[int, ...], scores: tuple[int, ...]) -> Outcome:
        return Outcome.by_score(scores, reason="the most points")


def _turns(tile: int) -> tuple[tuple[int, int], ...]:
    """Return the ways round that a tile can lie."""
    high, low = HALVES[tile]
    return ((high, low),) if high == low else ((high, low), (low, high))
