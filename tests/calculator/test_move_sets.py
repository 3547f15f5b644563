from fractions import Fraction
from random import Random

import pytest

import recreations as rec
from recreations.calculator.display import scale, show
from recreations.calculator.entries import Entries, Entry
from recreations.calculator.numerals import Decimals, Numerals, Spelt
from recreations.calculator.orders import Listed, Order, Orders


def test_entries_round_trip():
    moves = Entries("*/", (Fraction(1, 100), 5, 2000))
    assert list(map(str, moves)) == ["*0.01", "*5", "*2000", "/0.01", "/5", "/2000"]
    assert [moves.index(moves.read(str(move))) for move in moves] == list(range(6))
    assert not any(move in moves for move in (Entry("+", 5), Entry("*", 5, "ln"), "*5", 5))


@pytest.mark.parametrize(
    ("slug", "moves"),
    [("covert-operation", ["+20", "+35"]), ("the-dating-game", ["12345", "54321", "take 5"])],
)
def test_huge_sets_are_compared_without_a_walk(slug, moves):
    one, other = (rec.new(slug).play(*moves) for _ in range(2))
    assert one.legal_moves() == other.legal_moves()
    assert rec.solve(one) == rec.solve(other)
    assert Entries("+-", Decimals()) != Entries("-+", Decimals())


@pytest.mark.parametrize(("digits", "repeats"), [(range(10), 1), (range(1, 7), 2), (range(3), 4)])
def test_numerals_match_a_filter(digits, repeats):
    numerals = Numerals(4, digits, repeats)
    expected = [
        n
        for n in range(1000, 10_000)
        if all(int(d) in digits and str(n).count(d) <= repeats for d in str(n))
    ]
    assert list(numerals) == numerals.array().tolist() == expected
    assert [n for n in range(11_000) if n in numerals] == expected
    assert list(map(numerals.index, expected)) == list(range(len(expected)))


def test_orders_are_found_and_read():
    orders = Orders("sell {} {} to {}", range(1, 12), ("H", "IU"), (0, 2))
    assert [orders.index(order) for order in orders] == list(range(44))
    assert orders.read("sell11iuto2") == Order("sell {} {} to {}", (11, "IU", 2))
    assert orders.read("sell12iuto2") is orders.read("sell1pto2") is None


def test_listed_orders_are_found():
    orders = Listed("give {} to {}", [(8, 1), (5, 2)])
    assert [orders.index(order) for order in orders] == [0, 1]
    assert not any(m in orders for m in (Order("give {} to {}", (8, 2)), Order("{} {}", (8, 1)), 8))


def test_decimals_are_what_the_display_can_show():
    numbers = Decimals()
    for power in range(-7, 8):
        place = numbers.index(Fraction(10) ** power if power < 0 else 10**power)
        before, number, after = numbers[place - 1 : place + 2]
        assert after - number == Fraction(10) ** (max(power, 0) - 7)
        assert number - before == Fraction(10) ** (max(power - 1, 0) - 7)
    for place in Random(0).sample(range(len(numbers)), 200):
        text = show(scale(numbers[place]))
        assert numbers.index(numbers.read(text)) == Spelt(numbers).index(text) == place
    assert not any(n in numbers for n in (-1, 10**8, Fraction("10.0000001"), 1.0, True, "1"))
