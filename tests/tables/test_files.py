"""Saving and loading tables."""

import hashlib
import json
import os
import struct
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import attrs
import pytest
from hypothesis import given, settings

import recreations as rec
from recreations.tables import container, identity, saving
from tests.solvers.plain.games import GAMES
from tests.solvers.solving.drawn import games
from tests.solvers.solving.homemade import Countdown, Pig, TicTacToe
from tests.tables.games import (
    Handmade,
    NumberedQueen,
    Queen,
    Toss,
    assert_same,
    assert_surveyed,
    reloaded,
)

STORED = Path(__file__).parents[1] / "stored" / "tables"
BONUS = {"at": None}


@pytest.fixture
def path(tmp_path):
    rec.tabulate(rec.new("nim", heaps=(2, 3, 4))).save(tmp_path / "nim.table")
    return tmp_path / "nim.table"


@pytest.mark.parametrize(
    "name", ["pig", "chomp", "nim", "dots and boxes", "sliding puzzle", "cards", "coins", "islands"]
)
def test_a_game_in_any_style_comes_back(name, tmp_path):
    table = rec.tabulate(start := GAMES[name][0])
    assert_same(table, reloaded(table, tmp_path, start), most=10)
    assert container.read(tmp_path / "game.table").header["index"]["kind"] == "hashed"


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_compiled_game_comes_back_in_sixteen_bytes(name, tmp_path):
    start = GAMES[name][0]
    assert rec.compile_report(start).compiled
    table = rec.tabulate(start)
    assert_same(table, reloaded(table, tmp_path, start))
    assert (tmp_path / "game.table").stat().st_size < 16 * len(table) + 30_000


@settings(max_examples=15)
@given(
    games(chance=True, loops=True)
    | games(players=1, payoff="general", loops=True)
    | games(players=3, payoff="general")
)
def test_a_random_game_comes_back(tmp_path_factory, state):
    table = rec.tabulate(state)
    assert_same(table, loaded := reloaded(table, tmp_path_factory.getbasetemp(), state))
    assert_surveyed(loaded)


def test_a_game_of_the_catalog_needs_no_start(tmp_path):
    start = rec.new("connect-four", rows=4, cols=4, position="11223")
    table = rec.tabulate(start.play("3", "1"))
    loaded = reloaded(table, tmp_path)
    assert_same(table, loaded)
    assert start not in loaded
    later = rec.new("connect-four", rows=4, cols=4, position="1122331")
    assert loaded[later] == table[start.play("3", "1")]
    assert len(rec.Tablebase.load(tmp_path / "game.table", later)) == len(table)


def test_a_loaded_table_heeds_repetition(tmp_path):
    start = rec.new("hopscotch")
    state = start.play(*"693871", "7-4", "9-5", "3-2", "5-9", "2-3", "9-5", "3-2", "5-7", "2-3")
    table = reloaded(rec.tabulate(start), tmp_path)
    assert (table[state].value, table[state.timeless()].value) == (0, 1)
    assert rec.value(state, table=table) == 0


def test_floats_come_back_within_the_tolerance(tmp_path):
    exact, table = rec.tabulate(Toss(12)), rec.tabulate(Toss(12), tolerance=1e-7)
    assert_same(table, loaded := reloaded(table, tmp_path, Toss(12)))
    for state, value in zip(loaded, loaded.arrays()["value"], strict=True):
        near, true = loaded[state], exact[state]
        assert abs(Fraction(near.value) - true.value) <= near.error <= 1e-7
        assert value == pytest.approx(near.value, abs=1e-15)
        assert {*near.best_moves} <= {*true.best_moves} <= {*near.best_moves, *near.unproved_moves}


def test_any_class_comes_back_in_any_process(tmp_path):
    table = rec.tabulate(Handmade(30))
    assert_same(table, reloaded(table, tmp_path, Handmade(30)))
    program = (
        "import sys, recreations as rec\nfrom tests.tables.games import Handmade\n"
        "table = rec.Tablebase.load(sys.argv[1], Handmade(30))\n"
        "print([table[Handmade(left)].distance for left in range(20)])"
    )
    command, root = [sys.executable, "-c", program, tmp_path / "game.table"], STORED.parents[2]
    output = subprocess.check_output(command, cwd=root, env=os.environ | {"PYTHONHASHSEED": "5"})
    assert json.loads(output) == [rec.solve(Handmade(left)).distance for left in range(20)]


