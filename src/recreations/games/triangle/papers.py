"""The options and the set-up of Pascal's Papers."""

from functools import cached_property
from typing import ClassVar

import attrs

from recreations.core import InvalidOption, Rules, Traits, option
from recreations.core.text import brief
from recreations.games.triangle.heist import JAIL_TURNS, Heist, Thief
from recreations.games.triangle.library import HOME, NUMBERS, SHELVES, SPINS
from recreations.kit import Weighted

_ARTIFACTS = (10, 15, 20, 21, 28, 35, 36, 45, 55, 66,
              84, 120, 165, 210, 220, 330, 462, 495, 792, 924)  # fmt: skip
_OFFICERS = ("guard", "orthogonal", "fibonacci", "compass", "diagonal")
_TEAM = tuple(
    piece
    for rank, kind in enumerate(_OFFICERS)
    for r in [12 - 2 * rank]
    for piece in (
        f"white-{kind}@{r},{r}",
        f"white-one@{r - 1},{r - 1}",
        f"brown-one@{r},0",
        f"brown-{kind}@{r - 1},0",
    )
)


@attrs.frozen(kw_only=True)
class PascalsPapers(Rules):
    """Thieves try to carry six papers home to the apex from the library, the multiples of 7. The
    curators try to land on the numbers of all the artifact cards first, or to catch a laden thief
    with a guard. Even seats are thieves and odd seats curators, except that of three players both
    1 and 2 are curators, and the thief moves after each.

    A turn is a spin (`spin:compass`) and then a move of that kind (`0,0-4,2`), or `pass` if there
    is none. `one` is a step; `orthogonal`, `diagonal` and `fibonacci` are rides, and `compass` is
    any ride; `hockey` jumps from a 1 to the blade of a hockey stick; `dice` jumps to the row and
    place rolled (`roll:8,3`). A curator moves a piece of the kind spun: for `hockey` any that is on
    a 1, and for `dice` a guard (`guard:12,12`).

    A thief captures a piece by landing on it, in the library only by the dice. Landing on a paper
    takes it and earns another turn, or by the dice banks all he has at once. A piece that lands on
    a laden thief jails him for three turns, less if he calls the parity of a rolled cell (`even`),
    and must then leave the library (`place:5,0`). A guard that lands on a thief by the dice wins if
    he is laden; if not, he goes home and a captured piece is freed (`free:white-compass@5,5`).

    The spinner and the cards are missing from the book, so both are reconstructions, and options.
    It counts 13 pieces of each colour but lists 10, and we follow the list. The manual's page of
    errata has the rulings where the book is silent.
    """

    title: ClassVar[str] = "Pascal's Papers"

    players: int = option(2, "how many play", low=2, high=4)
    spinner: tuple[int, int, int, int, int, int, int] = option(
        (1,) * 7, f"the weights of {', '.join(SPINS)}", low=0
    )
    artifacts: tuple[int, ...] = option(_ARTIFACTS, "the numbers on the cards still face down")
    max_turns: int | None = option(2000, "the turns after which it is a draw", low=1)
    team: tuple[str, ...] = option(_TEAM, "the team's pieces; one without @CELL is captured")
    thieves: tuple[str, ...] | None = option(None, "each thief's cell (default: home)")
    carried: tuple[int, ...] | None = option(None, "the papers that each thief holds", low=0)
    jail: tuple[int, ...] | None = option(
        None, "the turns that each thief has yet to serve", low=0, high=JAIL_TURNS
    )
    turn: int = option(0, "who starts: 0 or 2 a thief, 1 white, 3 brown", low=0, high=3)
    papers: tuple[str, ...] = option(SHELVES, "the cells on which papers lie; the rest are banked")

    def validate(self) -> None:
        if not any(w for spin, w in zip(SPINS, self.spinner, strict=True) if spin != "hockey"):
            raise InvalidOption("the spinner needs a weight on something other than hockey")
        if not self.artifacts or not set(self.artifacts) <= set(NUMBERS.values()):
            raise InvalidOption(
                f"artifacts must be numbers on the board, got {brief(self.artifacts)}"
            )
        thieves = 2 if self.players == 4 else 1
        for field, default in (("thieves", HOME), ("carried", 0), ("jail", 0)):
            if getattr(self, field) is None:
                self.resolve(field, (default,) * thieves)
            if len(getattr(self, field)) != thieves:
                raise InvalidOption(f"{field} must have {thieves} items for {self.players} players")
        self._check_position()

    def _thieves(self) -> tuple[Thief, ...]:
        return tuple(map(Thief, self.thieves or (), self.carried or (), self.jail or ()))

    def _check_position(self) -> None:
        if len(self.team) > len(_TEAM):
            raise InvalidOption(f"team has {len(_TEAM)} pieces at most, got {len(self.team)}")
        for thief in self._thieves():
            if thief.carried and thief.cell == HOME:
                raise InvalidOption("a thief at home has banked his papers, and carries none")
            if thief.jail and thief.cell != HOME:
                raise InvalidOption(f"a thief in jail must be on {HOME}")
        taken = [cell for cell in self.thieves or () if cell != HOME]
        for piece in self.team:
            name, _, cell = piece.partition("@")
            colour, _, kind = name.partition("-")
            if colour not in ("white", "brown") or kind not in ("one", *_OFFICERS) or cell == HOME:
                raise InvalidOption(f"team: {brief(piece)} is not a piece like white-guard@12,12")
            taken += [cell] if cell else []
        for cell in taken:
            if cell not in NUMBERS or taken.count(cell) > 1:
                raise InvalidOption(f"{brief(cell)} is not a cell, or holds two pieces")
        if not set(self.papers) <= set(SHELVES) or len(set(self.papers)) < len(self.papers):
            raise InvalidOption(f"papers must be different cells among {' '.join(SHELVES)}")
        if len(self.papers) + sum(self.carried or ()) > len(SHELVES):
            raise InvalidOption(f"there are only {len(SHELVES)} papers to lie or be carried")

    @cached_property
    def traits(self) -> Traits:
        sides = (0, 1, 1) if self.players == 3 else (0, 1, 0, 1)[: self.players]
        return Traits(sides=sides, chance=True, loops=self.max_turns is None)

    @cached_property
    def seats(self) -> tuple[int, ...]:
        """Who plays each of the four turns of a round."""
        return {2: (0, 1, 0, 1), 3: (0, 1, 0, 2), 4: (0, 1, 2, 3)}[self.players]

    @cached_property
    def spins(self) -> tuple[Weighted[str], Weighted[str]]:
        """The spinner without its hockey stick, and with it."""
        weights = {f"spin:{spin}": w for spin, w in zip(SPINS, self.spinner, strict=True)}
        return Weighted(weights | {"spin:hockey": 0}), Weighted(weights)

    def start(self) -> Heist:
        pieces = [piece.partition("@") for piece in self.team]
        return Heist(
            self,
            team=tuple(sorted((cell, name) for name, _, cell in pieces)),
            thieves=self._thieves(),
            lying=frozenset(self.papers),
            cards=frozenset(self.artifacts),
        ).opening(self.turn)
