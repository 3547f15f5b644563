"""What a route keeps of its graph, in plain values, to draw itself later."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import TypeAlias

import attrs

from recreations.kit.scene import Edge, Graph, Node, Table
from recreations.solvers.paths import drawing

Factors: TypeAlias = tuple[Sequence[Fraction], ...]  # A list of weights for each kind of weight.

MAX_KEPT = 500  # Edges, and nodes: a grid of 16 by 16.

_LONGEST_NAME = 10
_LONGEST_LABEL = 8
_LONGEST_CELL = 24
_CHAIN_ENDS = 15  # Steps shown at each end of a longer chain.


@attrs.frozen
class SmallGraph:
    """A graph's names, and the numbers of each edge's two nodes and its weights."""

    names: Sequence[str]
    tails: Sequence[int]
    heads: Sequence[int]
    factors: Factors
    directed: bool

    def scene(self, ends: Sequence[str], taken: Sequence[int], caption: str) -> Graph | None:
        """Draw the graph with a route marked, unless it could not be read."""
        names = self.names
        if len(set(names)) < len(names) or max(map(len, names)) > _LONGEST_NAME:
            return None
        links = [(names[u], names[v]) for u, v in zip(self.tails, self.heads, strict=True)]
        if (places := drawing.on_grid(names, links, *ends)) is None:
            dense = len(set(map(frozenset, links))) > 2 * len(names)
            if dense or max(len(names), len(links)) > drawing.MAX_TIDIED:
                return None
            places = drawing.by_springs(names, links, *ends)
            if not drawing.is_legible(places, links):
                return None
        labels = [
            drawing.bracketed([drawing.spell_within(weight, _LONGEST_LABEL) for weight in weights])
            for weights in zip(*self.factors, strict=True)
        ]
        nodes = [Node(name, x, y, marked=name in ends) for name, (x, y) in places.items()]
        edges = [
            Edge(*link, labels[number], marked=number in taken, directed=self.directed)
            for number, link in enumerate(links)
        ]
        return Graph(nodes, edges, caption=caption)


@attrs.frozen
class Sketch:
    """The weights along a route and, if the graph is small, that too and the edges taken."""

    factors: Factors = ()
    graph: SmallGraph | None = None
    taken: Sequence[int] = ()

    def scene(self, nodes: Sequence[Hashable], result: str) -> Graph | Table:
        """Draw the route on its graph where that reads well, and otherwise as a chain."""
        ends = str(nodes[0]), str(nodes[-1])
        caption = f"from {_cut(nodes[0])} to {_cut(nodes[-1])}\n{result}"
        if self.graph is not None:
            # The marks alone do not show the order of a route that crosses itself.
            order = f"\nby way of {' '.join(map(str, nodes[1:-1]))}"
            marked = self.graph.scene(
                ends, self.taken, caption + order * (len(set(nodes)) < len(nodes))
            )
            if marked is not None:
                return marked
        return self._chain(nodes, caption)

    def _chain(self, nodes: Sequence[Hashable], caption: str) -> Table:
        def row(step: int) -> tuple[object, ...]:
            weights = (weights[step - 1] for weights in self.factors if step)
            return step, _cut(nodes[step]), *(drawing.spell_within(w, 16) for w in weights)

        steps = range(len(nodes))
        if len(steps) > 2 * _CHAIN_ENDS + 1:
            rows = [*map(row, steps[:_CHAIN_ENDS]), ("", "..."), *map(row, steps[-_CHAIN_ENDS:])]
        else:
            rows = list(map(row, steps))
        header = ("step", "node", "weight", "second")[: 2 + len(self.factors)]
        return Table(rows, header, caption=caption)


def _cut(node: Hashable) -> str:
    text = str(node)
    return text if len(text) <= _LONGEST_CELL else f"{text[: _LONGEST_CELL - 3]}..."
