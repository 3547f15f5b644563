from itertools import permutations, product
from string import ascii_uppercase

import pytest
from sympy.ntheory.modular import crt

from recreations.arithmetic import (
    from_digits,
    guessing_cards,
    revealer,
    to_digits,
    window_cards,
)
from recreations.core import NoSolution


def pass_round(cards):
    total = 0
    for card in cards:
        total = 5 * (2 * (total + card) + 1)
    return total


def elevens(digits):
    return tuple(from_digits(digits[turn:] + digits[:turn]) % 11 for turn in range(3))


TRICKS = {
    "triple and halve": (
        lambda n: (3 * n % 2, (3 * n + 1) // 2 * 3 // 9),
        range(200),
        lambda reply: 2 * reply[1] + reply[0],
    ),
    "hundreds": (lambda n: ((5 * n + 6) * 4 + 9) * 5, range(200), lambda r: (r - 165) // 100),
    "dice": (
        lambda pair: 2 * (5 * pair[0] + 7) + pair[1],
        list(product(range(10), repeat=2)),
        lambda reply: divmod(reply - 14, 10),
    ),
    "cards": (
        pass_round,
        list(permutations(range(1, 10), 3)),
        lambda r: to_digits((r - 555) // 10),
    ),
    "four remainders": (
        lambda n: (n % 42, n % 48, n % 56, n % 63),
        range(1008),
        lambda r: -(96 * r[0] + 21 * r[1] + 90 * r[2] + 800 * r[3]) % 1008,
    ),
    "elevens": (
        elevens,
        list(product(range(10), repeat=3)),
        lambda r: tuple((r[i] + r[(i + 1) % 3]) * 6 % 11 for i in range(3)),
    ),
}


@pytest.mark.parametrize("name", TRICKS)
def test_the_books_rule_reveals_the_secret(name):
    perform, secrets, rule = TRICKS[name]
    reveal = revealer(perform, secrets)
    assert all(reveal(perform(secret)) == rule(perform(secret)) == secret for secret in secrets)
    assert pass_round((3, 7, 2)) == 4275


def test_the_struck_digit():
    for digits in map(to_digits, range(9, 5000, 9)):
        assert all(9 - (sum(digits) - struck) % 9 == struck for struck in digits if struck)


def test_a_faulty_trick_and_a_faulty_reply():
    with pytest.raises(NoSolution, match="0 and 105 both give"):
        revealer(lambda n: (n % 3, n % 5, n % 7), range(106))
    with pytest.raises(NoSolution, match="no secret"):
        revealer(lambda n: 2 * n, range(9))(3)


@pytest.mark.parametrize(
    ("moduli", "weights"),
    [((4, 5, 7), [105, 56, 120]), ((3, 5, 7), [70, 21, 15]), ((7, 11, 13), [715, 364, 924])],
)
def test_the_books_remainder_weights(moduli, weights):
    assert [crt(moduli, [int(m == one) for m in moduli])[0] for one in moduli] == weights


@pytest.mark.parametrize(
    ("highest", "base", "balanced", "values"),
    [
        (63, 2, False, [1, 2, 4, 8, 16, 32]),
        (26, 3, False, [1, 2, 3, 6, 9, 18]),
        (26, 3, True, [1, -1, 3, -3, 9, -9, 27]),
    ],
)
def test_guessing_cards(highest, base, balanced, values):
    cards = guessing_cards(highest, base, balanced=balanced)
    assert list(cards) == values
    assert all(sum(v for v in cards if n in cards[v]) == n for n in range(1, highest + 1))


@pytest.mark.parametrize(
    ("size", "ways", "cards"),
    [(64, 4, 3), (20, 1, 6), (70, 1, 8), (16, 2, 4), (26, 1, 7), (2, 1, 2)],
)
def test_window_cards_leave_one_symbol_showing(size, ways, cards):
    reader = window_cards(range(size), ways=ways)
    assert len(reader.cards) == cards
    assert all(reader.stack(reader.choose(secret)) == (secret,) for secret in range(size))


def test_three_cards_name_twenty_one():
    assert [value for value, card in guessing_cards(63).items() if 21 in card] == [1, 4, 16]


@pytest.mark.parametrize(("cards", "lacking", "used"), [(7, False, 3), (8, False, 2), (8, True, 6)])
def test_window_cards_for_the_alphabet(cards, lacking, used):
    reader = window_cards(ascii_uppercase, cards=cards, lacking=lacking)
    assert len(reader.cards) == cards
    for letter in ascii_uppercase:
        chosen = reader.choose(letter)
        assert [letter in reader.cards[card][0] for card in chosen] == [not lacking] * used
        assert reader.stack(chosen) == (letter,)
    with pytest.raises(NoSolution, match="need 7 cards"):
        window_cards(ascii_uppercase, cards=6)
