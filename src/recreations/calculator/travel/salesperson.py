"""Traveling Salesperson."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import ClassVar, Self

import attrs

from recreations.calculator.bases import best_of, less, solved
from recreations.calculator.quotients import next_term, route
from recreations.calculator.travel.roads import Metric
from recreations.calculator.travel.touring import TravelRules
from recreations.core import CHANCE, Outcome, Player, Position, Solution, Traits, option
from recreations.core.moves import read
from recreations.core.outcome import simplest
from recreations.kit import Staged, Uniform
from recreations.kit.scene import Scene, Table, status

CITIES = (
    "St_Louis", "Los_Angeles", "Bismarck", "Brownsville", "Minneapolis",
    "Portland", "Denver", "Jacksonville", "Pittsburgh", "Chattanooga",
)  # fmt: skip


@attrs.frozen(kw_only=True)
class TravelingSalesperson(TravelRules):
    """Visit the cities that a random quotient names, by the shortest or the fastest trip.

    Chance picks a five-digit number and a different divisor. The first six decimals of the
    quotient stand for cities, and equal digits side by side count once. Visit them in any order,
    starting and ending anywhere; a move is the next city's digit (`9`). A city named twice needs
    two visits with another between, and a move that would make this impossible is illegal. Each
    leg is a shortest path, and driving through a city is no visit. The score is the trip's cost.

    The book's maps are lost, so ours is a reconstruction; `roads` and `cities` replace it.
    """

    title: ClassVar[str] = "Traveling Salesperson"

    metric: Metric = option("miles", "what the trip should be short in")
    cities: tuple[str, ...] = option(CITIES, "the cities for the digits 0 to 9")

    def validate(self) -> None:
        self.resolve("cities", self.ten_cities(self.cities))

    def legs(self, trip: Sequence[int]) -> list[int]:
        """Return the cost of each leg of a trip through the cities with these digits."""
        cities = [self.cities[digit] for digit in trip]
        return [self.map.distances(a, metric=self.metric)[b] for a, b in pairwise(cities)]

    def start(self) -> "SalespersonState":
        return SalespersonState(self, (), (), ())


@attrs.frozen
class SalespersonState(Staged[int], Position[TravelingSalesperson, int]):
    terms: tuple[int, ...]
    ahead: tuple[int, ...]  # The visits still owed, ascending.
    trip: tuple[int, ...]

    players: ClassVar[int] = 1
    traits: ClassVar[Traits] = Traits(chance=True, score="low")

    @property
    def player(self) -> Player:
        return CHANCE if len(self.terms) < 2 else 0

    def draw(self) -> Uniform[int]:
        return next_term(self.terms)

    def choices(self) -> Sequence[int]:
        # A city with more than half the visits must have every other one, beginning now.
        digits = dict.fromkeys(self.ahead)
        pressing = [digit for digit in digits if 2 * self.ahead.count(digit) > len(self.ahead)]
        return pressing or [digit for digit in digits if digit not in self.trip[-1:]]

    def read_move(self, text: str) -> int:
        """Also read a city by its name."""
        cities, city = self.rules.cities, self.rules.city_named(text)
        if city in cities and self.player is not CHANCE and read(self.choices(), text) is None:
            if (digit := cities.index(city)) not in self.legal_moves():
                raise self.refusal(text)
            return digit
        return super().read_move(text)

    def apply(self, move: int) -> Self:
        move = self.require(move)
        if len(self.terms) < 2:
            ahead = sorted(route(self.terms[0], move, 6)) if self.terms else []
            return type(self)(self.rules, (*self.terms, move), tuple(ahead), ())
        return type(self)(self.rules, self.terms, less(self.ahead, move), (*self.trip, move))

    def outcome(self) -> Outcome | None:
        if self.ahead or not self.trip:
            return None
        cost = sum(self.rules.legs(self.trip))
        return Outcome.together(True, score=cost, reason=f"{cost} {self.rules.metric}")

    def _trips(self) -> Iterator[tuple[int, ...]]:
        if not self.ahead:
            yield self.trip
        for move in self.choices():
            yield from self.apply(move)._trips()

    def solver(self) -> Solution[int] | None:
        if self.player is CHANCE:
            from recreations.calculator.travel.mean_trip import mean_cost

            legs = [[self.rules.legs((a, b))[0] for b in range(10)] for a in range(10)]
            mean = simplest(mean_cost(legs, self.terms[0] if self.terms else None))
            return solved(self, (1,), (), "the best trip of every quotient", scores=(mean,))
        if not self.ahead:
            return None
        savings = {
            move: -min(sum(self.rules.legs(trip)) for trip in self.apply(move)._trips())
            for move in self.choices()
        }
        cost, method = -max(savings.values()), "shortest paths, then every order"
        return solved(
            self, (1,), best_of(savings), method, scores=(cost,), distance=len(self.ahead)
        )

    def action_space(self) -> Iterable[object]:
        return range(10)

    def scene(self, player: int | None = None) -> Scene:
        rules, digits = self.rules, list(dict.fromkeys((*self.trip[-1:], *self.ahead)))
        rows = [
            (a, rules.cities[a], self.ahead.count(a), *(rules.legs((a, b))[0] for b in digits))
            for a in digits
        ]
        header = ("digit", "city", "owed", *(f"to {digit}" for digit in digits))
        trip = ", ".join(rules.cities[digit] for digit in self.trip) or "not begun"
        note = f"the trip, of {sum(rules.legs(self.trip))} {rules.metric}: {trip}"
        return Table(
            rows, header, marked=(0,) if self.trip else (), caption=f"{note}\n{status(self)}"
        )
