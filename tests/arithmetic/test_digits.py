import math
from fractions import Fraction
from itertools import product

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from recreations import arithmetic as ar
from recreations.core import NoSolution


@given(n=st.integers(-(10**30), 10**30), base=st.integers(3, 40), sign=st.sampled_from([1, -1]))
def test_digits_round_trip(n, base, sign):
    balanced, plain = ar.to_digits(n, sign * base, balanced=True), ar.to_digits(n, -base)
    assert ar.from_digits(balanced, sign * base) == ar.from_digits(plain, -base) == n
    assert all(-base < 2 * digit <= base for digit in balanced)
    assert all(0 <= digit < base for digit in plain)
    assert ar.to_digits(abs(n)) == tuple(map(int, str(abs(n))))


def test_negative_digits():
    assert ar.to_digits(16, balanced=True) == (2, -4)
    assert ar.to_digits(142857, balanced=True) == (1, 4, 3, -1, -4, -3)


@pytest.mark.parametrize("base", range(7, 17))
def test_what_holds_in_every_base(base):
    def read(*digits):
        return ar.from_digits(digits, base)

    assert [read(1, 2, 1), read(1, 3, 3, 1), read(1, 4, 6, 4, 1)] == [
        (base + 1) ** power for power in (2, 3, 4)
    ]
    assert read(4, 0, 0, 0, 1) == read(2, 2, 1) * read(2, -2, 1)
    assert read(base - 2, base - 2) ** 2 == read(base - 3, base - 3, 4, 4)
    assert read(*[1] * 7) ** 2 - base * read(*[1] * 6) ** 2 == read(*[1] * 13)


@pytest.mark.parametrize("base", [2, 3, 10])
def test_numbering_pages(base):
    row = [(digit, page) for page in range(1, 300) for digit in ar.to_digits(page, base)]
    assert [ar.digit_at(at + 1, base) for at in range(len(row))] == row
    assert ar.digits_used(299, base) == len(row)
    assert ar.digits_used(0, base) == 0
    assert (ar.digits_used(4107), ar.digit_at(15321)) == (15321, (7, 4107))


def halves(digits):
    return ar.from_digits(digits[: len(digits) // 2]), ar.from_digits(digits[len(digits) // 2 :])


def differ_by_one(root, digits):
    return abs(int.__sub__(*halves(digits))) == 1


@pytest.mark.parametrize(
    ("width", "test", "roots"),
    [
        (4, lambda _, d: d[0] == d[1] and d[2] == d[3], [88]),
        (
            4,
            lambda _, d: all(math.isqrt(half) ** 2 == half for half in halves(d)),
            [40, 41, 50, 60, 70, 80, 90],
        ),
        (4, lambda root, d: root == sum(halves(d)), [45, 55, 99]),
        (4, lambda _, d: all(digit % 2 == 0 for digit in d), [68, 78, 80, 92]),
        (4, differ_by_one, [91]),
        (6, differ_by_one, [428, 573, 727, 846]),
        (8, differ_by_one, [7810, 9079, 9901]),
        (6, lambda root, d: sorted(d + ar.to_digits(root)) == list(range(1, 10)), [567, 854]),
        (
            8,
            lambda _, d: d[3:] in {(4, 8, 8, 8, 9), (0, 8, 8, 8, 9)} and d[0] == d[2],
            [3333, 6667],
        ),
        (9, lambda _, d: d[1:3] == (7, 7) and d[5:] == (8, 8, 8, 9), [13333, 16667]),
    ],
)
def test_squares_by_their_digits(width, test, roots):
    assert list(ar.find_powers(2, width, test)) == [root * root for root in roots]


def test_cubes_of_their_digit_sums():
    found = [n for w in range(1, 8) for n in ar.find_powers(3, w, lambda r, d: r == sum(d))]
    assert found == [1, 512, 4913, 5832, 17576, 19683]


@pytest.mark.parametrize(("width", "base"), [(2, 6), (2, 12), (3, 4), (3, 6)])
def test_cancellations_against_trying_all(width, base):
    def struck(n):
        d = ar.to_digits(n, base)
        return [(d[i], ar.from_digits(d[:i] + d[i + 1 :], base)) for i in range(width) if d[i]]

    ways = {n: struck(n) for n in range(base ** (width - 1), base**width)}
    assert list(ar.anomalous_cancellations(width, base)) == [
        (a, b)
        for a, b in product(ways, repeat=2)
        if a < b and any(d == e and p and a * q == b * p for d, p in ways[a] for e, q in ways[b])
    ]


def test_cyclic_numbers():
    assert all(each % 41 == 0 for each in ar.rotations(41205))
    assert ar.rotations(76923, width=6)[:2] == (76923, 769230)
    for n in (142857, 153846, 230769, 285714):
        assert sum(each % n == 0 for each in ar.rotations(n)) > 2


@pytest.mark.slow
def test_just_four_numbers_have_several_multiples_among_their_rotations():
    found = [n for n in range(1, 10**6) if len({r for r in ar.rotations(n) if r % n == 0}) > 2]
    assert found == [142857, 153846, 230769, 285714]


def test_moving_a_digit_round():
    assert ar.rotation_multiple(2, 2) == 105263157894736842
    assert ar.rotation_multiple(4, 2) == 210526315789473684
    assert ar.rotation_multiple(3, "1/3", to="back") == 3103448275862068965517241379


@pytest.mark.parametrize("to", ["front", "back"])
def test_moving_a_digit_against_trying_all(to):
    least = {}
    for n in range(4**6 - 1, 0, -1):
        d = ar.to_digits(n, 4)
        moved, digit = (d[-1:] + d[:-1], d[-1]) if to == "front" else (d[1:] + d[:1], d[0])
        if moved[0]:
            least[digit, Fraction(ar.from_digits(moved, 4), n)] = n
    for digit, p, q in product(range(1, 4), range(1, 9), range(1, 9)):
        try:
            found = ar.rotation_multiple(digit, Fraction(p, q), base=4, to=to)
        except NoSolution:
            found = math.inf
        assert (found if found < 4**6 else None) == least.get((digit, Fraction(p, q)))


def test_automorphic_numbers():
    assert ar.automorphic(16) == (0, 1, 3740081787109376, 6259918212890625)
    assert ar.automorphic(3, 6) == (0, 1, int("213", 6), int("344", 6))
    for base, width in product(range(2, 31), (1, 2, 3)):
        size = base**width
        assert ar.automorphic(width, base) == tuple(n for n in range(size) if n * n % size == n)


@pytest.mark.parametrize("base", [2, 10])
def test_periods_against_sympy(base):
    for denominator in [*range(3, 200, 10), 1009, 2003, 3003, 9967, 10007]:
        digits = ar.period(Fraction(1, denominator), base)
        assert len(digits) == sympy.n_order(base, denominator)
        assert ar.from_digits(digits, base) * denominator == base ** len(digits) - 1
