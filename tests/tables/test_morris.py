"""Morris endings, numbered and solved by slices."""

import gzip
from itertools import permutations
from pathlib import Path
from random import Random

import numpy as np
import pytest

import recreations as rec
from recreations.games.board.alignment import morris_endings, morris_rules
from tests.tables.games import MODERN, morris, reloaded

THREE = "a1 d2 g7", "b4 f6 e3"
FOUR = "a1 d2 g7 c5", "b4 f6 e3 a7"
FIVE = "a1 d2 g7 c5 f4", "b4 f6 e3 a7 d1"


@pytest.fixture(scope="module")
def threes():
    return rec.tabulate(morris(*THREE, **MODERN))


def assert_follows_from_its_moves(table, state):
    """Every result, by the plain rules, is the best of those after the moves."""
    replies = [table[state.apply(move)] for move in state.legal_moves()]
    value = max([-reply.value for reply in replies], default=-1)
    distances = [reply.distance + 1 for reply in replies if -reply.value == value != 0]
    distance = min(distances) if value > 0 else max(distances, default=0) if value else None
    assert (table[state].value, table[state].distance) == (value, distance)


def test_numbers_go_by_symmetry_and_come_back():
    endings, rng = morris_endings.Endings(False, True, True, 6, 5), Random(0)
    facts = endings.facts
    for _ in range(200):
        own, other = rng.sample([rng.randint(3, 6), rng.randint(3, 5)], 2)
        bits = [1 << point for point in rng.sample(range(24), own + other)]
        sides = sum(bits[:own]), sum(bits[own:])
        images = {(*image, 0) for image in zip(*map(morris_rules.images, sides), strict=True)}
        (number,) = {morris_endings.number(facts, image) for image in images}
        assert morris_endings.position(facts, number) in images
        assert 0 < number < endings.slices[-1].last


@pytest.mark.slow
def test_the_whole_game_has_as_many_numbers_as_gassers():
    slices = morris_endings.Endings(False, True, True, 9, 9).slices
    assert (len(slices), slices[-1].last - slices[0].first) == (28, 9_074_932_579)


def test_the_stored_table_is_numbered_as_ever(threes, tmp_path):
    stored = Path(__file__).parents[1] / "stored" / "tables" / "morris.table.gz"
    (path := tmp_path / "morris.table").write_bytes(gzip.decompress(stored.read_bytes()))
    ours, theirs = threes.arrays(), rec.Tablebase.load(path).arrays()
    assert all(np.array_equal(ours[name], theirs[name]) for name in ours)


def test_three_a_side_has_gassers_figures(threes):
    arrays = threes.arrays()
    assert arrays["distance"][arrays["value"] < 0].max() == 26
    # With flying, the three squares can also change places in any way, and Gasser counts so.
    sides, turns = (
        arrays["positions"].astype(np.int64),
        np.reshape(morris_endings._IMAGES, (16, 3, 256)),
    )
    least = np.full(len(threes), 2**48)
    for turn in turns[:8]:
        for order in permutations(range(3)):
            image = sum(turn[to][sides >> 8 * at & 255] for at, to in enumerate(order))
            least = np.minimum(least, image[:, 0] << 24 | image[:, 1])
    assert len(np.unique(least)) == len(np.unique(least * 64 + arrays["distance"])) == 56_922


def test_results_follow_from_the_rules(threes, tmp_path):
    table = reloaded(threes, tmp_path)
    assert (tmp_path / "game.table").stat().st_size < 1.3 * len(table)
    for seed, (value, distance) in enumerate([*table.counts()][::7]):
        state = table.sample(value=value, distance=distance, seed=seed)
        assert_follows_from_its_moves(table, state)
        assert value == 0 or len([*table[state].line()]) == distance


def test_a_table_serves_either_colour_and_no_other_rules(threes):
    white, black = threes[morris(*THREE, **MODERN)], threes[morris(*THREE[::-1], first=1, **MODERN)]
    assert (black.player, black.payoffs, black.distance) == (1, white.payoffs[::-1], white.distance)
    assert black.best_moves == white.best_moves
    for other in (morris(*FOUR, **MODERN), morris(*THREE), rec.new("triple-hopscotch", **MODERN)):
        assert other not in threes


def test_the_clock_is_heeded(threes):
    options = {"white": "a1 d1 g4", "black": "b4 f6 e3", **MODERN}
    assert threes[morris(**options, quiet_plies=1)].value == 1  # The mill is closed in time.
    state, names = threes.sample(value=1, distance=3, seed=1), morris_rules.layout(False).names
    white, black = (
        " ".join(names[n] for n in range(24) if side >> n & 1) for side in state.words[:2]
    )
    values = [threes[morris(white, black, quiet_plies=plies, **MODERN)].value for plies in (2, 3)]
    assert values == [0, 1]


def test_too_many_men_are_refused_at_once_unless_play_is_over():
    with pytest.raises(rec.BudgetExceeded, match=r"need [\d,]+ bytes"):
        rec.tabulate(morris(*FIVE), memory=2**24)
    assert len(rec.tabulate(morris("a1 a4 a7", "d1 b2 b4 b6 d7 g1"))) == 1


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, MODERN])
def test_slices_agree_with_the_ending_table_of_solve(options):
    start = morris(FOUR[0], THREE[1], **options)
    table, kept = rec.tabulate(start), rec.solve(start.timeless())
    assert (table[start].value, table[start].distance) == (kept.value, kept.distance)
    for seed, (value, distance) in enumerate([*table.counts()][::3]):
        state = table.sample(value=value, distance=distance, seed=seed) if distance != 0 else start
        assert_follows_from_its_moves(table, state.timeless())
    for state in [table.sample(value=1, distance=plies, seed=0) for plies in (5, 15)]:
        assert rec.solve(state).distance == table[state].distance


def classes(own, other):
    """Count positions up to symmetry, by Burnside's lemma."""
    total = 0
    for turn in range(16):
        moved = [morris_rules.images(1 << point)[turn].bit_length() - 1 for point in range(24)]
        ways, left = np.zeros((30, 30), np.int64), set(range(24))
        ways[0, 0] = 1
        while left:
            point, length = min(left), 0
            while point in left:
                left.remove(point)
                point, length = moved[point], length + 1
            ways = ways + np.roll(ways, length, 0) + np.roll(ways, length, 1)
        total += ways[own, other]
    return total // 16


@pytest.mark.slow
def test_four_a_side_has_gassers_figures():
    table = rec.tabulate(morris(*FOUR, **MODERN), seconds=600)
    arrays = table.arrays()
    men = np.bitwise_count(arrays["positions"])
    fours = (men == 4).all(axis=1)
    assert (fours.sum(), arrays["over"][fours].sum()) == (3_225_597, 6)
    assert len(table) == classes(3, 3) + 2 * classes(4, 3) + classes(4, 4)


@pytest.mark.slow
def test_five_a_side():
    table, men = rec.tabulate(morris(*FIVE, **MODERN), seconds=1200), range(3, 6)
    assert len(table) == sum(classes(own, other) for own in men for other in men) == 61_612_215
    longest = table.sample(value=1, distance=57, seed=0)
    assert_follows_from_its_moves(table, longest)
    for move in table[longest].line():
        longest = longest.apply(move)
    assert longest.outcome().winners == (0,)