class Word:
    def __init__(self, number):
        self.number = number

    def __eq__(self, other):
        return self.number == other.number

    def __hash__(self):
        return self.number


@pytest.mark.parametrize(("kind", "count"), [(int, 250), (Word, 5)])
def test_long_or_strange_lists_of_moves_may_come_in_another_order(kind, count, tmp_path):
    moves = [*map(kind, range(count))]

    class Pick(Handmade):
        def legal_moves(self):
            return [] if self.left else list(moves)

        def apply(self, move):
            return Pick(1 + getattr(move, "number", move), 1)

        def outcome(self):
            return rec.Outcome.win(self.left % 3 % 2) if self.left else None

    (table := rec.tabulate(Pick(0))).save(tmp_path / "pick.table")
    moves.reverse()
    loaded = rec.Tablebase.load(tmp_path / "pick.table", Pick(0))
    assert {s: loaded[s].payoffs for s in loaded} == {s: table[s].payoffs for s in table}


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("nim", None),
        ("connect-four", None),
        ("toss", Toss(12)),
        ("handmade", Handmade(30)),
        ("numbered", NumberedQueen(6, 5)),
    ],
)
def test_the_stored_tables_open(name, start):
    table = rec.Tablebase.load(STORED / f"{name}.table", start)
    assert set(table) == set(rec.tabulate(next(iter(table))))
    for state in list(table)[:: len(table) // 8]:
        assert table[state].value == pytest.approx(rec.value(state), abs=1e-9)


def test_the_stored_floats_are_read_and_not_made_again():
    contents = container.read(STORED / "toss.table")
    solved = saving.restored(contents, identity.recognized(contents.header["game"], Toss(12)))
    assert solved.solution(Toss(12)).value == pytest.approx(rec.value(Toss(12)), abs=1e-9)


def test_the_manual_is_enough_to_read_a_file():
    content = (STORED / "connect-four.table").read_bytes()
    magic, version, size, digest, length = struct.unpack_from("<8sQQ32sQ", content)
    assert (magic, version, size) == (b"\x89RTB\r\n\x1a\n", 1, len(content))
    assert hashlib.sha256(content[56:]).digest() == digest
    header = json.loads(content[64 : 64 + length])

    def item(name, place):
        first, _, width = header["arrays"][name]
        return int.from_bytes(content[64 + length + first + place * width :][:width], "little")

    def mix(word):
        return word * 0x7FB5D329728EA185 % 2**64 >> 1

    for node in range(header["answers"]["size"]):
        hashed = mix((once := mix(item("part 0", node))) ^ once >> 31)
        bucket = (hashed >> 31) * (header["arrays"]["buckets"][1] - 1) >> 32
        places = range(item("buckets", bucket), item("buckets", bucket + 1))
        assert node in [item("order", place) for place in places]


def test_damage_anywhere_is_found(path):
    content = path.read_bytes()
    changed = [
        content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]
        for at in range(0, len(content), 37)
    ]
    for damaged in [*changed, content[:-1], content[:20], content + b"\n", b""]:
        path.write_bytes(damaged)
        with pytest.raises(rec.InvalidFile, match=r"damaged|not a table|upgrade"):
            rec.Tablebase.load(path)


def test_a_file_that_is_no_table_is_named(path):
    content = path.read_bytes()
    for other, why in [
        (content.replace(b"\r\n", b"\n"), "copied as text"),
        (b'{"format": 2, "game": "nim"}', "table.save makes one"),
        (content[:8] + b"\2" + content[9:], "has format 2.*upgrade"),
    ]:
        path.write_bytes(other)
        with pytest.raises(rec.InvalidFile, match=why):
            rec.Tablebase.load(path)
    for missing in (path.parent, path.parent / "nothing"):
        with pytest.raises(rec.InvalidFile, match="cannot read"):
            rec.Tablebase.load(missing)
    with pytest.raises(rec.InvalidOption, match="path"):
        rec.Tablebase.load(3)


