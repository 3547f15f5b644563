import json
from itertools import combinations

import pytest

import recreations as rec
from recreations import schedules
from recreations.solvers.cover import ExactCover

SIZES = {
    "round_robin": range(2, 40),
    "round_dances": range(3, 40),
    "centre_dances": range(4, 40),
    "partner_schedule": range(4, 40),
    "whist_schedule": [*range(4, 22), 23, 29, 43, 101],
    "kirkman": [*range(3, 64, 6), 75, 81, 87, 93, 99, 111, 153],
    "full_rubbers": range(4, 9),
}


def both(kind):
    return getattr(schedules, kind), getattr(schedules, f"check_{kind}")


@pytest.mark.parametrize("kind", SIZES)
def test_every_size_passes_its_checker(kind):
    build, check = both(kind)
    for size in SIZES[kind]:
        names = [f"guest {number}" for number in range(size)]
        assert check(build(iter(names)), names) is None


@pytest.mark.slow
@pytest.mark.parametrize("players", range(22, 32))
def test_larger_whist_schedules(players):
    assert schedules.check_whist_schedule(schedules.whist_schedule(players), players) is None


def test_teams_and_mixed_dances():
    for size in range(2, 12):
        rounds = schedules.duplicate_teams(size)
        schedules.check_duplicate_teams(rounds, size)
        assert len(rounds) == size - 1 + size % 2
        circles = schedules.mixed_round_dances(2 * size, 2 * size)
        schedules.check_mixed_round_dances(circles, 2 * size, 2 * size)
        assert len(circles) == size


def paths(value, path=()):
    if not isinstance(value, list):
        yield path
    else:
        for place, part in enumerate(value):
            yield from paths(part, (*path, place))


@pytest.mark.parametrize(
    ("kind", "arguments"),
    [
        *((kind, (9,)) for kind in SIZES if kind != "full_rubbers"),
        ("round_dances", (6,)),
        ("whist_schedule", (6,)),
        ("full_rubbers", (5,)),
        ("duplicate_teams", (3,)),
        ("mixed_round_dances", (4, 4)),
    ],
)
def test_checkers_notice_any_changed_name_or_lost_round(kind, arguments):
    build, check = both(kind)
    schedule = json.loads(json.dumps(list(build(*arguments))))
    for *way, last in list(paths(schedule)):
        group = schedule
        for place in way:
            group = group[place]
        right = group[last]
        for wrong in {1, 2, 5, 99, None} - {right}:
            group[last] = wrong
            with pytest.raises(rec.InvalidOption):
                check(schedule, *arguments)
        group[last] = right
    check(schedule, *arguments)
    for wrong in (
        schedule[1:],
        [*schedule[1:], schedule[1]],
        [*schedule, schedule[0]],
        5,
        [5],
        [[5]],
    ):
        with pytest.raises(rec.InvalidOption):
            check(wrong, *arguments)


def test_the_books_figures():
    assert len(schedules.round_robin(12)) == 11
    assert schedules.round_robin(7)[0] == ((7, 2), (6, 3), (5, 4))
    for resting, pairs in enumerate(schedules.round_robin(7), 1):
        assert {sum(pair) % 7 for pair in pairs} == {2 * resting % 7}
    circles = schedules.round_dances(list("ABCDEFGHIJK"))
    assert ["".join(circle) for circle in circles[:2]] == ["ABCDEFGHIJK", "ACEBGDIFKHJ"]
    counts = [sum(1 for _ in schedules.full_rubbers(n)) for n in (*range(4, 11), 40)]
    assert counts == [3, 15, 45, 105, 210, 378, 630, 274170]
    games = {6: 15, 7: 21, 8: 14, 9: 18, 10: 45, 11: 55, 12: 33, 13: 39, 16: 60, 17: 68}
    assert {n: sum(map(len, schedules.whist_schedule(n))) for n in games} == games


