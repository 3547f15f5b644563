"""Mosaics are checked from their outlines alone, by Shapely."""

import math
from collections import Counter, defaultdict
from itertools import combinations, product

import pytest
import shapely

import recreations as rec
from recreations import geometry
from recreations.core.budget import Budget
from recreations.geometry.vertices import lack_room

CYCLES = geometry.vertex_types(cyclic=True)
POSSIBLE = [each for each in CYCLES if geometry.extends_to_plane(each) != "never"]
MIXED = [(3, 3, 4, 12), (3, 3, 6, 6), (3, 4, 3, 12), (3, 4, 4, 6)]


def covered(polygons):
    """Return what the tiles cover, having checked that it is one piece, covered once, unholed."""
    tiles = [shapely.Polygon(outline) for outline in polygons]
    assert all(tile.is_valid for tile in tiles)
    union = shapely.union_all([tile.buffer(1e-7, join_style="mitre") for tile in tiles])
    assert union.area == pytest.approx(sum(tile.area for tile in tiles), abs=1e-3)
    assert (union.geom_type, len(union.interiors)) == ("Polygon", 0)
    return union


def vertices(polygons, radius):
    """Return the type of each vertex in a disc, having checked that the tiles are regular."""
    meeting = defaultdict(list)
    for outline in polygons:
        middle, sides = shapely.Polygon(outline).centroid, len(outline)
        for (x, y), other in zip(outline, outline[1:] + outline[:1], strict=True):
            assert math.dist((x, y), other) == pytest.approx(1)
            reach = math.hypot(middle.x - x, middle.y - y)
            assert reach == pytest.approx(0.5 / math.sin(math.pi / sides))
            if math.hypot(x, y) < radius - 0.01:
                angle = math.atan2(middle.y - y, middle.x - x)
                meeting[round(x, 4), round(y, 4)].append((angle, sides))
    cycles = {spot: tuple(n for _, n in sorted(found)) for spot, found in meeting.items()}
    return {
        spot: min(way[k:] + way[:k] for way in (cycle, cycle[::-1]) for k in range(len(cycle)))
        for spot, cycle in cycles.items()
    }


def check(patch, radius):
    assert covered(patch.polygons).covers(shapely.Point(0, 0).buffer(radius - 2))
    found = vertices(patch.polygons, radius)
    assert found[0, 0] == patch.vertex_type
    assert set(found.values()) == {patch.vertex_type, *patch.mixed_with}


@pytest.mark.parametrize("cycle", CYCLES, ids=str)
def test_every_vertex_is_in_a_patch_or_in_no_tiling(cycle):
    if cycle in POSSIBLE:
        check(patch := geometry.tiling_patch(cycle, 6), 6)
        assert len(patch.mixed_with) == (cycle in MIXED)
    else:
        with pytest.raises(rec.NoSolution):
            geometry.tiling_patch(cycle)


@pytest.mark.parametrize(
    ("vertex", "others"),
    [
        ("3.3.6.6", ["3.6.3.6"]),  # Figure 88.
        ("3.4.4.6", ["3.4.6.4"]),  # 89.
        ("3.3.3.4.4", ["3.3.4.3.4"]),  # 90.
        ("3.3.4.12", ["3.3.4.3.4", "3.4.3.12"]),  # 91.
        ("3.3.4.12", ["3.3.3.3.3.3"]),  # 92.
        ("3.4.3.12", ["3.12.12"]),  # 93.
        ("3.3.4.12", ["3.3.3.4.4", "3.3.4.3.4", "3.4.3.12"]),
    ],
)
def test_the_books_mixtures(vertex, others):
    patch = geometry.tiling_patch(vertex, 9, mixed_with=others)
    check(patch, 9)
    assert [".".join(map(str, each)) for each in patch.mixed_with] == others


def test_a_vertex_may_be_read_from_any_polygon_and_one_companion_needs_no_list():
    for other in ("6.3.6.3", (3, 6, 3, 6), [[3, 6, 3, 6]]):
        patch = geometry.tiling_patch("6.3.3.6", 2, mixed_with=other)
        assert (patch.vertex_type, patch.mixed_with) == ((6, 3, 3, 6), ((3, 6, 3, 6),))


