"""Boards of points and lines: morris boards, mazes, maps."""

import math
from collections.abc import Sequence
from itertools import product

import attrs

from recreations.core.canvas import (
    ACCENT,
    FAINT,
    GLOW,
    INK,
    PAPER,
    Canvas,
    Point,
    fitting,
    text_width,
)
from recreations.core.errors import InvalidOption
from recreations.core.scene import Paint, Scene
from recreations.core.text import brief
from recreations.kit.scene.grid import Cell
from recreations.kit.scene.table import Table

_LABEL_SIZE = 11
_WIDEST = 1400
_WIDEST_TEXT = 40  # Lattice points across; a wider graph is listed, not drawn.
_STROKES = {(1, 0): "-=", (0, 1): "|#", (1, 1): "\\#", (1, -1): "//"}


@attrs.frozen
class Node:
    """A point at (x, y), y running down. It shows its piece, or else `text`, or else its name.

    >>> print(Node("a1", 0, 0), Node("a2", 0, 1, owner=0))
    a1 O
    """

    name: str = attrs.field(converter=str)
    x: float
    y: float
    text: str | None = attrs.field(default=None, converter=attrs.converters.optional(str))
    owner: int | None = None
    marked: bool = attrs.field(default=False, kw_only=True)

    def __str__(self) -> str:
        if self.owner is not None:
            return str(Cell(self.text or "", self.owner))
        return self.name if self.text is None else self.text or "."


