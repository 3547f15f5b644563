import itertools
import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from recreations import InvalidOption, TooLarge, magic
from tests.magic import reference

KINDS = ("normal", "semimagic", "magic", "panmagic")
COUNTS = {
    1: (1, 1, 1, 1),
    3: (432, 72, 8, 0),
    5: (12000, 4800, 1472, 800),
    7: (98784, 52920, 25272, 21168),
    9: (314928, 52488, 3528, 0),
    11: (1597200, 1089000, 713000, 677600),
    13: (4429152, 3212352, 2265408, 2190240),
    15: (5184000, 345600, 11776, 0),
}


@pytest.mark.parametrize("n", COUNTS)
def test_counts(n):
    assert tuple(magic.count_lattices(n, kind=kind) for kind in KINDS) == COUNTS[n]


@pytest.mark.parametrize(
    ("n", "kind"), [*itertools.product((1, 3, 5), KINDS), (9, "magic"), (9, "panmagic")]
)
def test_listing(n, kind):
    found = list(magic.lattices(n, kind=kind))
    assert len({x.tobytes() for x in found}) == len(found) == COUNTS[n][KINDS.index(kind)]
    assert np.array_equal(magic.lattice_array(n, kind=kind), np.reshape(found, (-1, n, n)))
    assert kind == "normal" or all(reference.has_kind(x, kind) for x in found[::7])
    least = list(magic.lattices(n, kind=kind, fundamental=True))
    assert len(least) == magic.count_lattices(n, kind=kind, fundamental=True)
    assert all((magic.canonical(x) == x).all() for x in least[::7])


def test_the_formula_at_a_cube():
    listed = sum(1 for _ in magic.lattices(27, fundamental=True))
    assert listed == magic.count_lattices(27, fundamental=True)


@given(st.sampled_from([3, 5, 7, 9, 15, 25, 35]), st.tuples(*[st.integers(-40, 40)] * 4))
def test_the_parameters_decide_the_kind(n, motions):
    t, u, v, w = motions
    assume(math.gcd(t * w - u * v, n) == 1)
    for origin in [None, (1, 1), (2, 3), (-4, 5)]:
        found = magic.Lattice(n, origin=origin, step=(t, u), jump=(v, w))
        square = reference.lattice(n, *(origin or found.origin), *motions)
        assert found.square().tolist() == square
        assert found.kind == KINDS[sum(reference.has_kind(square, kind) for kind in KINDS[1:])]
        assert magic.recognize(square) == found
        assert origin or found.kind != "semimagic"


@pytest.mark.parametrize(
    ("n", "step", "jump", "centres"),
    [
        (5, (1, 2), (1, -1), [3, 8, 13, 18, 23]),
        (5, (1, 2), (1, -2), [13]),
        (9, (1, 2), (1, 1), [14, 41, 68]),
        (9, (8, 1), (5, 2), [11, 14, 17, 38, 41, 44, 65, 68, 71]),
        (15, (4, 1), (-1, 4), [113]),
    ],
)
def test_the_centres_that_make_a_lattice_magic(n, step, jump, centres):
    square = magic.lattice(n, origin=(1, 1), step=step, jump=jump)
    shifted = [magic.shift(square, *by) for by in magic.magic_shifts(square)]
    assert sorted(x[n // 2, n // 2] for x in shifted) == centres


def test_large_orders_are_lazy():
    assert magic.classify(next(magic.lattices(1001, kind="panmagic"))).panmagic
    assert next(magic.lattice_parameters(9999)).kind == "magic"


def test_irregular_squares():
    assert magic.recognize(magic.square(4)) is None
    assert magic.recognize(magic.square(7, kind="bordered")) is None


def test_errors_name_the_condition():
    with pytest.raises(InvalidOption, match=r"determinant.*factor 3"):
        magic.lattice(9, step=(2, 1), jump=(1, 2))
    with pytest.raises(InvalidOption, match="step x = 3"):
        magic.lattice(9, step=(3, 1), jump=(1, 2), kind="magic")
    with pytest.raises(InvalidOption, match="centre"):
        magic.lattice(5, origin=(1, 1), step=(1, 2), jump=(1, -2), kind="magic")
    with pytest.raises(InvalidOption, match="odd"):
        magic.lattices(8)
    with pytest.raises(TooLarge):
        magic.lattice_array(101)


@given(st.tuples(st.integers(1, 5), st.integers(1, 5)), st.tuples(*[st.integers(-9, 9)] * 4))
def test_lattice_points_are_all_sums_of_the_motions(modulus, motions):
    (width, height), (a, b, c, d) = modulus, motions
    multiples = itertools.product(range(width * height), repeat=2)
    reached = {((i * a + j * c) % width + 1, (i * b + j * d) % height + 1) for i, j in multiples}
    assert magic.lattice_points(modulus, (1, 1), (a, b), (c, d)) == sorted(reached)
