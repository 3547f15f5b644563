import itertools
from collections import Counter
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import recreations as rec
from recreations import geometry
from tests.games.minimax import fewest_moves

figures = st.lists(st.tuples(*[st.sampled_from("abcde")] * 2), min_size=1, max_size=7)


@given(lines=figures)
def test_strokes_draw_each_line_once(lines):
    walks = geometry.fewest_strokes(lines).walks
    drawn = [pair for walk in walks for pair in itertools.pairwise(walk)]
    assert Counter(map(frozenset, drawn)) == Counter(map(frozenset, lines))
    graph = nx.MultiGraph(lines)
    odd = [sum(graph.degree[n] % 2 for n in part) for part in nx.connected_components(graph)]
    assert len(walks) == sum(max(1, count // 2) for count in odd)


@given(lines=figures)
def test_the_game_agrees_with_search(lines):
    state = rec.new("unicursal", graph=lines)
    solution = rec.solve(state)
    assert solution.distance == fewest_moves(state)
    winning = {move for move in state.legal_moves() if fewest_moves(state.apply(move)) is not None}
    assert set(solution.best_moves) == winning


def test_the_books_figures():
    starts = {"heptagon": "ABCDEFG", "koenigsberg": "", "one-diagonal": "AC", "two-diagonals": ""}
    for name, points in starts.items():
        assert "".join(rec.solve(rec.new("unicursal", graph=name)).best_moves) == points
    (walk,) = geometry.fewest_strokes(nx.complete_graph(7)).walks
    assert (len(walk), walk[0]) == (22, walk[-1])


@given(borders=st.sets(st.sampled_from(list(itertools.combinations(range(7), 2))), min_size=1))
def test_the_fewest_colours_match_brute_force(borders):
    def colourable(colours):
        ways = itertools.product([0], *[range(colours)] * 6)
        return any(all(way[a] != way[b] for a, b in borders) for way in ways)

    found = geometry.colour_map(sorted(borders))
    assert all(found.colours[a] != found.colours[b] for a, b in borders)
    assert not colourable(found.count - 1)


def test_the_books_maps():
    hexagons = nx.triangular_lattice_graph(4, 8)
    ocean = [("ocean", node) for node, degree in hexagons.degree if degree < 6]
    maps = [nx.grid_2d_graph(8, 8), hexagons, [*hexagons.edges, *ocean], nx.complete_graph(7)]
    assert [geometry.colour_map(each).count for each in maps] == [2, 3, 4, geometry.heawood(1)]
    assert geometry.colour_map(hexagons, 3).count == 3
    with pytest.raises(rec.NoSolution, match="3 colours are too few"):
        geometry.colour_map(nx.mycielski_graph(4), 3)


def test_cutting_bands():
    (long,) = geometry.cut_band(1).bands
    assert (long.length, long.sides, long.half_twists) == (2, 2, 4)
    again = geometry.cut_band(long.half_twists)
    assert (len(again.bands), again.linked) == (2, True)
    third = geometry.cut_band(1, "2/3")
    assert ([band.half_twists for band in third.bands], third.linked) == ([4, 1], True)
    assert geometry.cut_band(3).bands[0].knotted
    assert not geometry.cut_band(0).linked


def test_everything_is_drawn():
    results = [
        geometry.box_geodesics((1, 1, 1), (0, 0, 0), (1, 1, 1)),
        geometry.pentagon_to_square(),
        geometry.squared_rectangle("(1,1)(2)"),
        geometry.tiling_patch("4.8.8", 1),
        geometry.icosahedral_mosaic(),
        geometry.fewest_strokes([("<b>", "&")]),
        geometry.colour_map([(1, "1"), (2, 3)]),
        geometry.cut_band(),
    ]
    assert all(len(ElementTree.fromstring(result._repr_svg_())) for result in results)


def test_seven_colours_can_be_told_apart():
    nodes = geometry.colour_map(nx.complete_graph(7), seconds=None).scene().nodes
    assert {node.text.partition(":")[2] for node in nodes} == set("0123456")


@pytest.mark.parametrize("solve", [geometry.colour_map, geometry.fewest_strokes])
def test_a_large_figure_does_not_hold_up_a_notebook(solve):
    assert solve(nx.cycle_graph(5000))._repr_svg_() is None
