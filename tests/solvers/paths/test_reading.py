"""Graphs and matrices as callers give them, good and bad."""

import math
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from recreations.core import InvalidOption, NoSolution
from recreations.solvers.paths import nearest_product_path, product_path, product_paths
from tests.solvers.paths.reference import grid, grid_matrix


def one_edge(weight):
    return nx.Graph([("A", "Z", {"weight": weight})])


@pytest.mark.parametrize(
    "weight", [1.1, "1.1", "11/10", Decimal("1.1"), np.float32(1.1), np.float64(1.1)]
)
def test_a_weight_is_read_as_it_prints(weight):
    assert product_path(one_edge(weight), "A", "Z").product == Fraction(11, 10)


@pytest.mark.parametrize(
    ("weight", "message"),
    [
        (0, "weight of zero"),
        (-2, "negative weight"),
        (math.inf, "infinite weight"),
        (math.nan, "not a finite number"),
        ("heavy", "not a finite number"),
        ([1], "not a finite number"),
        (True, "not a finite number"),
        (None, "missing its weight"),
    ],
)
def test_each_bad_weight_has_its_own_error(weight, message):
    with pytest.raises(InvalidOption, match=f"from 'A' to 'Z' .*{message}"):
        product_path(one_edge(weight), "A", "Z")
    if type(weight) in (int, float):
        with pytest.raises(InvalidOption, match=f"from 1 to 0 .*{message}"):
            product_path(sparse.csr_array(([2, weight], [1, 0], [0, 1, 2])), 0, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: product_path(one_edge(2), "A", "Q"), "the target 'Q' is not in"),
        (lambda: product_path(one_edge(2), [], "Z"), "unknown node"),
        (lambda: product_path(one_edge(2), "A", "Z", rule="walk"), "rule must be"),
        (lambda: product_path(one_edge(2), "A", "Z", seconds=0), "seconds must be"),
        (lambda: product_path(one_edge(2), "A", "Z", directed=True), "contradicts"),
        (lambda: product_path({"A": "Z"}, "A", "Z"), "networkx graph or"),
        (lambda: product_path(sparse.eye_array(2, 3), 0, 1), "square"),
        (lambda: product_path(sparse.eye_array(2), 0, 2), "unknown node"),
        (lambda: product_paths(one_edge(2), "A", "Z", 0), "k must be"),
        (lambda: nearest_product_path(one_edge(2), "A", "Z", 0), "value must be more than 0"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(InvalidOption, match=message):
        call()


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil"])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("weights", [[0.5, 0.9, 1.3, 2], [1, 1.1, 1.21, 2]])
def test_a_symmetric_matrix_is_its_undirected_graph(layout, dtype, weights):
    graph = grid(5, 3, weights)
    matrix = nx.to_scipy_sparse_array(graph, dtype=dtype, format=layout)
    best = product_path(graph, (0, 0), (4, 4)).product
    assert product_path(matrix, 0, 24).product == best
    assert product_path(sparse.triu(matrix), 0, 24, directed=False).product == best
    both_ways = product_path(graph.to_directed(), (0, 0), (4, 4)).product
    assert product_path(matrix, 0, 24, directed=True).product == both_ways


def test_an_asymmetric_matrix_is_directed():
    matrix = sparse.csr_array([[0, 2, 0], [3, 0, 0], [1, 0, 0]])
    assert product_path(matrix, 1, 0, maximize=True).product == 3
    with pytest.raises(NoSolution):
        product_path(matrix, 0, 2)
    with pytest.raises(NoSolution):
        product_path(sparse.csr_array((2, 2)), 0, 1, directed=False)
    with pytest.raises(InvalidOption, match="2 one way and 3 the other"):
        product_path(matrix, 0, 1, directed=False)


@pytest.mark.parametrize("weights", [None, [1.0], [1.0, 2.0], [1e30, 2e30, 4e30], [1.1, 1.21, 2]])
def test_large_matrices_agree_with_scipy(weights):
    matrix = grid_matrix(60, 0, weights)
    route = product_path(matrix, 0, 3599)
    assert route.product == math.prod(Fraction(str(matrix[edge])) for edge in route.edges)
    matrix.data = np.log(matrix.data)
    found = math.log(route.product.numerator) - math.log(route.product.denominator)
    assert found == pytest.approx(dijkstra(matrix, indices=0)[-1], rel=1e-12)
    assert repr(route).startswith("Route(")
