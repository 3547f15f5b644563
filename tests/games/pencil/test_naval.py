from collections import Counter
from itertools import combinations, product
from random import Random
from statistics import mean

import pytest

import recreations as rec
from recreations.games.pencil.naval import Salvo, count_fleets, sample_fleets
from recreations.games.pencil.naval.covering import Cover

FLEET = ("d5-g5", "g7-i7", "b3-b5", "d3-e3", "b8-b9", "d7-d8", "g9", "g2", "b1", "e1")
OTHER = ("c6-c9", "b2-d2", "f2-f4", "e6-e7", "h6-h7", "h2-h3", "h9", "a7", "a4", "d4")


def name(cell):
    return f"{'abcdefghi'[cell[0]]}{cell[1] + 1}"


def every_fleet(size, fleet, border_rule):
    """List the fleets by brute force. A ship is a tuple of (x, y)."""

    def ships(length):
        for x, y, (dx, dy) in product(range(size), range(size), [(1, 0), (0, 1)][:length]):
            cells = tuple((x + dx * i, y + dy * i) for i in range(length))
            edges = sum((z == 0) + (z == size - 1) for cell in cells for z in cell)
            if max(cells[-1]) < size and (edges <= 1 or not border_rule):
                yield cells

    def apart(one, other):
        return all(max(abs(a - c), abs(b - d)) > 1 for a, b in one for c, d in other)

    kinds = [combinations(ships(length), count) for length, count in Counter(fleet).items()]
    fleets = (sum(choice, ()) for choice in product(*kinds))
    return [ships for ships in fleets if all(apart(*pair) for pair in combinations(ships, 2))]


def reply(ships, shots):
    hits = sorted(len(ship) for ship in ships for shot in shots if shot in ship)
    return Salvo(tuple(map(name, shots)), tuple(hits))


def test_known_counts():
    assert [count_fleets(9, [length]) for length in (1, 2, 3, 4)] == [77, 112, 98, 84]
    assert count_fleets(5, [2, 1, 1]) == 908
    assert count_fleets(6, [3, 2, 2, 1, 1]) == 18328
    assert count_fleets() == 136946065548


@pytest.mark.slow
def test_the_modern_board():
    assert count_fleets(10, border_rule=False) == 1855545978831780


@pytest.mark.parametrize(
    ("size", "fleet", "border_rule"), [(5, (2, 1, 1), True), (4, (3, 2, 2), False)]
)
def test_counts_and_searches_match_brute_force_after_each_reply(size, fleet, border_rule):
    rules = rec.new("naval-battle", size=size, fleet=fleet, border_rule=border_rule).rules
    rng, everything = Random(1), every_fleet(size, fleet, border_rule)
    for _ in range(6):
        truth, fleets, salvos = rng.choice(everything), everything, []
        cells = rng.sample(list(product(range(size), repeat=2)), 12)
        for shots in (cells[:3], cells[3:6], cells[6:9], cells[9:]):
            salvos.append(reply(truth, shots))
            fleets = [ships for ships in fleets if reply(ships, shots) == salvos[-1]]
            assert count_fleets(size, fleet, border_rule=border_rule, salvos=salvos) == len(fleets)
            cover = Cover(rules.chart, fleet, salvos)
            assert len(cover.complete(rng=rng)) == len(fleet)
            estimate = mean(cover.walk(rng)[1] for _ in range(600))
            assert estimate == pytest.approx(len(fleets), rel=0.2)


def test_samples_are_uniform():
    salvos = [Salvo(("b2", "c3", "e3"), (2,)), Salvo(("a2", "c5", "d4"), (1,))]
    total = count_fleets(5, [2, 1, 1], salvos=salvos)
    seen = Counter(sample_fleets(5, [2, 1, 1], count=50 * total, salvos=salvos, seed=1))
    assert len(seen) == total
    assert sum((count - 50) ** 2 / 50 for count in seen.values()) < total + 4 * (2 * total) ** 0.5


def test_samples_can_be_placed():
    first, second = sample_fleets(count=2, seed=1)
    assert not rec.new("naval-battle").play(*first, *second).placing


def test_impossible_replies():
    salvos = [Salvo(("a1",), (1,))]
    assert count_fleets(5, [1], salvos=salvos) == 0
    with pytest.raises(rec.NoSolution):
        sample_fleets(5, [1], salvos=salvos)


@pytest.mark.parametrize(
    "salvo",
    ["a1", Salvo(("z1",)), Salvo(("a2", "a2")), Salvo(("a2",), (5,)), Salvo(("a2",), (1, 1))],
)
def test_bad_salvos(salvo):
    with pytest.raises(rec.InvalidOption):
        count_fleets(salvos=[salvo])


