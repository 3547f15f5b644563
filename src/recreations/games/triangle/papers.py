"""Pascal's Papers: its options and set-up, and a game in progress."""

import re
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Literal, cast

import attrs

from recreations.core import CHANCE, InvalidOption, Outcome, Player, Position, Rules, Traits, option
from recreations.core.budget import off_the_clock
from recreations.core.text import brief, normalize
from recreations.games.solitaire.puzzle import fill_defaults
from recreations.games.triangle.library import (
    HOME,
    LAST_ROW,
    LIBRARY,
    NUMBERS,
    ONES,
    PLACES,
    SHELVES,
    SPINS,
    THROWS,
    Thief,
    reach,
)
from recreations.kit import Drawing, Weighted
from recreations.kit.scene import Cell, Honeycomb, status
from recreations.kit.spaces import Either, Space, Texts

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
THIEVES, CURATORS = 0, 1
JAIL_TURNS = 3
CAPTURED = ""

_ROLLS = {f"roll:{cell}": ways for cell, ways in THROWS.items()}
_ANY_ROLL = Weighted(_ROLLS)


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
        fill_defaults(self, thieves=(HOME,) * thieves, carried=(0,) * thieves, jail=(0,) * thieves)
        for field in ("thieves", "carried", "jail"):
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
        loops = self.max_turns is None
        return Traits(sides=sides, payoff="zero-sum", bounds=(-1, 1), chance=True, loops=loops)

    @cached_property
    def seats(self) -> tuple[int, ...]:
        """Who plays each of the four turns of a round."""
        return {2: (0, 1, 0, 1), 3: (0, 1, 0, 2), 4: (0, 1, 2, 3)}[self.players]

    @cached_property
    def spins(self) -> tuple[Weighted[str], Weighted[str]]:
        """The spinner without its hockey stick, and with it."""
        weights = {f"spin:{spin}": w for spin, w in zip(SPINS, self.spinner, strict=True)}
        return Weighted(weights | {"spin:hockey": 0}), Weighted(weights)

    def start(self) -> "Heist":
        pieces = [piece.partition("@") for piece in self.team]
        return Heist(
            self,
            team=tuple(sorted((cell, name) for name, _, cell in pieces)),
            thieves=self._thieves(),
            lying=frozenset(self.papers),
            cards=frozenset(self.artifacts),
        ).opening(self.turn)


