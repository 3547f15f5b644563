"""The road map of the travel games, which a game's `roads` option replaces."""

import csv
import functools
from collections.abc import Iterable, Mapping
from importlib import resources
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, TypeAlias

import attrs

from recreations.core import InvalidOption
from recreations.core.checks import choice
from recreations.core.options import Bounds, coerce
from recreations.core.text import brief, normalize, suggest

if TYPE_CHECKING:
    import networkx as nx

Roads: TypeAlias = tuple[tuple[str, str, int, int], ...]
Metric: TypeAlias = Literal["miles", "minutes"]

LONGEST_ROAD = 10**6


@attrs.frozen
class Road:
    """The length of one road, and the time it takes."""

    miles: int
    minutes: int


def spelling(name: str) -> str:
    """Return the form in which city names are compared: no case, spaces or underscores."""
    return normalize(name).replace("_", "")


@attrs.frozen
class RoadMap:
    """A connected map of two-way roads; `road_map` makes one.

    Attributes:
        roads: Each road as (city, city, miles, minutes).

    >>> from recreations.calculator import road_map
    >>> road_map([("Ayr", "Troon", 8, 15)]).exits["Troon"]["Ayr"]
    Road(miles=8, minutes=15)
    """

    roads: Roads = attrs.field(repr=lambda roads: f"<{len(roads)} roads>")

    @functools.cached_property
    def exits(self) -> Mapping[str, Mapping[str, Road]]:
        """For each city, its neighbours and the road to each, all in alphabetical order."""
        exits: dict[str, dict[str, Road]] = {}
        for one, other, miles, minutes in self.roads:
            road = exits.setdefault(one, {})[other] = Road(miles, minutes)
            exits.setdefault(other, {})[one] = road
        return MappingProxyType(
            {city: MappingProxyType(dict(sorted(exits[city].items()))) for city in sorted(exits)}
        )

    @functools.cached_property
    def cities(self) -> tuple[str, ...]:
        """The cities in alphabetical order."""
        return tuple(self.exits)

    @functools.cached_property
    def _spellings(self) -> Mapping[str, str]:
        return {spelling(city): city for city in self.cities}

    @functools.cached_property
    def _distances(self) -> dict[tuple[str, str], Mapping[str, int]]:
        return {}

    def find(self, name: str) -> str | None:
        """Return the city that `name` means, forgiving case, spaces and underscores, or None."""
        return self._spellings.get(spelling(name)) if isinstance(name, str) else None

    def city(self, name: str) -> str:
        """Return the city that `name` means, or raise `InvalidOption`."""
        city = self.find(name)
        if city is None:
            raise InvalidOption(f"the map has no city {brief(name)}{suggest(name, self.cities)}")
        return city

    def graph(self) -> "nx.Graph":
        """Return a new networkx graph whose edges have `miles` and `minutes`."""
        import networkx as nx

        return nx.Graph((a, b, {"miles": far, "minutes": long}) for a, b, far, long in self.roads)

    def distances(self, city: str, *, metric: Metric = "miles") -> Mapping[str, int]:
        """Return the least miles or minutes from `city` to every city, by Dijkstra's method."""
        key = self.city(city), choice("metric", metric, ("miles", "minutes"))
        if key not in self._distances:
            import networkx as nx

            lengths = nx.single_source_dijkstra_path_length(self.graph(), key[0], weight=metric)
            self._distances[key] = lengths
        return MappingProxyType(self._distances[key])


def road_map(roads: Iterable[tuple[str, str, int, int]] | None = None) -> RoadMap:
    """Return the map of the given (city, city, miles, minutes), or ours of the United States.

    Ours has 114 cities. It is a reconstruction that agrees with every figure in the book's text.

    Raises:
        InvalidOption: Unless the roads are distinct, of positive length, and join up.

    >>> from recreations.calculator import road_map
    >>> road_map().distances("Oklahoma City")["Austin"]
    406
    """
    if roads is None:
        return _united_states()
    checked = RoadMap(coerce("roads", roads, Roads, Bounds(1, None, LONGEST_ROAD)))
    if not checked.roads:
        raise InvalidOption("roads must hold at least one road")
    if sum(map(len, checked.exits.values())) != 2 * len(checked.roads):
        raise InvalidOption("roads must each join two different cities, and be listed once")
    for city in checked.cities:
        if not spelling(city) or ":" in city or checked.find(city) != city:
            raise InvalidOption(f"roads: the name {brief(city)} is empty, has a colon or is alike")
    reached = checked.distances(checked.cities[0])
    for city in checked.cities:
        if city not in reached:
            raise InvalidOption(f"roads: no way leads from {checked.cities[0]} to {city}")
    return checked


@functools.cache
def _united_states() -> RoadMap:
    rows = _rows("roads.csv")
    return RoadMap(tuple((a, b, int(miles), int(minutes)) for a, b, miles, minutes in rows))


@functools.cache
def addresses() -> Mapping[str, str]:
    """Return the cities of our map by the spelling of `city, state`, in full or by its code."""
    return {
        spelling(f"{city.removesuffix(f'_{code}')},{written}"): city
        for state, code, cities in _rows("states.csv")
        for city in cities.split()
        for written in (state, code)
    }


def _rows(name: str) -> Iterable[list[str]]:
    text = resources.files(__package__).joinpath(name).read_text(encoding="utf-8")
    return csv.reader(text.splitlines()[1:])
