import math
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import accumulate, combinations, product
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import recreations as rec
from recreations import probability as pr

chances = st.fractions(0, 1, max_denominator=12)


def rounded(values, places):
    return [round(float(value), places) for value in values]


def tally(items):
    counts = Counter(items)
    return {item: Fraction(count, counts.total()) for item, count in counts.items()}


def test_the_table_of_the_unfinished_game():
    assert [[256 * pr.problem_of_points(a, b) for a in range(1, 6)] for b in range(1, 6)] == [
        [128, 64, 32, 16, 8],
        [192, 128, 80, 48, 28],
        [224, 176, 128, 88, 58],
        [240, 208, 168, 128, 93],
        [248, 228, 198, 163, 128],
    ]


@given(st.integers(0, 5), st.integers(0, 5), chances)
def test_points_match_playing_on(a, b, p):
    def play(a, b):
        return int(not a) if not a or not b else p * play(a - 1, b) + (1 - p) * play(a, b - 1)

    if a or b:
        assert pr.problem_of_points(a, b, p) == play(a, b)


def test_de_meres_dice():
    assert rounded([pr.at_least_once("1/36", n) for n in (24, 25)], 6) == [0.491404, 0.505532]
    assert pr.at_least_once("1/6", 4) == Fraction(671, 1296)
    assert (pr.break_even_trials("1/36"), pr.break_even_trials("1/6")) == (25, 4)
    assert round(math.log(0.5) / math.log(1 - pr.at_least_once("1/36", 1)), 3) == 24.605
    assert float(1 - pr.at_least_once("1/4", 100)) == pytest.approx(3.2e-13, rel=0.01)


@given(chances.filter(bool), st.fractions(0, Fraction(99, 100), max_denominator=500))
@example(Fraction(1, 3), Fraction(19, 27))
@example(Fraction(1, 2), Fraction(7, 8))
def test_break_even_is_the_first_to_reach_the_target(p, target):
    n = pr.break_even_trials(p, target)
    assert pr.at_least_once(p, n) >= target
    assert n == 0 or pr.at_least_once(p, n - 1) < target


def test_break_even_beyond_floats():
    assert pr.break_even_trials(Fraction(1, 10**30)) == 693147180559945309417232121458
    with pytest.raises(rec.NoSolution):
        pr.break_even_trials(0)


def test_bridge_patterns():
    patterns = pr.hand_patterns()
    assert (len(patterns), sum(patterns.values())) == (39, 1)
    assert next(iter(patterns.items())) == ((4, 4, 3, 2), Fraction(136852887600, 635013559600))
    table = {
        "4333": 1054, "4432": 2155, "4441": 299, "5332": 1552, "5431": 1293, "5422": 1058,
        "5521": 317, "5440": 124, "5530": 90, "6322": 564, "6421": 470, "6331": 345, "6430": 133,
        "6511": 71, "6520": 65, "6610": 7, "7321": 188, "7222": 51, "7411": 39, "7420": 36,
        "7330": 27, "7510": 11, "7600": 1,
    }  # fmt: skip
    assert {text: round(10**4 * patterns[tuple(map(int, text))]) for text in table} == table
    assert rounded([sum(p for pattern, p in patterns.items() if 1 in pattern)], 5) == [0.30791]
    assert pr.perfect_deal() == Fraction(1, 2235197406895366368301560000)
    assert pr.perfect_deal(suits=2, ranks=2) == Fraction(1, 3)


def test_bridge_suit_lengths():
    assert rounded(pr.suit_lengths(-1).values(), 5) == [0.05107, 0.30554, 0.53803, 0.10536]
    longest = list(pr.suit_lengths(0).values())
    assert rounded(longest[:5], 5) == [0.35081, 0.44340, 0.16548, 0.03527, 0.00467]
    assert rounded([sum(longest[5:])], 4) == [0.0004]


@pytest.mark.parametrize(
    ("held", "row", "total"),
    [
        (4, [0.2219, 0.0908, 0.0211, 0.0026, 0.0002], 0.3366),
        (5, [0.3058, 0.1737, 0.0544, 0.0091, 0.0007], 0.5437),
        (6, [0.3336, 0.2780, 0.1209, 0.0272, 0.0029], 0.7626),
        (7, [0.2621, 0.3574, 0.2279, 0.0712, 0.0103], 0.9294),
    ],
)
def test_trumps_in_the_dummy(held, row, total):
    enough = [p for n, p in pr.dummy_trumps(held).items() if held + n >= 8]
    assert list(map(float, enough[:5])) == pytest.approx(row, abs=1e-4)
    assert rounded([sum(enough)], 4) == [total]


