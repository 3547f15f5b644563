"""Drawing a figure in few strokes, and colouring a map in few colours."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sized
from itertools import groupby, islice, pairwise
from typing import Any

import attrs
import networkx as nx

from recreations.core import BudgetExceeded, InvalidOption, NoSolution
from recreations.core.budget import Budget
from recreations.core.checks import duration, whole
from recreations.core.text import brief
from recreations.kit.scene import Edge, Graph, Node
from recreations.kit.scene.showing import Drawable

MAX_EDGES = 10**6


def _undirected(graph: Any) -> Any:
    """Return a networkx graph, or a list of edges, as a multigraph of our own."""
    if isinstance(graph, nx.Graph) and graph.is_directed():
        raise InvalidOption("graph must be undirected")
    if isinstance(graph, nx.Graph | Sized):
        size = graph.number_of_edges() if isinstance(graph, nx.Graph) else len(graph)
        whole("the number of edges", size, limit=MAX_EDGES)
    try:
        if isinstance(graph, nx.Graph | Mapping):
            return nx.MultiGraph(graph)
        # networkx would take a third item for a key, and merge the edges that share one.
        pairs = [(a, b) for a, b in islice(graph, MAX_EDGES + 1)]
        figure = nx.MultiGraph()
        figure.add_edges_from(pairs)
    except (nx.NetworkXError, TypeError, ValueError):
        raise InvalidOption(
            f"graph must be a graph or a list of edges, each a pair, got {brief(graph)}"
        ) from None
    whole("the number of edges", len(pairs), limit=MAX_EDGES)
    return figure


def _nodes(graph: Any, owners: Mapping[Hashable, int]) -> list[Node]:
    places = nx.kamada_kawai_layout(graph) if nx.is_connected(graph) else nx.circular_layout(graph)
    return [Node(repr(n), places[n][0], places[n][1], str(n), owners.get(n)) for n in graph]


@attrs.frozen
class Strokes(Drawable):
    """Walks, as lists of nodes, that between them use every edge once."""

    walks: tuple[tuple[Hashable, ...], ...]

    def scene(self) -> Graph:
        """Draw the figure with each edge numbered in order of drawing."""
        steps = [pair for walk in self.walks for pair in pairwise(walk)]
        edges = [Edge(repr(a), repr(b), str(n), directed=True) for n, (a, b) in enumerate(steps, 1)]
        nodes = _nodes(nx.Graph(steps), {}) if steps else []
        return Graph(nodes, edges, caption=f"strokes: {len(self.walks)}")


def fewest_strokes(graph: Any) -> Strokes:
    """Draw a networkx graph, or a list of edges, lifting the pen as seldom as can be.

    One stroke is an Euler trail, which is closed if it ends where it began.

    >>> len(fewest_strokes(["AB", "AB", "AC", "AC", "AD", "BD", "CD"]).walks)
    2
    """
    figure, walks, pen_up = _undirected(graph), [], object()
    for nodes in list(nx.connected_components(figure)):
        part = figure.subgraph(nodes).copy()
        odd = [node for node, degree in part.degree if degree % 2]
        part.add_edges_from((pen_up, node) for node in odd)
        if steps := list(nx.eulerian_circuit(part, pen_up if odd else None)):
            runs = groupby([steps[0][0], *(node for _, node in steps)], lambda node: node is pen_up)
            walks += [tuple(run) for lifted, run in runs if not lifted]
    return Strokes(tuple(walks))


@attrs.frozen
class Colouring(Drawable):
    """Each country's colour, from 0, such that neighbours differ."""

    colours: Mapping[Hashable, int]
    borders: tuple[tuple[Hashable, Hashable], ...] = attrs.field(repr=False)

    @property
    def count(self) -> int:
        """How many colours are used."""
        return len(set(self.colours.values()))

    def scene(self) -> Graph:
        graph = nx.Graph(self.borders)
        graph.add_nodes_from(self.colours)
        edges = [Edge(repr(a), repr(b)) for a, b in self.borders]
        return Graph(
            _nodes(graph, self.colours) if graph else [], edges, caption=f"colours: {self.count}"
        )


def colour_map(graph: Any, colours: int | None = None, *, seconds: float = 60) -> Colouring:
    """Colour a networkx graph, or a list of borders, in the fewest colours or in at most `colours`.

    networkx colours greedily; this then backtracks until one colour fewer is proved impossible.

    Raises:
        NoSolution: If `colours` are too few.
        BudgetExceeded: If `seconds` pass first.

    >>> import networkx as nx
    >>> colour_map(nx.wheel_graph(6)).count
    4
    """
    borders, budget = nx.Graph(_undirected(graph)), Budget(duration("seconds", seconds))
    allowed = None if colours is None else whole("colours", colours)
    if nx.number_of_selfloops(borders):
        raise NoSolution(f"{brief(next(nx.nodes_with_selfloops(borders)))} borders on itself")
    best = nx.greedy_color(borders, "smallest_last")
    while (used := len(set(best.values()))) > (1 if allowed is None else allowed):
        fewer = _coloured(borders, used - 1 if allowed is None else allowed, budget)
        if fewer is None and allowed is not None:
            raise NoSolution(f"{allowed} colours are too few")
        if fewer is None:
            break
        best = fewer
    return Colouring({node: best[node] for node in borders}, tuple(borders.edges))


def _coloured(graph: Any, colours: int, budget: Budget) -> dict[Hashable, int] | None:
    """Colour each part of the graph's core by search; what is peeled off always finds a colour."""
    depths, found = nx.onion_layers(graph), dict[Hashable, int]()
    core = nx.k_core(graph, colours)
    for nodes in nx.connected_components(core):
        part = _searched(
            {node: list(core[node]) for node in core if node in nodes}, colours, budget
        )
        if part is None:
            return None
        found |= part
    for node in sorted((node for node in graph if node not in found), key=depths.get, reverse=True):
        found[node] = min(set(range(colours)) - {found.get(other) for other in graph[node]})
    return found


def _searched(
    neighbours: dict[Hashable, list[Hashable]], colours: int, budget: Budget
) -> dict[Hashable, int] | None:
    """Backtrack, always on the node that sees most colours, bringing in new colours in order."""
    found: dict[Hashable, int] = {}
    sees: dict[Hashable, Counter[int]] = {node: Counter() for node in neighbours}
    choices: list[tuple[Hashable, list[int]]] = []

    def tell(node: Hashable, change: int) -> None:
        for other in neighbours[node]:
            sees[other][found[node]] += change
            if not sees[other][found[node]]:
                del sees[other][found[node]]

    while len(found) < len(neighbours):
        if budget.seconds_left < 0:
            raise BudgetExceeded(f"out of time: {colours} colours are neither found nor ruled out")
        free = (node for node in neighbours if node not in found)
        node = max(free, key=lambda node: (len(sees[node]), len(neighbours[node])))
        palette = range(min(colours, max(found.values(), default=-1) + 2))
        choices.append((node, [colour for colour in reversed(palette) if colour not in sees[node]]))
        while not choices[-1][1]:
            choices.pop()
            if not choices:
                return None
            tell(choices[-1][0], -1)
            del found[choices[-1][0]]
        found[choices[-1][0]] = choices[-1][1].pop()
        tell(choices[-1][0], 1)
    return found


def heawood(genus: int) -> int:
    """Return how many colours the worst map needs on a sphere with that many handles.

    >>> heawood(0), heawood(1)
    (4, 7)
    """
    return (7 + math.isqrt(1 + 48 * whole("genus", genus))) // 2
