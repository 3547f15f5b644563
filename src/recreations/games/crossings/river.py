"""The engine of every river crossing."""

import sys
from abc import abstractmethod
from collections.abc import Hashable, Iterator
from functools import cached_property
from math import comb
from typing import Literal

import attrs

from recreations.core import (
    InvalidOption,
    Outcome,
    Position,
    Rules,
    Solution,
    TooLarge,
    Traits,
    option,
)
from recreations.core.text import brief, normalize, suggest
from recreations.games.crossings.party import Party
from recreations.games.crossings.trips import PLACES, Pattern, Trip, Trips, Wharf, read_trip
from recreations.kit.scene import Table, status

NEAR, FAR, ISLAND = range(3)


@attrs.frozen(kw_only=True)
class Crossing(Rules):
    """The options that all river crossings share. A subclass says who crosses."""

    island: bool = option(False, "there is an island in the river")
    direct: bool = option(False, "with an island, a trip may still go from bank to bank")
    far: tuple[str, ...] = option((), "who starts on the far bank")
    on_island: tuple[str, ...] = option((), "who starts on the island")
    boat_at: Literal["near", "far", "island"] = option("near", "where the boat starts")

    @property
    @abstractmethod
    def party(self) -> Party: ...

    def validate(self) -> None:
        if not self.island and (self.on_island or self.boat_at == "island"):
            raise InvalidOption("nothing can start on the island unless island is True")
        party = self.party
        aboard = min(len(party.names), party.capacity // min(party.weights))
        if 2 * sum(comb(len(party.names), size) for size in range(aboard + 1)) > sys.maxsize:
            raise TooLarge("the boat can be loaded in 2^62 ways or more")
        self.start().legal_moves()

    def destinations(self, boat: int) -> tuple[int, ...]:
        if not self.island:
            return (FAR - boat,)
        if boat == ISLAND or self.direct:
            return tuple(place for place in (FAR, ISLAND, NEAR) if place != boat)
        return (ISLAND,)

    def start(self) -> "CrossingState":
        party = self.party
        places = [NEAR] * len(party.names)
        for place, names in ((FAR, self.far), (ISLAND, self.on_island)):
            for name in names:
                person = party.people.get(name.casefold())
                if person is None:
                    raise InvalidOption(
                        f"nobody is called {brief(name)}{suggest(name, party.people)}"
                    )
                if places[person] != NEAR:
                    raise InvalidOption(f"{name} is placed twice")
                places[person] = place
        return CrossingState(self, tuple(places), PLACES.index(self.boat_at))


@attrs.frozen
class CrossingState(Position[Crossing, Trip]):
    """Each person's place and the boat's: 0 is the near bank, 1 the far bank, 2 the island."""

    places: tuple[int, ...]
    boat: int

    player, players, traits = 0, 1, Traits(loops=True)

    @property
    def across(self) -> bool:
        return self.places.count(FAR) == len(self.places)

    def company(self, place: int) -> int:
        return sum(1 << person for person, where in enumerate(self.places) if where == place)

    @cached_property
    def wharf(self) -> Wharf:
        return Wharf(self.rules.party, self.places, self.boat)

    def sailings(self) -> Iterator[tuple[tuple[Pattern, str | None], int, int]]:
        """Yield each class of legal trips, with one of its loads and its destination."""
        rules, here = self.rules, self.company(self.boat)
        ends = [(to, self.company(to)) for to in rules.destinations(self.boat)]
        for pattern in () if self.across else self.wharf.patterns():
            load = self.wharf.load(pattern)
            for to, met in ends:
                if rules.party.objection(load, here ^ load, met) is None:
                    yield (pattern, PLACES[to] if rules.island else None), load, to

    def sailed(self, load: int, to: int) -> "CrossingState":
        places = [to if load >> person & 1 else place for person, place in enumerate(self.places)]
        return CrossingState(self.rules, tuple(places), to)

    @cached_property
    def _trips(self) -> Trips:
        return Trips(self.wharf, [kind for kind, _, _ in self.sailings()])

    def legal_moves(self) -> Trips:
        return self._trips

    def parse_move(self, text: str) -> Trip:
        trip = read_trip(self.rules.party, normalize(text)) if isinstance(text, str) else None
        if trip is None:
            raise self.refusal(text)
        self._checked(trip)
        return trip

    def apply(self, move: Trip) -> "CrossingState":
        return self.sailed(*self._checked(move))

    def _checked(self, move: Trip) -> tuple[int, int]:
        """Return a legal trip's load and destination."""
        rules, party, here = self.rules, self.rules.party, self.company(self.boat)
        ends = {PLACES[to] if rules.island else None: to for to in rules.destinations(self.boat)}
        named = isinstance(move, Trip) and read_trip(party, str(move).casefold()) == move
        if not named or self.across or move.to not in ends:
            raise self.refusal(move)
        load, to = sum(1 << party.people[name.casefold()] for name in move.load), ends[move.to]
        if load & ~here:
            raise self.refusal(move, f"{party.named(load & ~here)[0]} is not where the boat is")
        if party.weight(load) > party.capacity:
            raise self.refusal(move, f"the boat holds {party.capacity} at most")
        if why := party.objection(load, here ^ load, self.company(to)):
            raise self.refusal(move, why)
        return load, to

    def outcome(self) -> Outcome | None:
        if self.across:
            return Outcome.together(True, reason="all are across")
        return None if self._trips else Outcome.together(False, reason="the boat cannot leave")

    def canonical(self) -> Hashable:
        return self.wharf.shape

    def solver(self) -> Solution[Trip]:
        from recreations.games.crossings.planning import Plans

        return Plans(self).solution()

    def scene(self, player: int | None = None) -> Table:
        party = self.rules.party
        rows = [
            (
                PLACES[place],
                "boat" * (place == self.boat),
                " ".join(party.named(self.company(place))),
            )
            for place in ((NEAR, ISLAND, FAR) if self.rules.island else (NEAR, FAR))
        ]
        boat = f"the boat holds {party.capacity}"
        weighed = zip(party.names, party.weights, strict=True)
        if heavy := [f"{name}={weight}" for name, weight in weighed if weight > 1]:
            boat += f"\nweights above 1: {' '.join(heavy)}"
        return Table(rows, caption=f"{boat}\n{status(self)}")