@pytest.mark.parametrize(("suits", "ranks", "hand"), [(3, 4, 5), (1, 4, 2), (4, 2, 4), (2, 3, 0)])
def test_small_packs_match_dealing_every_hand(suits, ranks, hand):
    pack = sorted(list(range(suits)) * ranks)
    assert pr.hand_patterns(suits=suits, ranks=ranks, hand=hand) == tally(
        tuple(sorted(map(cards.count, range(suits)), reverse=True))
        for cards in combinations(pack, hand)
    )
    assert pr.dummy_trumps(pack[:hand].count(0), suits=suits, ranks=ranks, hand=hand) == tally(
        cards.count(0) for cards in combinations(pack[hand:], hand)
    )


@given(st.integers(0, 4), st.integers(1, 6))
def test_dice_sums_match_every_throw(dice, sides):
    assert pr.dice_sums(dice, sides) == tally(map(sum, product(range(1, sides + 1), repeat=dice)))


@pytest.mark.parametrize("steps", range(9))
def test_walks_match_listing_them_all(steps):
    walks = [list(accumulate(walk)) for walk in product((1, -1), repeat=steps)]
    for loss in range(steps + 3):
        touched = sum(min([0, *walk]) <= -loss for walk in walks)
        assert pr.ruin_within(loss, steps) == Fraction(touched, len(walks))
    for m in range(1, steps + 1):
        counts = [min(walk) > 0 for walk in walks if walk[-1] == 2 * m - steps]
        assert pr.ballot(m, steps - m) == Fraction(sum(counts), len(counts))


def test_ruin_in_the_long_run():
    assert round(pr.ruin_within(10**5, int(2e16 / math.pi), exact=False), 4) == 0.9990
    assert round(pr.ruin_within(100, 624_000, exact=False), 4) == 0.8993
    rough = pr.ruin_within(50, 10_000, exact=False)
    assert float(pr.ruin_within(50, 10_000)) == pytest.approx(rough, abs=1e-4)
    assert [pr.ruin_within(loss, 0, exact=False) for loss in (0, 1)] == [1, 0]


@given(st.integers(1, 9), st.integers(1, 9), chances)
def test_ruin_obeys_the_rule_for_one_game(a, b, p):
    up, down = pr.gamblers_ruin(a + 1, b - 1, p), pr.gamblers_ruin(a - 1, b + 1, p)
    assert pr.gamblers_ruin(a, b, p) == p * up + (1 - p) * down
    assert (pr.gamblers_ruin(a, 0, p), pr.gamblers_ruin(0, b, p)) == (1, 0)


def test_first_head():
    assert round(pr.first_head(), 7) == 0.6103215
    assert [pr.first_head(turns) for turns in ([1], [1, 2], [2])] == [
        Fraction(2, 3),
        Fraction(4, 7),
        Fraction(4, 5),
    ]


@given(st.fractions(Fraction(1, 4), 35, max_denominator=4))
def test_a_progression_nets_a_unit_a_play(payout):
    stakes = pr.progression(payout, 6)
    assert [payout * stake - sum(stakes[:k]) for k, stake in enumerate(stakes)] == [*range(1, 7)]


def test_proportional_betting_loses_on_level_luck():
    assert pr.proportional_betting(7, 5, 5) == (1 - Fraction(1, 49)) ** 5
    assert pr.proportional_betting(1, 3, 0) == 8


@given(st.lists(st.tuples(st.integers(1, 20), st.integers(1, 5)), min_size=1, max_size=6))
def test_a_dutch_book_pays_the_same_whoever_wins(odds):
    book = pr.dutch_book(odds, 100)
    assert sum(book.stakes) == 100
    gains = {stake * (a + b) / b - 100 for stake, (a, b) in zip(book.stakes, odds, strict=True)}
    assert gains == {book.gain}


@given(*[st.lists(st.integers(0, 6), min_size=1, max_size=5)] * 2)
def test_wallets_match_every_pair(mine, theirs):
    pairs = list(product(mine, theirs))
    assert pr.wallet_game(mine, Counter(theirs)) * len(pairs) == sum(b - a for a, b in pairs)
    neckties = sum(b if a < b else -a for a, b in pairs if a != b)
    assert pr.wallet_game(mine, theirs, whole_purse=True) * len(pairs) == neckties
    assert pr.wallet_game(mine) == pr.wallet_game(mine, whole_purse=True) == 0