def test_a_salvo_is_a_value_however_it_is_typed():
    assert {Salvo(["A1", "b2"], [1, 2])} == {Salvo(("a1", "b2"), (2, 1))}
    for cells, hits in (("a1", ()), (["a1"], 2), (["a1"], [0.5])):
        with pytest.raises(rec.InvalidOption):
            Salvo(cells, hits)


def test_limits():
    with pytest.raises(rec.TooLarge):
        count_fleets(15, [5])
    with pytest.raises(rec.TooLarge):
        count_fleets(14, [1] * 20)
    with pytest.raises(rec.InvalidOption, match="does not fit"):
        rec.new("naval-battle", size=6)


def test_a_view_does_not_leak_unhit_ships():
    shots = ("c6", "a1", "a2", "a1", "a2", "a3", "b2")
    one = rec.new("naval-battle").play(*FLEET, *OTHER, *shots)
    two = rec.new("naval-battle").play(*FLEET, *OTHER[:-1], "f9", *shots)
    assert one.view(1) != two.view(1)
    assert (one.view(0), one.render(0)) == (two.view(0), two.render(0))
    assert one.scene(0).svg() == two.scene(0).svg()
    assert rec.best_move(one, nodes=200, seed=1) == rec.best_move(two, nodes=200, seed=1)
    assert one.salvos(0) == (Salvo(("c6", "a1", "a2"), (4,)),)


def test_a_ship_must_leave_room_for_the_rest():
    state = rec.new("naval-battle", size=3, fleet=[1, 1], border_rule=False)
    assert len(state.legal_moves()) == 8
    with pytest.raises(rec.IllegalMove, match="no room"):
        state.apply("b2")


@pytest.mark.parametrize(
    ("size", "fleet", "border_rule"),
    [(4, (3, 2, 2), False), (4, (2, 2, 1, 1), False), (5, (3, 2, 1, 1), True)],
)
def test_crowded_placements_match_brute_force(size, fleet, border_rule):
    fleets = [
        {"-".join(dict.fromkeys(map(name, (ship[0], ship[-1])))): len(ship) for ship in ships}
        for ships in every_fleet(size, fleet, border_rule)
    ]
    state, rng = rec.new("naval-battle", size=size, fleet=fleet, border_rule=border_rule), Random(1)
    placed = set()
    for length in fleet:
        possible = {ship for ships in fleets for ship in ships if ships[ship] == length} - placed
        assert set(state.legal_moves()) == possible
        ship = rng.choice(state.legal_moves())
        state, placed = state.apply(ship), placed | {ship}
        fleets = [ships for ships in fleets if ship in ships]


def test_a_nearly_full_board_needs_few_steps(monkeypatch):
    monkeypatch.setattr("recreations.games.pencil.naval.covering.MAX_STEPS", 5000)
    assert len(rec.new("naval-battle", size=7, border_rule=False).legal_moves()) == 32


def test_a_typed_ship_is_read_from_either_end_and_refused_with_a_reason():
    start = rec.new("naval-battle")
    assert start.play("B5-b2") == start.play("b2-b5")
    with pytest.raises(rec.IllegalMove, match="touch"):
        start.play("b2-b5", "c2-c4")


def test_the_win_comes_at_the_end_of_the_salvo():
    state = rec.new("naval-battle", size=3, fleet=[1]).play("b2", "b2", "b2", "a1")
    assert state.outcome() is None
    assert state.play("a2").outcome().winners == (0,)


def test_the_smallest_board_is_solved():
    state = rec.new("naval-battle", size=2, fleet=[1], salvo=2, border_rule=False)
    assert rec.solve(state).value == 0.5


def test_the_shooter_needs_few_salvos():
    state = rec.new("naval-battle").play(*FLEET, *OTHER)
    end = rec.playout(state, [rec.Bot(3, seed=1)] * 2)
    assert len(end.salvos(0)) <= 17


@pytest.mark.parametrize(
    "options",
    [{"size": 5, "fleet": [2, 1, 1], "salvo": 4}, {"size": 6, "fleet": [2, 3], "salvo": 1}, {}],
)
def test_conformance(options):
    rec.testing.check_game(rec.new("naval-battle", **options), games=1, max_moves=200)


def test_shots_are_seen_and_ships_are_not():
    state, seen = rec.new("naval-battle", size=5, fleet=[1]), []
    for move in ("b2", "c3", "d4"):
        after = state.apply(move)
        seen.append([state.notice(move, after, seat) == move for seat in (0, 1)])
        state = after
    assert seen == [[True, False], [False, True], [True, True]]
