"""Routes show themselves: on a small graph, or as a chain."""

import pickle
from fractions import Fraction
from xml.etree import ElementTree

import attrs
import networkx as nx
import pytest
from scipy.sparse import csr_array

import recreations as rec
from recreations.kit.scene import Graph, Table
from recreations.solvers.paths import (
    Route,
    nearest_product_path,
    product_path,
    product_paths,
    product_sum_path,
)


def weighted(graph):
    for number, (*_, data) in enumerate(graph.edges(data=True)):
        data.update(weight=Fraction(11 + number % 7, 10), second=2)
    return graph


def marked(scene):
    return sorted((*sorted((e.tail, e.head)), e.label) for e in scene.edges if e.marked)


def test_only_the_parallel_edge_that_was_taken_is_marked():
    graph = nx.MultiGraph()
    graph.add_weighted_edges_from([("A", "<", 3), ("A", "<", "2/3"), ("<", "Z", 2), ("A", "Z", 9)])
    route = product_path(graph, "A", "Z")
    assert marked(route.scene()) == [("<", "A", "2/3"), ("<", "Z", "2")]
    assert "product 4/3" in route.scene().caption
    assert "<" in [element.text for element in ElementTree.fromstring(rec.svg(route)).iter()]


@pytest.mark.parametrize("back", [2, 5])
@pytest.mark.parametrize("maximize", [False, True])
def test_a_route_through_a_matrix(back, maximize):
    route = product_path(csr_array([[0, 2, 0], [back, 0, 3], [0, 3, 0]]), 2, 0, maximize=maximize)
    assert marked(route.scene()) == [("0", "1", str(back)), ("1", "2", "3")]


def test_every_search_draws_a_grid_as_a_grid():
    graph, ends = weighted(nx.grid_2d_graph(3, 4)), ((0, 0), (2, 3))
    pair = product_sum_path(graph, *ends, weights=("weight", "second"))
    assert all(edge.label.endswith("(2)") for edge in pair.scene().edges)
    for route in (pair, *product_paths(graph, *ends, 3), nearest_product_path(graph, *ends, 20)):
        scene = route.scene()
        assert {(node.y, node.x) for node in scene.nodes} == set(graph)
        assert [edge[:2] for edge in marked(scene)] == sorted(
            tuple(sorted(map(str, edge))) for edge in route.edges
        )


def test_labels_do_not_hide_one_another():
    scene = product_path(weighted(nx.complete_graph(4)), 0, 3).scene()
    at = {node.name: complex(node.x, node.y) for node in scene.nodes}
    middles = [at[edge.tail] + at[edge.head] for edge in scene.edges]
    assert all(abs(a - b) > 0.3 for n, a in enumerate(middles) for b in middles[:n])


@pytest.mark.parametrize(
    "graph",
    [nx.complete_graph(15), nx.path_graph(1000), nx.path_graph([0, "1", 1, 9, 14])],
    ids=["dense", "large", "names that read alike"],
)
def test_other_graphs_give_the_chain(graph):
    route = product_path(weighted(graph), 0, 14)
    scene = route.scene()
    assert isinstance(scene, Table)
    assert [row[1] for row in scene.rows] == list(map(str, route.nodes))
    weights = [graph.edges[edge]["weight"] for edge in route.edges]
    assert [Fraction(row[2]) for row in scene.rows[1:]] == weights


def test_a_long_chain_shows_its_ends():
    text = product_path(weighted(nx.path_graph(30_000)), 0, 29_999).scene().text()
    assert len(text) < 1500
    assert "29998" in text
    assert "product ~" in text


def test_the_picture_is_pickled_but_not_compared():
    graph = weighted(nx.path_graph(3))
    alone = product_path(graph, 0, 2)
    graph.add_edge(1, lambda: "not to be pickled", weight=2)
    route = product_path(graph, 0, 2)
    picture = route._repr_svg_()
    graph.clear()
    assert pickle.loads(pickle.dumps(route))._repr_svg_() == picture != alone._repr_svg_()
    bare = Route(**attrs.asdict(route, recurse=False, filter=lambda field, _: field.eq))
    assert len({route, alone, bare}) == 1
    assert repr(route) == repr(bare)
    assert (type(alone.scene()), type(bare.scene())) == (Graph, Table)


def test_a_route_of_no_steps():
    graph = nx.Graph()
    graph.add_node("A")
    assert "product 1" in product_path(graph, "A", "A")._repr_svg_()
