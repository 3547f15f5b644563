from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recreations.arithmetic import fewest_weights, macmahon_weights, weigh
from recreations.core import NoSolution


@pytest.mark.parametrize("pans", [1, 2])
def test_the_fewest_weights_weigh_everything(pans):
    for n, load in [*((n, n) for n in range(1, 130)), (10**18, 10**18 - 7)]:
        weights = fewest_weights(n, pans=pans)
        against, beside = weigh(load, weights, pans=pans)
        assert sum(against) - sum(beside) == load
        assert (pans + 1) ** (len(weights) - 1) < pans * n + 1


@given(st.lists(st.integers(1, 12), min_size=1, max_size=5), st.integers(0, 20), st.integers(1, 2))
def test_weighing_against_trying_all(weights, load, pans):
    placings = product((0, 1, -1)[: pans + 1], repeat=len(weights))
    sizes = [sum(map(abs, p)) for p in placings if sum(map(int.__mul__, p, weights)) == load]
    if sizes:
        against, beside = weigh(load, weights, pans=pans)
        assert (sum(against) - sum(beside), len(against + beside)) == (load, min(sizes))
        assert Counter(against + beside) <= Counter(weights)
    else:
        with pytest.raises(NoSolution):
            weigh(load, weights, pans=pans)


def test_macmahons_eight_sets():
    found = [tuple(each.get(w, 0) for w in (1, 3, 9, 27)) for each in macmahon_weights(40)]
    assert found == [
        *[(1, 1, 1, 1), (1, 1, 4, 0), (1, 4, 0, 1), (1, 13, 0, 0)],
        *[(4, 0, 1, 1), (4, 0, 4, 0), (13, 0, 0, 1), (40, 0, 0, 0)],
    ]


@pytest.mark.parametrize("pans", [1, 2])
def test_each_load_is_weighed_in_just_one_way(pans):
    for n in range(1, 32):
        for weights in macmahon_weights(n, pans=pans):
            uses = [range(-w * k * (pans - 1), w * k + 1, w) for w, k in weights.items()]
            assert sorted(map(sum, product(*uses))) == list(range(-n * (pans - 1), n + 1))


def test_many_weights_with_few_sums_are_not_refused():
    assert weigh(10**12, [10**10] * 100 + [7] * 100) == ((10**10,) * 100, ())
    uneven = [4**k + 1 for k in range(29)]
    assert weigh(uneven[-1] - uneven[3], uneven) == ((uneven[-1],), (uneven[3],))
