"""The options, the spelling of moves and the pictures that the travel games share."""

import functools
from collections.abc import Sequence
from typing import Any, TypeVar

import attrs

from recreations.calculator.bases import solved
from recreations.calculator.travel.roads import RoadMap, Roads, addresses, road_map, spelling
from recreations.calculator.wording import reworded
from recreations.core import InvalidOption, Position, Rules, Solution, option
from recreations.kit.scene import Scene, Stack, Table


@attrs.frozen
class Plan:
    """What a travel game's `plan()` found.

    Attributes:
        moves: The best line found.
        exact: Whether every line was tried, so that none is better.
    """

    moves: tuple[str, ...]
    exact: bool


@attrs.frozen(kw_only=True)
class TravelRules(Rules):
    """The rules of a game on a road map."""

    roads: Roads | None = option(
        None, "a map of your own, as (city, city, miles, minutes) for each two-way road", low=1
    )

    @functools.cached_property
    def map(self) -> RoadMap:
        return road_map(self.roads)

    def city_named(self, text: str) -> str | None:
        """Return the city that a player means, as by `St. Louis` or `Springfield, Missouri`."""
        bare = spelling(text).replace(".", "")
        city = self.map.find(text) or self.map.find(bare)
        return city or (addresses().get(bare) if self.roads is None else None)

    def ten_cities(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """Return the map's spelling of the cities that the digits 0 to 9 stand for."""
        cities = tuple(map(self.map.city, names))
        if len(cities) != 10 or len(set(cities)) != 10:
            raise InvalidOption("cities must name ten different cities, for the digits 0 to 9")
        return cities


R = TypeVar("R", bound=TravelRules)
M = TypeVar("M")


@attrs.frozen
class Touring(Position[R, M]):
    """A position of a game whose moves begin with the next city's name."""

    def read_move(self, text: str) -> M:
        """Also read a city with its state, and a dividend with its sign: `45683 /`."""
        name, colon, action = text.partition(":")
        text = f"{self.rules.city_named(name) or name}{colon}{action}"
        return reworded(super().read_move, text, (r"^(\d+)[/=]$", r"\1"))

    def won_by(self, line: Sequence[M], method: str, **details: Any) -> Solution[M]:
        """Return the solution of a cooperative game that this line wins."""
        others = tuple(move for move in self.legal_moves() if move != line[0])
        details |= {"unproved_moves": others, "continuation": functools.partial(iter, line)}
        return solved(self, (1,) * self.players, (line[0],), method, **details)

    def signposted(self, city: str, board: Scene) -> Scene:
        """Draw the roads out of the mover's city, if it has one yet, above `board`."""
        if not city or self.outcome():
            return board
        rows = [(end, road.miles, road.minutes) for end, road in self.rules.map.exits[city].items()]
        return Stack([Table(rows, (f"from {city} to", "miles", "minutes")), board])
