"""The Board Game."""

import functools
from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import Seated, best_of, put, solved
from recreations.calculator.wording import reworded
from recreations.core import CHANCE, Outcome, Player, Rules, Solution, Traits, option
from recreations.core.budget import off_the_clock
from recreations.core.errors import InvalidOption
from recreations.core.text import several
from recreations.kit import Staged, Uniform
from recreations.kit.scene import Cell, Grid, Scene, status

Move: TypeAlias = int | str

RIM = 28
SQUARES = range(RIM)
FACES = range(1, 7)
DIRECTIONS = {"cw": -1, "ccw": 1}
GONE = -1
_DIE = Uniform(FACES)
_CELLS = (
    *((n, 0) for n in range(7)),
    *((7, n) for n in range(7)),
    *((7 - n, 7) for n in range(7)),
    *((0, 7 - n) for n in range(7)),
)


def distance(square: int, opponent: int, die: int, by_formula: bool) -> int:
    """Return how far a chip goes from `square` when the next player's is on `opponent`."""
    if not by_formula:
        return die + square % 7 + 1
    d, o = die, opponent % 7 + 1
    return abs((d + o, 2 * d, 2 * d - 2, 2 * o - d, 2 * d - o, d * o // 2, 7 * d // 2)[square % 7])


@attrs.frozen(kw_only=True)
class BoardGame(Rules):
    """Chase each other round the rim of a chessboard; landing on another chip wins.

    The 28 squares are numbered from 0, anticlockwise from the top left, and labelled 1 to 7 four
    times over. Roll a die (`5`) and go that far plus your square's label, `cw` or `ccw`. Two
    players start on 21 and 7; more, on 21, 14, 7 and 0. A chip that has yet to leave its usual
    corner cannot be hit. With `cooperative`, chips that meet retire until at most one is left, and
    everyone pays the number of moves made.

    In the complex version, with die d and the next player's label o, the distances from labels 1
    to 7 are d+o, 2d, 2d-2, 2o-d, 2d-o, do/2 and 7d/2, without sign or fraction.

    Partners need no convention: the bot moves where a meeting is likeliest.
    """

    title: ClassVar[str] = "The Board Game"

    players: int = option(2, "how many play", low=2, high=4)
    cooperative: bool = option(False, "try to meet in the fewest moves")
    squares: tuple[int, ...] | None = option(None, "where the chips start", low=0, high=RIM - 1)
    max_moves: int = option(200, "the moves after which play stops", low=1, limit=1000)
    complex: bool = option(False, "each label has its own formula")

    def validate(self) -> None:
        squares = self.squares
        if squares is not None and not len(squares) == len(set(squares)) == self.players:
            raise InvalidOption(f"squares must be {self.players} different squares")

    @functools.cached_property
    def traits(self) -> Traits:
        if self.cooperative:
            return Traits(payoff="common", chance=True)
        return Traits(payoff="zero-sum" if self.players == 2 else "general", chance=True)

    def start(self) -> "BoardGameState":
        corners = (21, 7) if self.players == 2 else (21, 14, 7, 0)[: self.players]
        return BoardGameState(self, self.squares or corners, 0, 0, 0, None)


@functools.cache
def _reaches(by_formula: bool) -> tuple[tuple[tuple[int, ...], ...], ...]:
    return tuple(
        tuple(tuple(distance(own, other, die, by_formula) for other in SQUARES) for own in SQUARES)
        for die in FACES
    )


@attrs.frozen
class BoardGameState(Staged[Move], Seated[BoardGame, Move]):
    squares: tuple[int, ...]
    seat: int
    die: int
    moves: int
    winner: int | None

    @property
    def player(self) -> Player:
        return self.seat if self.die else CHANCE

    @property
    def traits(self) -> Traits:
        return self.rules.traits

    def draw(self) -> Uniform[int]:
        return _DIE

    def choices(self) -> Sequence[Move]:
        return ("cw", "ccw")

    def _next(self, squares: tuple[int, ...]) -> int:
        seats = (*range(self.seat + 1, len(squares)), *range(self.seat + 1))
        return next((seat for seat in seats if squares[seat] != GONE), self.seat)

    def _distance(self) -> int:
        own, other = self.squares[self.seat], self.squares[self._next(self.squares)]
        return distance(own, other, self.die, self.rules.complex)

    def read_move(self, text: str) -> Move:
        ways = ("^clockwise$", "cw"), ("^(counter|anti)-?clockwise$", "ccw")
        return reworded(super().read_move, text, *ways)

    def apply(self, move: Move) -> Self:
        move, rules, seat, squares = self.require(move), self.rules, self.seat, self.squares
        if isinstance(move, int):
            return type(self)(rules, squares, seat, move, self.moves, None)
        square = (squares[seat] + DIRECTIONS[move] * self._distance()) % RIM
        exposed = squares if rules.squares else squares[: self.moves]
        hit = [other for other, at in enumerate(exposed) if at == square and other != seat]
        squares = put(squares, seat, square)
        if hit and rules.cooperative:
            squares = put(put(squares, seat, GONE), hit[0], GONE)
        winner = seat if hit and not rules.cooperative else None
        return type(self)(rules, squares, self._next(squares), 0, self.moves + 1, winner)

    def outcome(self) -> Outcome | None:
        players = len(self.squares)
        if self.winner is not None:
            return Outcome.win(self.winner, players, reason="landed on another chip")
        met = self.squares.count(GONE) >= players - 1
        if not met and self.moves < self.rules.max_moves:
            return None
        reason = "the chips have met" if met else "the moves have run out"
        if self.rules.cooperative:
            return Outcome((-self.moves,) * players, range(players * met), reason=reason)
        return Outcome.draw(players, reason=reason)

    def solver(self) -> Solution[Move] | None:
        if self.outcome():
            return None
        with off_the_clock():
            from recreations.calculator.dice.board_tables import column, table
        rules, seats, tables = self.rules, range(self.players), functools.cache(table)

        def payoffs(state: Self) -> tuple[Fraction, ...]:
            if outcome := state.outcome():
                return tuple(map(Fraction, outcome.payoffs))
            if state.die or not (rules.squares or state.moves >= rules.players - 1):
                results = [payoffs(state.apply(move)) for move in state.legal_moves()]
                if state.die:
                    return max(results, key=lambda result: result[state.seat])
                return tuple(sum(each, Fraction()) / 6 for each in zip(*results, strict=True))
            # The tables are for the moment before a roll, once every other chip can be hit.
            turns = state.squares[state.seat :] + state.squares[: state.seat]
            squares, left = [at for at in turns if at != GONE], rules.max_moves - state.moves
            values = tables(len(squares), rules.cooperative, _reaches(rules.complex), left)
            worths = [Fraction(value, 6**left) for value in values[:, column(squares, RIM)]]
            if rules.cooperative:
                return (worths[0] - state.moves,) * rules.players
            return tuple(worths[seat - state.seat] for seat in seats)

        rivals = rules.players > 2 and not rules.cooperative
        method = "max-n backward induction, ties broken by move order" * rivals
        choices = self.choices() if self.die else ()
        best = best_of({move: payoffs(self.apply(move))[self.seat] for move in choices})
        return solved(self, payoffs(self), best, method or "backward induction")

    def _prospect(self, seat: int, depth: int) -> float:
        """Look a few moves ahead, taking everyone else to pounce when they can."""
        together = self.rules.cooperative
        if outcome := self.outcome():
            return self.squares.count(GONE) + depth if together else float(outcome.payoffs[seat])
        if not depth:
            return self.squares.count(GONE)
        if not self.die:
            return sum(self.apply(die)._prospect(seat, depth) for die in FACES) / len(FACES)
        values = [self.apply(move)._prospect(seat, depth - 1) for move in self.choices()]
        return max(values) if together or self.seat == seat else min(values)

    def advise(self, rng: Random) -> Move:
        prospects = {move: self.apply(move)._prospect(self.seat, 2) for move in self.choices()}
        return rng.choice(best_of(prospects))

    def action_space(self) -> Iterable[object]:
        return self.choices()

    def scene(self, player: int | None = None) -> Scene:
        cells: list[list[object]] = [[None] * 8 for _ in range(8)]
        for square, (row, column) in enumerate(_CELLS):
            cells[row][column] = square % 7 + 1
            if square in self.squares:
                owner = self.squares.index(square)
                cells[row][column] = Cell(owner=owner, glyph=f"p{owner}")
        notes = [
            f"player {seat} ({Cell(owner=seat)}) "
            + ("has retired" if at == GONE else f"is on label {at % 7 + 1}")
            for seat, at in enumerate(self.squares)
        ]
        if self.die:
            notes.append(f"the die shows {self.die}: go {several(self._distance(), 'square')}")
        return Grid(cells, caption="\n".join((*notes, status(self))))
