"""For pictures of routes, mazes and maps: where nodes stand, and how weights are written."""

import math
import re
from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from itertools import chain, combinations
from random import Random
from typing import TypeAlias

from recreations.core.budget import off_the_clock

Link: TypeAlias = tuple[str, str]
Point: TypeAlias = tuple[float, float]
Places: TypeAlias = dict[str, Point]

MAX_TIDIED = 40  # Links, and nodes, of a graph that is adjusted until every label can be read.

_CELL_NAME = re.compile(r"([a-z]{1,3})([1-9][0-9]{0,5})")
_PAIR_NAME = re.compile(r"\((-?[0-9]{1,6}), (-?[0-9]{1,6})\)")
_MAX_SPRUNG = 300  # Nodes that are laid out by springs; more stand in a ring.
_CLEAR = 0.36  # The gap that labels need, as a share of the least gap between nodes.
_NUDGES = 300


def spell(number: Fraction | int) -> str:
    """Write a number exactly: as a decimal if that ends, otherwise as a fraction.

    >>> spell(Fraction(7, 8)), spell(Fraction(2, 3)), spell(100)
    ('0.875', '2/3', '100')
    """
    top, bottom = number.as_integer_ratio()
    twos = (bottom & -bottom).bit_length() - 1
    fives = round(math.log(bottom >> twos, 5))
    if bottom != 5**fives << twos:
        return f"{Decimal(top)}/{Decimal(bottom)}"  # Unlike an int, a Decimal prints at any size.
    places = max(twos, fives)
    sign, digits, _ = Decimal(top * 10**places // bottom).as_tuple()
    return f"{Decimal((sign, digits, -places)):f}"


def significant(number: Fraction, digits: int, rounding: str = ROUND_HALF_EVEN) -> str:
    """Write a number of any size to so many digits."""
    return f"{Context(digits, rounding, MIN_EMIN, MAX_EMAX).divide(*number.as_integer_ratio()):g}"


def spell_within(number: Fraction, room: int) -> str:
    """Write a number exactly if that takes `room` characters at most, and otherwise rounded.

    >>> spell_within(Fraction(2, 3), 6), spell_within(Fraction("0.12345678"), 6)
    ('2/3', '~0.123')
    """
    if max(number.as_integer_ratio()) < 10**room and len(exact := spell(number)) <= room:
        return exact
    return f"~{significant(number, room // 2)}"


def bracketed(weights: Sequence[str]) -> str:
    """Write the label of an edge, with any second weight in brackets."""
    return weights[0] + "".join(f"({weight})" for weight in weights[1:])


def on_grid(names: Sequence[str], links: Sequence[Link], source: str, target: str) -> Places | None:
    """Place nodes named like `c4` or `(3, 2)` by their names, and the two ends to either side."""
    places: Places = {}
    for name in names:
        if (cell := _cell(name)) is not None:
            places[name] = cell
        elif name not in (source, target):
            return None
    if len(set(places.values())) < len(places):
        return None
    for tail, head in links:
        if tail in places and head in places and math.dist(places[tail], places[head]) > 1.5:
            return None  # The names are no coordinates, and links would hide one another.
    columns = [x for x, _ in places.values()]
    for end in {source, target} - set(places):
        x = min(columns, default=0) - 1 if end == source else max(columns, default=0) + 1
        beside = [places.get(name) for link in links if end in link for name in link if name != end]
        if len(beside) != 1 or beside[0] is None or abs(beside[0][0] - x) != 1:
            return None
        places[end] = x, beside[0][1]
    places = {name: places[name] for name in names}
    middles = {_middle(places, link) for link in _distinct(links)}
    return places if len(middles) == len(_distinct(links)) else None  # Diagonals may not cross.


def _cell(name: str) -> tuple[int, int] | None:
    if found := _CELL_NAME.fullmatch(name):
        letters = enumerate(reversed(found[1]))
        return sum((ord(c) - 96) * 26**power for power, c in letters), int(found[2])
    found = _PAIR_NAME.fullmatch(name)
    return (int(found[2]), int(found[1])) if found else None


def by_springs(names: Sequence[str], links: Sequence[Link], source: str, target: str) -> Places:
    """Place any nodes, so that the way from `source` to `target` reads from left to right."""
    with off_the_clock():
        import networkx as nx

    graph = nx.Graph()
    graph.add_nodes_from(names)
    graph.add_edges_from(links)
    if len(graph) > _MAX_SPRUNG:
        layout = nx.circular_layout(graph)
    else:
        # Tie the parts together, or the springs would shrink each to a point.
        nx.add_path(graph, [min(part) for part in nx.connected_components(graph)])
        # Begin in bent columns, by distance from the source, so that few links cross.
        layers = enumerate(nx.bfs_layers(graph, source))
        start = {
            name: (x + y**2 / 100, y - (len(layer) - 1) / 2)
            for x, layer in layers
            for y, name in enumerate(layer)
        }
        layout = nx.kamada_kawai_layout(graph, pos=start)
    points = {name: complex(*layout[name]) for name in names}
    along = points[target] - points[source] or 1
    turned = {name: point * abs(along) / along for name, point in points.items()}
    places = {name: (point.real, point.imag) for name, point in turned.items()}
    return _tidied(places, links) if max(len(names), len(links)) <= MAX_TIDIED else places


def is_legible(places: Places, links: Sequence[Link]) -> bool:
    """Tell whether labels keep clear of nodes and each other, and links pass over no node."""
    spacing = min((math.dist(*pair) for pair in combinations(places.values(), 2)), default=1)
    return _tightest(places, links)[0] >= _CLEAR * spacing > 0


def _tidied(places: Places, links: Sequence[Link]) -> Places:
    """Nudge the nodes that make the least gap: springs often cross links at their middles."""
    rng, (gap, movers) = Random(0), _tightest(places, links)
    legible = is_legible(places, links)
    for _ in range(_NUDGES):
        if legible:
            break
        name = rng.choice(movers)
        x, y = (value + rng.uniform(-0.25, 0.25) for value in places[name])
        trial = places | {name: (x, y)}
        if math.hypot(x, y) < 1.5 and (tightest := _tightest(trial, links))[0] >= gap:
            places, (gap, movers), legible = trial, tightest, is_legible(trial, links)
    return places


def _tightest(places: Places, links: Sequence[Link]) -> tuple[float, tuple[str, ...]]:
    """Return the least gap among the nodes and the links' middles, and the nodes that make it.

    A link that passes a node counts too, and needs half as much room.
    """
    lone = [(name, name) for name in places]
    marks = [(_middle(places, link), link) for link in (*lone, *_distinct(links))]
    gaps = ((math.dist(a, b), one + other) for (a, one), (b, other) in combinations(marks, 2))
    passes = (
        (2 * _off_line(places[name], *map(places.__getitem__, link)), (name, *link))
        for link in _distinct(links)
        for name in places
        if name not in link
    )
    return min(chain(gaps, passes), default=(math.inf, ()))


def _off_line(point: Point, start: Point, end: Point) -> float:
    """Return the distance from a point to the line between two others."""
    offset, along = complex(*point) - complex(*start), complex(*end) - complex(*start)
    share = min(max((offset / along).real, 0), 1) if along else 0
    return abs(offset - share * along)


def _distinct(links: Sequence[Link]) -> set[Link]:
    return {(min(link), max(link)) for link in links if link[0] != link[1]}


def _middle(places: Places, link: Link) -> Point:
    (x0, y0), (x1, y1) = places[link[0]], places[link[1]]
    return (x0 + x1) / 2, (y0 + y1) / 2