def test_petersburg():
    assert pr.petersburg_value(10**6) == 10 + Fraction(10**6, 2**20)
    assert pr.petersburg_value(None) == math.inf
    for cap in range(1, 20):
        series = sum(Fraction(min(2**n, cap), 2 ** (n + 1)) for n in range(9))
        assert pr.petersburg_value(cap) == series + Fraction(cap, 2**9)
    assert [round(pr.petersburg_stake(10**n)) for n in (9, 12)] == [15, 20]
    direct = math.prod((100 + 2**n) ** (0.5 ** (n + 1)) for n in range(99)) - 100
    assert pr.petersburg_worth(100) == pytest.approx(direct)
    assert pr.petersburg_worth(2**300) - pr.petersburg_worth(2**200) == pytest.approx(50)


def test_the_board_is_binomial_and_nearly_normal():
    bins = tally(map(sum, product((0, 0, 1), repeat=5)))
    assert pr.galton_board(5, "1/3") == [bins[k] for k in range(6)]
    curve = [pr.error_curve(400).pdf(k) for k in range(401)]
    assert list(map(float, pr.galton_board(400))) == pytest.approx(curve, abs=1e-4)


@pytest.mark.parametrize(("rows", "p"), [(8, "1/2"), (60, "1/5"), (3, 1), (0, 0)])
def test_simulated_shot(rows, p):
    shot = pr.drop_shot(rows, 20_000, p, seed=3)
    assert shot == pr.drop_shot(rows, 20_000, p, seed=3)
    exact = list(map(float, pr.galton_board(rows, p)))
    assert [count / 20_000 for count in shot.bins] == pytest.approx(exact, abs=0.012)
    assert ElementTree.fromstring(rec.svg(shot)).tag.endswith("svg")
    assert len(str(shot).splitlines()) == rows + 1


@pytest.mark.parametrize("length", ["1/2", 1, 3])
def test_simulated_needles(length):
    needles = pr.drop_needles(40_000, length, seed=3)
    assert needles.hits / needles.thrown == pytest.approx(pr.buffon(length), abs=0.01)
    assert needles.pi == pytest.approx(math.pi, abs=0.07)
    assert ElementTree.fromstring(rec.svg(needles)).tag.endswith("svg")
    assert pr.drop_needles(9, seed=1) == pr.drop_needles(9, seed=1) != pr.drop_needles(9, seed=2)


def test_geometric_chances():
    assert pr.buffon(3, 4) == pytest.approx(2 * 3 / (4 * math.pi))
    assert [pr.broken_stick(n) for n in (3, 4)] == [Fraction(1, 4), Fraction(1, 2)]


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (pr.problem_of_points, (0, 0)),
        (pr.at_least_once, (1.5, 2)),
        (pr.at_least_once, (0.5, 2.0)),
        (pr.dice_sums, (2, 0)),
        (partial(pr.hand_patterns, hand=53), ()),
        (pr.suit_lengths, (4,)),
        (pr.dummy_trumps, (14,)),
        (pr.first_head, ([],)),
        (pr.first_head, ([0],)),
        (pr.gamblers_ruin, (-1, 3)),
        (pr.progression, (0, 3)),
        (pr.proportional_betting, ("1/2", 1, 1)),
        (pr.dutch_book, ([(1, 2, 3)],)),
        (pr.wallet_game, ({1: 0},)),
        (pr.error_curve, (5, 1)),
        (pr.buffon, (1, 0)),
    ],
)
def test_bad_arguments(function, arguments):
    with pytest.raises(rec.InvalidOption):
        function(*arguments)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (pr.problem_of_points, (10**9, 10**9)),
        (pr.at_least_once, ("1/3", 10**9)),
        (pr.dice_sums, (10**4,)),
        (partial(pr.hand_patterns, suits=50, ranks=50, hand=500), ()),
        (pr.first_head, (range(1, 10**9),)),
        (pr.gamblers_ruin, (10**9, 1, "1/3")),
        (pr.ruin_within, (1, 10**9)),
        (pr.progression, (1, 10**9)),
        (pr.galton_board, (10**9,)),
        (pr.drop_shot, (5, 10**9)),
        (pr.drop_needles, (10**9,)),
    ],
)
def test_limits(function, arguments):
    with pytest.raises(rec.TooLarge):
        function(*arguments)