@attrs.frozen
class Heist(Drawing[str], Position[PascalsPapers, str]):
    """The position, and how far the turn has come.

    Attributes:
        team: Each piece's cell, or `CAPTURED`, and its name; sorted, so that twins are alike.
        cards: The numbers of the cards still face down.
        turn: Which of a round's four turns it is: thieves have the even ones.
        detail: What the stage needs: the spin, the guard's or the catcher's cell, or the call.
    """

    team: tuple[tuple[str, str], ...]
    thieves: tuple[Thief, ...]
    lying: frozenset[str]
    cards: frozenset[int]
    turn: int = 0
    turns: int = 0
    stage: Literal["spin", "move", "roll", "call", "appeal", "place", "free", "caught"] = "spin"
    detail: str = ""

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def traits(self) -> Traits:
        return self.rules.traits

    @property
    def player(self) -> Player:
        return CHANCE if self.stage in ("spin", "roll", "appeal") else self.rules.seats[self.turn]

    @property
    def banked(self) -> int:
        return len(SHELVES) - len(self.lying) - sum(thief.carried for thief in self.thieves)

    @property
    def _thief(self) -> int | None:
        """Which thief has the turn, if one has."""
        return None if self.turn % 2 else self.turn // 2 % len(self.thieves)

    @cached_property
    def _pieces(self) -> dict[str, str]:
        return {cell: name for cell, name in self.team if cell != CAPTURED}

    @cached_property
    def _occupied(self) -> set[str]:
        return {*self._pieces, *(thief.cell for thief in self.thieves)}

    def outcome(self) -> Outcome | None:
        if self.banked == len(SHELVES):
            return self._won_by(THIEVES, "all the papers are banked")
        if self.stage == "caught" or not self.cards:
            return self._won_by(CURATORS, "caught red-handed" if self.cards else "all cards turned")
        if self.turns == self.rules.max_turns:
            return Outcome.draw(self.players, reason="out of turns")
        return None

    def _won_by(self, side: int, reason: str) -> Outcome:
        seats = [seat for seat in range(self.players) if self.traits.side(seat) == side]
        return Outcome.win(seats, self.players, reason=reason)

    # What may happen next.

    def _barred(self, *, dice: bool) -> set[str]:
        """Return the cells on which the mover may not land."""
        if self._thief is not None:
            thieves = {thief.cell for thief in self.thieves} - {HOME}
            return thieves if dice else thieves | LIBRARY.intersection(self._pieces)
        innocent = () if dice else (thief.cell for thief in self.thieves if not thief.carried)
        return {HOME, *self._pieces, *self.lying, *innocent}

    def draw(self) -> Weighted[str]:
        if self.stage == "spin":
            thief = self._thief
            return self.rules.spins[thief is None or NUMBERS[self.thieves[thief].cell] == 1]
        if self.stage == "appeal":
            return _ANY_ROLL
        return Weighted(_ROLLS | {f"roll:{cell}": 0 for cell in self._barred(dice=True)})

    def _movers(self, spin: str) -> list[str]:
        """Return the cells of the pieces that may answer a spin."""
        if self._thief is not None:
            return [self.thieves[self._thief].cell]
        colour = "" if self.players == 2 else "white" if self.turn == 1 else "brown"
        kind = {"dice": "guard", "hockey": ""}.get(spin, spin)
        pieces = self._pieces.items()
        return [cell for cell, name in pieces if name.startswith(colour) and name.endswith(kind)]

    @cached_property
    def _moves(self) -> Sequence[str]:
        if self.outcome() is not None:
            return ()
        if self.player is CHANCE:
            return self.draw().moves
        if self.stage == "call":
            return ("even", "odd")
        if self.stage == "place":
            return tuple(f"place:{cell}" for cell in self._free_ones())
        if self.stage == "free":
            names = dict.fromkeys(name for cell, name in self.team if cell == CAPTURED)
            return tuple(f"free:{name}@{cell}" for name in names for cell in self._free_ones())
        spin, barred = self.detail, self._barred(dice=False)
        if spin == "dice":
            return tuple(f"guard:{cell}" for cell in self._movers(spin)) or ("pass",)
        return tuple(
            f"{source}-{target}"
            for source in self._movers(spin)
            for target in reach(spin, source, self._occupied)
            if target not in barred
        ) or ("pass",)

    def _free_ones(self) -> list[str]:
        return [cell for cell in ONES if cell not in self._occupied]

    def legal_moves(self) -> Sequence[str]:
        return self._moves

    def read_move(self, text: str) -> str:
        """Take the two dice in either order."""
        if dice := re.fullmatch(r"roll:(\d+),(\d+)", normalize(text)):
            turned = f"roll:{dice[2]},{dice[1]}"
            text = turned if turned in _ROLLS else text
        return super().read_move(text)

    # What a move does.

    def apply(self, move: str) -> "Heist":
        move = self.require(move)
        verb, _, what = move.partition(":")
        if verb == "pass":
            return self._next_turn()
        if verb == "spin":
            rolls = what == "dice" and self._thief is not None
            return self._with(stage="roll" if rolls else "move", detail=what)
        if verb == "guard":
            return self._with(stage="roll", detail=what)
        if self.stage == "call":
            return self._with(stage="appeal", detail=move)
        if self.stage == "appeal":
            return self._appeal(heard=NUMBERS[what] % 2 == (self.detail == "odd"))
        if verb == "place":
            return self._shifted(self.detail, self._pieces[self.detail], what)._next_turn()
        if verb == "free":
            return self._shifted(CAPTURED, *what.split("@"))._next_turn()
        source, target = (self.detail, what) if verb == "roll" else move.split("-")
        if self._thief is not None:
            return self._thief_lands(self._thief, target, dice=verb == "roll")
        return self._piece_lands(source, target, dice=verb == "roll")

    def _with(self, **changes: Any) -> "Heist":
        return attrs.evolve(self, **changes)

    def _with_thief(self, which: int, thief: Thief) -> "Heist":
        return self._with(thieves=(*self.thieves[:which], thief, *self.thieves[which + 1 :]))

    def _shifted(self, source: str, name: str, target: str) -> "Heist":
        team = list(self.team)
        team[team.index((source, name))] = (target, name)
        return self._with(team=tuple(sorted(team)))

    def _next_turn(self, *, again: bool = False) -> "Heist":
        turn = self.turn if again else (self.turn + 1) % 4
        return self.opening(turn, 0 if self.rules.max_turns is None else self.turns + 1)

    def opening(self, turn: int, turns: int = 0) -> "Heist":
        """Return this position at the start of one of the round's four turns."""
        jailed = turn % 2 == 0 and self.thieves[turn // 2 % len(self.thieves)].jail
        return self._with(turn=turn, turns=turns, stage="call" if jailed else "spin", detail="")

    def _appeal(self, *, heard: bool) -> "Heist":
        which = self._thief or 0
        if heard:
            return self._with_thief(which, Thief(HOME))._with(stage="spin", detail="")
        return self._with_thief(which, Thief(HOME, 0, self.thieves[which].jail - 1))._next_turn()

    def _thief_lands(self, which: int, target: str, *, dice: bool) -> "Heist":
        state, found = self._with(lying=self.lying - {target}), target in self.lying
        if target in self._pieces:
            state = state._shifted(target, self._pieces[target], CAPTURED)
        banks = target == HOME or (found and dice)
        thief = Thief(HOME) if banks else Thief(target, self.thieves[which].carried + found)
        return state._with_thief(which, thief)._next_turn(again=found and not dice)

    def _piece_lands(self, source: str, target: str, *, dice: bool) -> "Heist":
        name = self._pieces[source]
        state = self._shifted(source, name, target)._with(cards=self.cards - {NUMBERS[target]})
        which = next((n for n, thief in enumerate(self.thieves) if thief.cell == target), None)
        if which is None:
            return state._next_turn()
        carried = self.thieves[which].carried
        shelves = [cell for cell in SHELVES if cell not in self.lying][:carried]
        state = state._with(lying=self.lying.union(shelves))
        state = state._with_thief(which, Thief(HOME, 0, JAIL_TURNS if carried else 0))
        if dice and carried:
            return state._with(stage="caught", detail="")
        if dice and len(self._pieces) < len(self.team) and state._free_ones():
            return state._with(stage="free", detail="")
        if dice or target not in LIBRARY:
            return state._next_turn()
        if name.endswith("one") or not state._free_ones():
            return state._shifted(target, name, source)._next_turn()
        return state._with(stage="place", detail=target)

    def estimate(self) -> Sequence[float]:
        from recreations.games.triangle.odds import thieves_lead  # NumPy is slow to import.

        lead = thieves_lead(
            self.rules.spinner,
            self._pieces,
            self.thieves,
            self.lying,
            self.cards,
            curators_move=self._thief is None,
            captured_officers=sum(not (cell or name.endswith("one")) for cell, name in self.team),
        )
        return [-lead if self.traits.side(seat) else lead for seat in range(self.players)]

    def advise(self, rng: Random) -> str:
        """Look ahead to the next spin and the best answer to it."""
        from recreations.solvers.bots.expectimax import by_expectimax

        with off_the_clock():
            self.estimate()  # The first imports NumPy and fills a table.
        return cast(str, by_expectimax(self, rng, plies=2))

    def action_space(self) -> Space:
        names = sorted({name for _, name in self.team})
        frees, places = Texts("free:{}@{}", names, ONES), Texts("place:{}", ONES)
        walks, guards = Texts("{}-{}", PLACES, PLACES), Texts("guard:{}", PLACES)
        return Either(["even", "odd", "pass"], walks, guards, places, frees)

    def scene(self, player: int | None = None) -> Honeycomb:
        def shown(cell: str) -> Cell:
            tint = 9 if cell in LIBRARY else None
            here = [thief for thief in self.thieves if thief.cell == cell]
            if here:
                return Cell("".join(f"T{thief.carried or ''}" for thief in here), 2, tint=tint)
            if cell in self._pieces:
                colour, kind = self._pieces[cell].split("-")
                text = colour[0] + ("S" if kind == "one" else kind[0].upper())
                return Cell(text, int(colour == "brown"), tint=tint)
            if cell in self.lying:
                return Cell("[P]", glyph="P", marked=True)
            return Cell(str(NUMBERS[cell]), tint=tint)

        roles = [("thief", "curator")[self.traits.side(seat)] for seat in range(self.players)]
        names = [f"player {seat} ({role})" for seat, role in enumerate(roles)]
        spun = f", by {self.detail}" if self.stage == "move" else ""
        cards = " ".join(map(str, sorted(self.cards)))
        notes = [
            "a cell is row,place, both from 0",
            "T thief, P paper, w white, b brown, G guard, S one step,",
            "O orthogonal, D diagonal, F fibonacci, C compass",
            f"banked: {self.banked}; cards left: {cards or 'none'}",
            *(
                f"player {2 * n}'s thief: " + (f"in jail for {t.jail}" if t.jail else t.cell)
                for n, t in enumerate(self.thieves)
            ),
            *(f"a paper lies under {cell}" for cell in sorted(self.lying & self._occupied)),
            status(self, names) + spun,
        ]
        rows = [[shown(f"{r},{k}") for k in range(r + 1)] for r in range(LAST_ROW + 1)]
        return Honeycomb(rows, row_names=list(map(str, range(len(rows)))), caption="\n".join(notes))