def test_rounds_are_full_where_they_can_be():
    for players in (4, 5, 8, 9, 12, 13, 16, 17):
        for build in (schedules.partner_schedule, schedules.whist_schedule):
            assert set(map(len, build(players))) == {players // 4}


def test_each_dancer_takes_the_centre_in_order():
    for size in (7, 8, 9):
        circles = schedules.centre_dances(size)
        assert all(centre not in circle for centre, circle in enumerate(circles, 1))


def test_nine_muses_have_840_systems():
    triples = list(combinations(range(9), 3))
    days = [[triples[at] for at in day] for day in ExactCover(triples).solutions()]
    assert ExactCover([p for t in day for p in combinations(t, 2)] for day in days).count() == 840


def numbers(text):
    return [[int(digit, 17) for digit in word] for word in text.split()]


SIXTEEN = (
    "1234 5678 9abc defg 159d 26ae 37bf 48cg 16bg 25cf 389e 47ad 17ce 28bd 35ag 469f 18af 279g"
    " 36cd 45be"
)
BLOCKS = {
    7: "1234 1256 1357 1467 3456 2457 2367",
    10: "1356 4678 1268 1247 5789 2379 2358 189a 348a 1349 269a 4569 245a 367a 157a",
    11: "1247b 12358 2678a 23469 3789b 3457a 1489a 4568b 259ab 15679 136ab",
    13: "1234 1567 189a 1bcd 258b 269c 27ad 35ac 379b 368d 459d 46ab 478c",
    16: SIXTEEN,
}


def test_the_books_blocks():
    designs = {players: numbers(text) for players, text in BLOCKS.items()}
    designs[17] = [[*block, 17] for block in designs[16][:4]] + designs[16][4:]
    for players, blocks in designs.items():
        assert schedules.check_whist_schedule(schedules.whist_from_blocks(blocks), players) is None


# The first round of each printed table. The rest follow by turning an odd number of players.
PARTNER_TABLES = {
    4: "1324",
    5: "1524",
    8: "1726 3548",
    9: "1928 3746",
    12: "1b2a 3948 576c",
    13: "1d2c 3b4a 5968",
    16: "1f2e 3d4c 5b6a 798g",
    17: "1h2g 3f4e 5d6c 7b8a",
}


@pytest.mark.parametrize("players", PARTNER_TABLES)
def test_the_books_partner_tables(players):
    circle = players - 1 + players % 2
    first = [[int(digit, 18) for digit in game] for game in PARTNER_TABLES[players].split()]
    turned = [
        [[p if p > circle else (p + turn - 1) % circle + 1 for p in game] for game in first]
        for turn in range(circle)
    ]
    rounds = [[(game[:2], game[2:]) for game in games] for games in turned]
    assert schedules.check_partner_schedule(rounds, players) is None
    assert sum(map(len, rounds)) == players * (players - 1) // 4
    if players < 8:
        assert schedules.check_whist_schedule(rounds, players) is None
    else:
        with pytest.raises(rec.InvalidOption, match="opponents"):
            schedules.check_whist_schedule(rounds, players)


def test_the_books_whist_tables():
    printed = {
        6: "1234 1346 1524 1645 2536 1256 1426 1536 2346 2645 1325 1435 1623 2435 3456",
        8: "1234 5678 1458 2367 1647 2538 1827 3645 1368 2457 1526 3748 1735 2846",
        9: "1269 4857 1524 3678 1827 3945 1358 6749 1634 2579 1937 2846 1489 2635 1756 2938"
        " 2347 5968",
    }
    tables = {players: numbers(text) for players, text in printed.items()}
    tables[12] = [
        [p if p == 12 else (p + turn - 1) % 11 + 1 for p in game]
        for turn in range(11)
        for game in numbers("1c56 2b39 487a")
    ]
    for players, games in tables.items():
        assert schedules.check_whist_schedule([[(g[:2], g[2:])] for g in games], players) is None


@pytest.mark.parametrize("kind", ["partner_schedule", "whist_schedule"])
def test_times(kind):
    build, check = both(kind)
    check(build(8, times=3), 8, times=3)
    check(build(7, times=4), 7, times=4)
    with pytest.raises(rec.NoSolution, match="15 pairs"):
        build(6, times=1)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: schedules.kirkman(12), rec.NoSolution),
        (lambda: schedules.mixed_round_dances(3, 3), rec.NoSolution),
        (lambda: schedules.mixed_round_dances(4, 2), rec.NoSolution),
        (lambda: schedules.kirkman(69), rec.NoConstruction),
        (lambda: schedules.whist_schedule(32), rec.NoConstruction),
        (lambda: schedules.round_robin(10**12), rec.TooLarge),
        (lambda: schedules.round_robin(range(10**12)), rec.TooLarge),
        (lambda: schedules.round_robin(["Ann", "Bo", "Ann"]), rec.InvalidOption),
        (lambda: schedules.round_robin("Ann"), rec.InvalidOption),
        (lambda: schedules.round_robin([[1], [2]]), rec.InvalidOption),
        (lambda: schedules.round_robin(4.0), rec.InvalidOption),
        (lambda: schedules.full_rubbers(3), rec.InvalidOption),
        (lambda: schedules.mixed_round_dances([1, 2], [2, 3]), rec.InvalidOption),
        (lambda: schedules.whist_from_blocks([(1, 2, 3)]), rec.InvalidOption),
        (lambda: schedules.whist_from_blocks([4]), rec.InvalidOption),
        (lambda: schedules.duplicate_teams([(1, 2, 3, 4), (4, 5, 6, 7)]), rec.InvalidOption),
        (lambda: schedules.timetable(schedules.round_dances(5), 5), rec.InvalidOption),
    ],
)
def test_errors(call, error):
    with pytest.raises(error):
        call()


def test_timetable_takes_any_names():
    names = [("A", 1), ("B", 2), "<C>"]
    table = schedules.timetable(schedules.round_robin(names), names)
    assert table.text().splitlines()[-1].split("  ")[-2:] == ["('B', 2), ('A', 1)", "<C>"]
    assert "&lt;C&gt;" in table.svg()
