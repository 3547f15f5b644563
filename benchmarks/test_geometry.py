"""Geometry, at ten times the book's sizes"""

import networkx as nx

from recreations import geometry
from tests.geometry.test_shapes import star


def test_dissection(figure, quick):
    corners = 6 if quick else 60
    source, target = star([2, 3] * (corners // 2)), star([1] * 4)
    made = figure(
        "`dissect`, a star of 60 corners to a square", lambda: geometry.dissect(source, target)
    )
    assert geometry.verify_dissection(made)


def test_dissection_of_two_stars(figure, quick):
    points = 3 if quick else 100
    source, target = star([2, 3] * points), star([3, 4] * points)
    made = figure(
        "`dissect`, one star of 200 corners to another", lambda: geometry.dissect(source, target)
    )
    assert geometry.verify_dissection(made)


def test_patch(figure, quick):
    radius = 4 if quick else 40
    patch = figure(
        "`tiling_patch`, 3.3.3.3.6 to radius 40", lambda: geometry.tiling_patch("3.3.3.3.6", radius)
    )
    assert len(patch.polygons) > 3 * radius**2


def test_strokes(figure):
    graph = nx.complete_graph(71)
    found = figure(
        "`fewest_strokes`, a 71-gon and its diagonals", lambda: geometry.fewest_strokes(graph)
    )
    assert len(found.walks) == 1


def test_colouring(figure, quick):
    graph = nx.triangular_lattice_graph(4 if quick else 25, 50)
    assert figure("`colour_map`, 676 hexagons", lambda: geometry.colour_map(graph)).count == 3