@pytest.mark.parametrize(
    ("orbits", "known"),
    [
        (1, 11),
        (2, 20),
        (3, 61),
        *(pytest.param(*p, marks=pytest.mark.slow) for p in [(4, 151), (5, 332)]),
    ],
)
def test_the_published_numbers_of_tilings(orbits, known):
    assert len(set(geometry.tilings(orbits, seconds=600))) == known


def test_every_tiling_with_two_kinds_of_vertex():
    for tiling in geometry.tilings(2):
        check(tiling.patch(6), 6)


def test_every_pair_of_types_is_found_or_ruled_out():
    seen = {frozenset(each.orbits) for orbits in (2, 3) for each in geometry.tilings(orbits)}
    for one, other in combinations(POSSIBLE, 2):
        if frozenset((one, other)) in seen:
            assert geometry.tiling_patch(one, 0, mixed_with=[other]).mixed_with == (other,)
        else:
            with pytest.raises(rec.NoSolution):
                geometry.tiling_patch(one, 0, mixed_with=[other])


def test_the_books_eleventh_vertex_needs_others_in_either_order():
    for others in ([], ["3.4.3.12"]):
        with pytest.raises(rec.NoSolution, match="just these types"):
            geometry.tiling_patch("3.3.4.12", mixed_with=others)


def test_an_undecided_mixture_says_so():
    with pytest.raises(rec.BudgetExceeded, match="undecided"), Budget(nodes=500).active():
        geometry.tiling_patch("3.3.4.12", mixed_with=["3.3.3.4.4", "3.3.4.3.4"], seconds=1e6)


@pytest.mark.parametrize("border", ["3.3.4.12", "3.3.4.3.4"])
@pytest.mark.parametrize("inner", ["3.3.3.3.6", "3.3.6.6"])
def test_a_small_field_of_triangles_has_no_room_for_a_hexagon(border, inner):
    with pytest.raises(rec.NoSolution):
        geometry.tiling_patch(border, mixed_with=["3.3.3.3.3.3", inner])


def test_a_proof_from_one_type_does_not_wait_for_the_others():
    with pytest.raises(rec.NoSolution), Budget(nodes=2000).active():
        geometry.tiling_patch("3.3.3.3.6", mixed_with=["3.3.4.3.4", "3.4.6.4"], seconds=1e6)


@pytest.mark.slow
def test_no_mixture_of_three_that_occurs_is_ruled_out():
    seen = {frozenset(each.orbits) for k in (3, 4, 5) for each in geometry.tilings(k, seconds=600)}
    assert not any(map(lack_room, seen))
    verdicts = Counter()
    for one, *others in combinations(POSSIBLE, 3):
        try:
            with Budget(nodes=30_000).active():
                check(geometry.tiling_patch(one, 3, mixed_with=others, seconds=1e6), 3)
            verdicts["built"] += 1
        except (rec.NoSolution, rec.BudgetExceeded) as error:
            assert {one, *others} not in seen
            verdicts[type(error)] += 1
    assert verdicts == {"built": 41, rec.NoSolution: 406, rec.BudgetExceeded: 8}


def test_a_search_that_is_cut_short_claims_no_proof():
    with pytest.raises(rec.BudgetExceeded, match="seconds="):
        geometry.tiling_patch("3.3.4.12", mixed_with=["3.3.4.3.4", "3.4.3.12"], seconds=1e-9)


@pytest.mark.parametrize(("sides", "shift"), list(product((3, 4), (0.5, "1/3", -1.25))))
def test_rows_that_slide(sides, shift):
    mosaic = geometry.sliding_mosaic(sides, shift, rows=4, cols=5)
    covered(mosaic.polygons)
    corners = Counter((round(x, 6), round(y, 6)) for each in mosaic.polygons for x, y in each)
    assert max(corners.values()) == {3: 3, 4: 2}[sides]  # Half a turn, with an edge for the rest.


@pytest.mark.parametrize("sides", [3, 4, 6])
@pytest.mark.parametrize("bends", [{}, {"bends": []}, {"bends": [(0.3, 0.2), (0.6, -0.1)]}])
def test_bent_tiles_are_congruent_and_fit(sides, bends):
    mosaic = geometry.bent_mosaic(sides, **bends, rows=4, cols=4)
    covered(mosaic.polygons)
    shapes = {
        tuple(sorted(round(math.dist(a, b), 6) for a, b in combinations(outline, 2)))
        for outline in mosaic.polygons
    }
    assert len(shapes) == 1
    tiles = zip(map(shapely.Polygon, mosaic.polygons), mosaic.colours, strict=True)
    for (one, colour), (other, same) in combinations(tiles, 2):
        assert colour != same or one.buffer(1e-4).intersection(other).area < 1e-6


