"""Widgets."""

import functools
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import ClassVar, Self, TypeAlias

import attrs

from recreations.calculator.bases import put
from recreations.calculator.quotients import decimals, merged
from recreations.calculator.travel.touring import Touring, TravelRules
from recreations.calculator.wording import reworded
from recreations.core import CHANCE, Exact, InvalidOption, Outcome, Player, Solution, Traits, option
from recreations.core.budget import current
from recreations.core.text import normalize
from recreations.kit import Staged, Uniform
from recreations.kit.scene import Scene, scoreboard
from recreations.kit.spaces import Either, Space, Texts

Move: TypeAlias = int | str
Cities: TypeAlias = tuple[str, ...]

CITIES = (
    "Duluth", "Los_Angeles", "Omaha", "Phoenix", "Billings",
    "Cleveland", "Oklahoma_City", "Charleston", "Indianapolis", "Mobile",
)  # fmt: skip
SHORTEST, LONGEST = 100, 480
MILES_TO_TWO_GALLONS = (40, 44, 50, 55)  # With one to four in the car.
SEATS = len(MILES_TO_TWO_GALLONS)
_FAR = 10**12


@attrs.frozen(kw_only=True)
class Widgets(TravelRules):
    """Sell 75 widgets together and visit every city on your routes, on 150 gallons each.

    Chance gives each player six digits (`242839`), which stand for cities; equal digits side by
    side count once. Visit them in any order. Your first move is the city to start from, which
    counts as visited. Each day everyone travels 100 to 480 miles: name each city in turn and then
    `stop`, or `ride 0` to join the trip that player 0 has made today from where you are. A car
    with one to four people does 20, 22, 25 or 27.5 miles a gallon; its gallons, rounded down, are
    split evenly. Each city entered buys one widget a day. All lose if a tank is below 0 at the end
    of a day, or if somebody cannot make a legal trip.

    The bots' convention: start where the player before you did, and ride with anyone who has room.
    A driver heads for the nearest city that anyone in the car still owes, then sells what is left.
    """

    title: ClassVar[str] = "Widgets"

    players: int = option(4, "how many play", low=4, limit=12)
    widgets: int = option(75, "how many must be sold", low=0)
    gallons: int = option(150, "each player's fuel", low=0, limit=10**4)
    routes: tuple[int, ...] | None = option(None, "six digits for each player", low=0, high=999_999)
    cities: Cities = option(CITIES, "the cities for the digits 0 to 9")

    def validate(self) -> None:
        self.resolve("cities", self.ten_cities(self.cities))
        if self.routes is not None and len(self.routes) != self.players:
            raise InvalidOption(f"routes must be {self.players} numbers, one for each player")
        if any(
            self.map.find(word) for word in ("stop", *(f"ride {n}" for n in range(self.players)))
        ):
            raise InvalidOption("roads: no city may have the name of a move")

    def route(self, digits: int) -> Cities:
        """Return the visits that six digits call for, in alphabetical order."""
        return tuple(sorted(self.cities[digit] for digit in merged(f"{digits:06}")))

    @functools.cached_property
    def miles_to(self) -> Mapping[str, Mapping[str, int]]:
        """For each route city, the miles from everywhere, by roads that fit into a day."""
        import networkx as nx

        graph = self.map.graph()
        graph.remove_edges_from([(a, b) for a, b, far, _ in self.map.roads if far > LONGEST])
        return {
            c: nx.single_source_dijkstra_path_length(graph, c, weight="miles") for c in self.cities
        }

    def start(self) -> "WidgetsState":
        owed = tuple(map(self.route, self.routes or ()))
        return WidgetsState(self, owed, ("",) * self.players, (self.gallons,) * self.players, 0)


@attrs.frozen
class Car:
    """A day's trip, from its first city."""

    path: Cities
    miles: int
    riders: tuple[int, ...]


def _visited(owed: Cities, path: Cities) -> Cities:
    left = list(owed)
    for city in path:
        if city in left:
            left.remove(city)
    return tuple(left)