@attrs.frozen
class Edge:
    """A line between two named nodes; `directed` puts an arrow at `head`.

    >>> print(Graph([Node("a", 0, 0), Node("b", 1, 0)], [Edge("a", "b", "7", directed=True)]))
    a  ->  b  7
    """

    tail: str = attrs.field(converter=str)
    head: str = attrs.field(converter=str)
    label: str = attrs.field(default="", converter=str)
    marked: bool = attrs.field(default=False, kw_only=True)
    directed: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class Graph(Scene):
    """Nodes and edges. Text draws them where they fit a lattice, and lists the edges otherwise.

    >>> nodes = [Node("a", 0, 0, owner=1), Node("b", 1, 0), Node("c", 1, 1)]
    >>> print(Graph(nodes, [Edge("a", "b"), Edge("b", "c"), Edge("a", "c")]))
    X---b
      \\ |
        c
    """

    nodes: Sequence[Node]
    edges: Sequence[Edge] = ()

    def __attrs_post_init__(self) -> None:
        ends = {name for edge in self.edges for name in (edge.tail, edge.head)}
        if unknown := ends.difference(node.name for node in self.nodes):
            raise InvalidOption(f"an edge ends at {brief(min(unknown))}, which is not a node")

    def _lines(self, paint: Paint) -> list[str]:
        return self._drawn(paint) or self._listed(paint)

    def _listed(self, paint: Paint) -> list[str]:
        rows = [
            (edge.tail, "->" if edge.directed else "--", edge.head, edge.label, "*" * edge.marked)
            for edge in self.edges
        ]
        held = [f"{n.name}: {n}" for n in self.nodes if n.owner is not None or n.text]
        return [*Table(rows)._lines(paint), *([", ".join(held)] if held else [])]

    def _drawn(self, paint: Paint) -> list[str] | None:
        """Draw on a lattice of characters, if every edge runs in one of the eight directions."""
        if not self.nodes or any(node.x % 1 or node.y % 1 for node in self.nodes):
            return None
        left, top = min(n.x for n in self.nodes), min(n.y for n in self.nodes)
        at = {node.name: (int(node.x - left), int(node.y - top)) for node in self.nodes}
        pairs = {frozenset((edge.tail, edge.head)) for edge in self.edges}
        if max(map(max, at.values())) > _WIDEST_TEXT or len(pairs) < len(self.edges):
            return None
        node_width = max(len(str(node)) for node in self.nodes)
        label_width = max((len(edge.label) for edge in self.edges), default=0)
        half_x = (node_width + max(label_width + 2, 3) + 1) // 2
        half_y = 2 if label_width else 1
        marks: dict[tuple[int, int], str] = {}

        def write(x: int, y: int, text: str, owner: int | None, marked: bool) -> None:
            for column, letter in enumerate(text, x - (len(text) - 1) // 2):
                marks[column, y] = paint(letter, owner, marked)

        for edge in self.edges:
            (x0, y0), (x1, y1) = sorted((at[edge.tail], at[edge.head]))
            span = max(x1 - x0, abs(y1 - y0))
            if edge.directed or not span or (x1 - x0) % span or (y1 - y0) % span:
                return None
            dx, dy = (x1 - x0) // span, (y1 - y0) // span
            stroke = _STROKES[dx, dy][edge.marked]
            ticks = 2 * span * (half_y if dy else half_x)
            for tick in range(1, ticks):
                x = 2 * half_x * x0 + 2 * half_x * (x1 - x0) * tick // ticks
                y = 2 * half_y * y0 + 2 * half_y * (y1 - y0) * tick // ticks
                marks[x, y] = "x" if dx and dy and marks.get((x, y), stroke) != stroke else stroke
            write(half_x * (x0 + x1), half_y * (y0 + y1), edge.label, None, edge.marked)
        for node in self.nodes:
            x, y = at[node.name]
            write(2 * half_x * x, 2 * half_y * y, str(node), node.owner, node.marked)
        xs, ys = zip(*marks, strict=True)
        columns = range(min(xs), max(xs) + 1)
        return ["".join(marks.get((x, y), " ") for x in columns) for y in range(max(ys) + 1)]

    def _canvas(self) -> Canvas:
        if not self.nodes:
            return Canvas(0, 0)
        left, top = min(n.x for n in self.nodes), min(n.y for n in self.nodes)
        width, height = max(n.x for n in self.nodes) - left, max(n.y for n in self.nodes) - top
        label_width = max((text_width(e.label, _LABEL_SIZE) for e in self.edges), default=0)
        pitch = max(56, label_width + 56 if label_width else 0)
        if any(edge.directed and edge.label for edge in self.edges):
            pitch += 48  # Arrows need room too.
        spacing = self._spacing()
        scale = min(pitch / spacing, _WIDEST / (max(width, height) or 1))
        zoom = max(0.25, scale * spacing / pitch)
        radius = 16 * zoom
        loops = any(edge.tail == edge.head for edge in self.edges)
        pad = max(radius * (3.4 if loops else 1) + 2, label_width * zoom / 2)
        canvas = Canvas(width * scale + 2 * pad, height * scale + 2 * pad)
        at = {n.name: (pad + (n.x - left) * scale, pad + (n.y - top) * scale) for n in self.nodes}
        drawn: dict[frozenset[str], int] = {}
        labels = []
        for edge in self.edges:
            pair = frozenset((edge.tail, edge.head))
            drawn[pair] = drawn.get(pair, -1) + 1
            labels.append((_draw_edge(canvas, edge, at, drawn[pair], radius), edge))
        for (x, y), edge in labels:
            if edge.label:
                size = _LABEL_SIZE * zoom
                room = text_width(edge.label, size) + 4
                canvas.rectangle((x - room / 2, y - 0.65 * size), room, 1.3 * size, PAPER)
                canvas.text((x, y), edge.label, size=size, fill=ACCENT if edge.marked else INK)
        for node in self.nodes:
            _draw_node(canvas, node, at[node.name], radius)
        return canvas

    def _spacing(self) -> float:
        """Return about the distance between neighbouring nodes."""
        points = [(node.x, node.y) for node in self.nodes]
        gaps = (math.dist(a, b) for a, b in product(points[:64], points) if a != b)
        return min(gaps, default=1)


def _draw_node(canvas: Canvas, node: Node, at: Point, radius: float) -> None:
    if node.marked:
        canvas.circle(at, radius * 1.12, GLOW, ACCENT)
    if node.owner is not None:
        canvas.token(at, radius, node.owner, node.text or "")
    elif node.text == "":
        canvas.circle(at, radius / 4, INK)
    else:
        size = max(fitting(str(node), 1.6 * radius, 0.8 * radius), 0.55 * radius)
        canvas.circle(at, 0.85 * radius, GLOW if node.marked else PAPER, FAINT)
        canvas.text(at, str(node), size=size)


def _draw_edge(
    canvas: Canvas, edge: Edge, at: dict[str, Point], earlier: int, radius: float
) -> Point:
    """Draw an edge, bowed aside if its pair has `earlier` ones; return where its label goes."""
    colour, width = (ACCENT, radius / 4) if edge.marked else (FAINT, radius / 12)
    tail, head = complex(*at[edge.tail]), complex(*at[edge.head])
    if tail == head:
        ring = radius * (1 + 0.4 * earlier)
        canvas.circle((tail.real, tail.imag - 1.4 * ring), ring, "none", colour, width)
        return tail.real, tail.imag - 2.4 * ring
    along = (head - tail) / abs(head - tail)
    side = (-1) ** earlier * (1 if edge.tail < edge.head else -1)
    bow = 1j * along * side * 1.3 * radius * ((earlier + 1) // 2)
    shares = [step / 12 for step in range(13)] if earlier else [0, 0.5, 1]
    curve = [tail + (head - tail) * t + 4 * t * (1 - t) * bow for t in shares]
    canvas.line([(point.real, point.imag) for point in curve], colour, width)
    if edge.directed:
        back = (curve[-2] - head) / abs(curve[-2] - head) * radius
        arrow = [head + back * corner for corner in (0.9, 1.6 + 0.3j, 1.6 - 0.3j)]
        canvas.polygon([(point.real, point.imag) for point in arrow], colour, colour)
    middle = curve[len(curve) // 2]
    return middle.real, middle.imag