def test_truchet_motifs():
    diamonds = geometry.truchet_mosaic(["23", "10"], 2, 2)
    dark = [
        each for each, colour in zip(diamonds.polygons, diamonds.colours, strict=True) if not colour
    ]
    assert covered(dark).convex_hull.area == pytest.approx(2, abs=1e-3)
    assert geometry.truchet_mosaic() == geometry.truchet_mosaic() != geometry.truchet_mosaic(seed=1)
    for seed in range(5):
        mosaic = geometry.truchet_mosaic(rows=6, cols=6, seed=seed)
        assert covered(mosaic.polygons).area == pytest.approx(36, abs=1e-3)
        halves = {
            frozenset(complex(x - 3, y + 3) for x, y in each) for each in mosaic.polygons[::2]
        }
        assert halves == {frozenset(1j * z for z in each) for each in halves}
        assert halves == {frozenset(z.conjugate() for z in each) for each in halves}


@pytest.mark.parametrize(("vertex", "sides"), [("3.12.12", 12), ("4.6.12", 12), ("4.6.12", 6)])
def test_cutting_polygons_up(vertex, sides):
    patch = geometry.tiling_patch(vertex, 5)
    pieces = geometry.split_polygons(patch, sides).polygons
    assert covered(pieces).symmetric_difference(covered(patch.polygons)).area < 1e-3
    assert set(vertices(pieces, 4).values()) <= {each for each in POSSIBLE if sides not in each}


def fills(rectangle):
    boxes = [shapely.box(x, y, x + side, y + side) for x, y, side in rectangle.squares]
    whole = shapely.box(0, 0, rectangle.width, rectangle.height)
    return shapely.union_all(boxes).equals(whole) and sum(box.area for box in boxes) == whole.area


def test_the_published_numbers_of_perfect_rectangles():
    found = [geometry.perfect_rectangles(order) for order in range(1, 14)]
    assert list(map(len, found)) == [0] * 8 + [2, 6, 22, 67, 213]
    for order, rectangles in enumerate(found, 1):
        assert all(
            each.perfect and len(each.squares) == order and fills(each) for each in rectangles
        )
    assert found[8][0] == geometry.squared_rectangle("(18,15)(7,8)(14,4)(10,1)(9)")


@pytest.mark.slow
def test_larger_perfect_rectangles():
    assert [len(geometry.perfect_rectangles(order)) for order in (14, 15, 16)] == [744, 2609, 9016]


def test_a_square_of_unequal_squares():
    square = geometry.perfect_square()
    assert (square.width == square.height, square.perfect, fills(square)) == (True, True, True)


@pytest.mark.parametrize(
    ("call", "arguments", "error", "cause"),
    [
        (geometry.tilings, [0], rec.InvalidOption, "orbits"),
        (geometry.tilings, [2, ["3.3"]], rec.InvalidOption, "do not fit"),
        (geometry.tilings, [31], rec.TooLarge, "limited to 30"),
        (geometry.sliding_mosaic, [6], rec.NoSolution, "on an edge"),
        (geometry.sliding_mosaic, [4, 0.5, 101], rec.TooLarge, "rows"),
        (geometry.bent_mosaic, [5], rec.NoSolution, "no mosaic"),
        (geometry.bent_mosaic, [4, [(-1, 2), (2, -2)]], rec.InvalidOption, "touch itself"),
        (geometry.bent_mosaic, [4, [(1, 2, 3)]], rec.InvalidOption, "a pair"),
        (geometry.truchet_mosaic, ["14"], rec.InvalidOption, "digits 0 to 3"),
        (geometry.truchet_mosaic, ["01 2"], rec.InvalidOption, "one length"),
        (geometry.split_polygons, ["6.6.6", 6], rec.InvalidOption, "tiling_patch"),
        (geometry.perfect_rectangles, [17], rec.TooLarge, "limited to 16"),
    ],
)
def test_refusals(call, arguments, error, cause):
    with pytest.raises(error, match=cause):
        call(*arguments)