def test_a_header_names_only_what_the_game_has(path):
    header, arrays = container.read(path)
    for change in (
        {"game": header["game"] | {"slug": "this:s"}},
        {"game": header["game"] | {"start": {"class": "Popen", "fields": {}}}},
        {"index": {"kind": "pickle"}},
        {"answers": None},
    ):
        container.write(path, container.Contents(header | change, arrays))
        with pytest.raises(rec.InvalidFile, match=r"other rules|damaged"):
            rec.Tablebase.load(path)
    assert "this" not in sys.modules


def test_other_rules_are_refused(path, tmp_path):
    for other in (rec.new("nim", heaps=(2, 3, 4), misere=True), rec.new("hopscotch"), TicTacToe()):
        with pytest.raises(rec.InvalidFile, match="made for other rules"):
            rec.Tablebase.load(path, other)
    rec.tabulate(Countdown(20)).save(path)
    assert len(rec.Tablebase.load(path, Countdown(11))) == 40
    for other in (Countdown(20, most=3), Countdown(21), Pig(5)):
        with pytest.raises(rec.InvalidFile, match="made for other rules"):
            rec.Tablebase.load(path, other)
    with pytest.raises(rec.InvalidOption, match="your own game, Countdown"):
        rec.Tablebase.load(path)


@attrs.frozen
class Forgetful(Countdown):
    def key(self):
        return self.left, self.player


@attrs.frozen
class Mirrored(Queen):
    def canonical(self):
        return min(self.x, self.y), max(self.x, self.y), self.player


def test_an_option_that_the_key_omits_makes_other_rules(tmp_path):
    table = rec.tabulate(Forgetful(20))
    for each in (table, reloaded(table, tmp_path, Forgetful(9))):
        assert (Forgetful(9) in each, Forgetful(9, most=3) in each) == (True, False)
    with pytest.raises(rec.InvalidFile, match="other rules"):
        rec.Tablebase.load(tmp_path / "game.table", Forgetful(20, most=3))
    with pytest.raises(rec.InvalidOption, match="other rules"):
        rec.solve(Forgetful(9, most=3), table=table)
    assert Mirrored(5, 0) in rec.tabulate(Mirrored(0, 5))


@attrs.frozen
class Quirky(Countdown):
    def outcome(self):
        return rec.Outcome.draw() if self.left == BONUS["at"] else super().outcome()


def test_a_change_that_few_games_meet_is_refused_and_one_that_none_do_is_not(path, monkeypatch):
    (table := rec.tabulate(Quirky(400))).save(path)
    monkeypatch.setitem(BONUS, "at", 401)
    assert_same(table, rec.Tablebase.load(path, Quirky(400)))
    monkeypatch.setitem(BONUS, "at", 7)
    with pytest.raises(rec.InvalidFile, match="code has changed, and gives other results"):
        rec.Tablebase.load(path, Quirky(400))


def test_a_failed_save_leaves_the_old_file_and_an_open_one_stays_readable(path, monkeypatch):
    loaded, content = rec.Tablebase.load(path), path.read_bytes()

    def full(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(rec.InvalidFile, match="No space"):
            rec.tabulate(Countdown(9)).save(path)
    assert (path.read_bytes(), [*path.parent.iterdir()]) == (content, [path])
    loaded.save(path)
    assert path.read_bytes() == content
    rec.tabulate(Countdown(9)).save(path)
    assert loaded[rec.new("nim", heaps=(2, 3, 4))].value == 1


def test_a_numbered_game_takes_a_byte_or_two(tmp_path):
    start = NumberedQueen(99, 99)
    assert rec.compile_report(start).compiled
    table = rec.tabulate(start)
    assert_same(table, loaded := reloaded(table, tmp_path, start))
    assert (tmp_path / "game.table").stat().st_size < 1.2 * len(table)
    assert NumberedQueen(99, 99, 1) not in loaded
    assert NumberedQueen(0, 100) not in loaded
    assert loaded[NumberedQueen(30, 17)].distance == rec.solve(Queen(30, 17)).distance


def test_loading_does_not_weigh_the_deals_before_a_tables_first_position(tmp_path, monkeypatch):
    state = rec.new("salesforce", budget=300).play("45683", "14785", "98765", "54789")
    (table := rec.tabulate(state)).save(tmp_path / "sales")
    monkeypatch.setattr(type(state), "probability", lambda *_: pytest.fail("there are 90,000"))
    assert rec.Tablebase.load(tmp_path / "sales")[state].scores == table[state].scores == (1, 1)