@attrs.frozen
class WidgetsState(Staged[Move], Touring[Widgets, Move]):
    owed: tuple[Cities, ...]
    places: Cities
    fuel: tuple[Exact, ...]
    sold: int  # Before today.
    seat: int = 0
    cars: tuple[Car, ...] = ()
    path: Cities = ()  # The cities that the mover has left today.
    miles: int = 0

    traits: ClassVar[Traits] = Traits(payoff="common", chance=True)

    @property
    def players(self) -> int:
        return len(self.places)

    @property
    def player(self) -> Player:
        return CHANCE if len(self.owed) < len(self.places) else self.seat

    def draw(self) -> Uniform[int]:
        return Uniform(range(10**6))

    def _legs(self) -> list[str]:
        exits = self.rules.map.exits[self.places[self.seat]]
        return [city for city, road in exits.items() if self.miles + road.miles <= LONGEST]

    def _lifts(self) -> dict[str, int]:
        here = None if self.path else self.places[self.seat]
        cars = [
            (n, c) for n, c in enumerate(self.cars) if c.path[0] == here and len(c.riders) < SEATS
        ]
        return {f"ride {rider}": n for n, car in cars for rider in car.riders}

    def choices(self) -> Sequence[Move]:
        if not self.places[self.seat]:
            return self.rules.map.cities
        return (*self._legs(), *self._lifts(), *(("stop",) if self.miles >= SHORTEST else ()))

    def read_move(self, text: str) -> Move:
        """Also read a route as its decimals, `.242839`, or as the quotient `14253 / 58693`."""
        if self.player is not CHANCE:
            return super().read_move(text)
        changes = [(r"^0?\.(?=\d{6}$)", "")]
        if terms := re.fullmatch(r"([1-9][0-9]{4})/([1-9][0-9]{4})=?", normalize(text)):
            changes = [(".+", decimals(int(terms[1]), int(terms[2]))[:6])]
        return reworded(super().read_move, text, *changes)

    def apply(self, move: Move) -> Self:
        move, rules, seat, here = self.require(move), self.rules, self.seat, self.places[self.seat]
        if isinstance(move, int):
            return attrs.evolve(self, owed=(*self.owed, rules.route(move)))
        if move == "stop":
            return self._parked((*self.cars, Car((*self.path, here), self.miles, (seat,))))
        if move not in rules.map.exits:
            car = self.cars[number := self._lifts()[move]]
            cars = put(self.cars, number, Car(car.path, car.miles, (*car.riders, seat)))
            return self._through(car.path[1:], (), 0)._parked(cars)
        if not here:
            return self._through((move,), (), 0)
        miles = self.miles + rules.map.exits[here][move].miles
        return self._through((move,), (*self.path, here), miles)

    def _through(self, cities: Cities, path: Cities, miles: int) -> Self:
        seat = self.seat
        owed = put(self.owed, seat, _visited(self.owed[seat], cities))
        places = put(self.places, seat, cities[-1])
        return type(self)(
            self.rules, owed, places, self.fuel, self.sold, seat, self.cars, path, miles
        )

    def _parked(self, cars: tuple[Car, ...]) -> Self:
        rules, fuel = self.rules, list(self.fuel)
        if self.seat + 1 < self.players:
            return type(self)(
                rules, self.owed, self.places, self.fuel, self.sold, self.seat + 1, cars
            )
        for car in cars:
            aboard = len(car.riders)
            gallons = 2 * car.miles // MILES_TO_TWO_GALLONS[aboard - 1]
            for rider in car.riders:
                fuel[rider] -= Fraction(gallons, aboard) if aboard > 1 else gallons
        sold = min(rules.widgets, self.sold + len({city for car in cars for city in car.path[1:]}))
        return type(self)(rules, self.owed, self.places, tuple(fuel), sold)

    def outcome(self) -> Outcome | None:
        if not self.places[self.seat]:
            return None
        if not (self.seat or self.path):
            if min(self.fuel) < 0:
                return Outcome.together(False, self.players, reason="a tank is empty")
            if self.sold == self.rules.widgets and not any(self.owed):
                return Outcome.together(True, self.players, reason="all is sold")
        if self.miles >= SHORTEST or self._legs() or self._lifts():
            return None
        return Outcome.together(False, self.players, reason=f"player {self.seat} has no trip")

    def solver(self) -> Solution[Move] | None:
        """Once the routes are known, prove a win by playing the convention to the end."""
        if self.player is CHANCE or self.outcome():
            return None
        state, line, rng = self, list[Move](), Random(0)
        while (outcome := state.outcome()) is None:
            current().spend()
            line.append(state.advise(rng))
            state = state.apply(line[-1])
        return self.won_by(line, "a convention") if outcome.winners else None

    def advise(self, rng: Random) -> Move:
        seat, here, miles_to = self.seat, self.places[self.seat], self.rules.miles_to
        group = [
            n for n in range(seat, self.players) if self.places[n] in ("", *(*self.path, here)[:1])
        ]
        owed = set(self.owed[seat])
        for rider in [n for n in group if n != seat][: SEATS - 1]:
            skipped = bool(self.places[rider])  # Its visit to the first city is counted already.
            owed.update(_visited(self.owed[rider], (*self.path, here)[skipped:]))
        if not here:
            remotest = max(sorted(owed), key=lambda a: sum(miles_to[a].get(b, 0) for b in owed))
            return self.cars[-1].path[0] if self.cars else remotest
        if lifts := self._lifts():
            return next(iter(lifts))
        exits, legs, may_stop = self.rules.map.exits[here], self._legs(), self.miles >= SHORTEST
        if goals := sorted(owed - {here}):
            way = miles_to[min(goals, key=lambda goal: miles_to[goal].get(here, _FAR))]
            usable = [city for city in exits if exits[city].miles <= LONGEST] if may_stop else legs
            step = min(usable, key=lambda city: exits[city].miles + way.get(city, _FAR))
            return step if step in legs else "stop"
        served = {*(*self.path, here)[1:], *(city for car in self.cars for city in car.path[1:])}
        return "stop" if may_stop else min(legs, key=lambda c: (c in served, exits[c].miles))

    def action_space(self) -> Space:
        return Either(["stop"], Texts("ride {}", range(self.players)), self.rules.map.cities)

    def scene(self, player: int | None = None) -> Scene:
        note = f"{self.sold} of {self.rules.widgets} sold; {self.miles} miles on this trip"
        fuel, owed = [f"{float(g):.2f}" for g in self.fuel], list(map(", ".join, self.owed))
        board = scoreboard(self, note, city=self.places, gallons=fuel, owes=owed)
        return self.signposted(self.places[self.seat], board)
