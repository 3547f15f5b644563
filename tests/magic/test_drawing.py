import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

from recreations import magic
from recreations.magic import euler, latin, order3, order4

MAKERS = [
    lambda: magic.square(5),
    lambda: magic.square(8, kind="panmagic", seed=1),
    magic.aubry,
    lambda: magic.border([[1]]),
    lambda: magic.composite(magic.square(3), magic.square(3)),
    lambda: magic.date_square([7, 4, 17, 76]),
    lambda: magic.complete(4, {(0, 0): 1}, seconds=None),
    lambda: next(magic.squares(4)),
    lambda: magic.lattice(5, step=(2, 1), jump=(1, 2)),
    lambda: next(magic.lattices(5)),
    lambda: magic.images([[1, 2], [3, 4]])[1],
    lambda: magic.canonical([[1, 2], [3, 4]]),
    lambda: magic.shift([[1, 2], [3, 4]], cols=1),
    lambda: magic.swap_lines([[1, 2], [3, 4]], 0),
    lambda: magic.swap_quarters([[1, 2], [3, 4]]),
    lambda: magic.rescale([[1, 2], [3, 4]], 2**70),
    lambda: order3.arrange(range(1, 10)),
    lambda: order4.panmagic(34, a=1, b=12, c=7, e=8),
    lambda: order4.from_table([0, 4, 8, 12], [1, 2, 3, 4]),
    lambda: latin.square(4),
    lambda: latin.orthogonal(7),
    lambda: latin.orthogonal(6),
    lambda: euler.square(10),
    lambda: euler.to_magic(euler.square(3)),
    lambda: euler.from_magic(magic.square(3)),
]


@pytest.mark.parametrize("make", MAKERS)
def test_a_result_is_an_array_with_a_picture(make):
    found = make()
    plain = np.array(found)
    ElementTree.fromstring(found._repr_svg_())
    assert (repr(found), str(found), found.tolist()) == (repr(plain), str(plain), plain.tolist())
    copied = pickle.loads(pickle.dumps(found))
    assert np.array_equal(copied, plain)
    for derived in (copied, found + 1, found == 1, found[:2], found.sum(axis=0), *found):
        assert type(derived) is np.ndarray
    assert type(found.sum()) is type(plain.sum())


def test_a_single_entry_is_a_scalar_only_where_numpy_makes_it_one():
    for change in (np.squeeze, np.sum, np.trace, np.median, np.ptp, np.mean):
        assert type(change(magic.square(1))) is type(change(np.array([[1]])))


def test_the_picture_follows_the_entries():
    square = same = magic.square(3)
    square += 1
    assert square is same
    assert "constant 18" in square._repr_svg_()
    square[0, 0] = 20
    assert "not magic" in square._repr_svg_()


def test_an_euler_square_is_superposed():
    assert str(euler.square(3).scene()).split()[:3] == ["1,1", "2,2", "3,3"]


@pytest.mark.parametrize("make", [magic.square, latin.square, euler.square, latin.orthogonal])
def test_what_cannot_be_drawn_shows_as_text(make):
    small = make(5)
    for found in (make(65), small.ravel(), small.astype(float), small.reshape(1, 1, -1)):
        assert found._repr_svg_() is None
