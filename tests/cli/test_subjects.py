"""The commands for placements, domination, tours and numbered problems."""

import json
from itertools import combinations, product

import pytest

import recreations as rec


@pytest.fixture
def answer(play):
    def parsed(line):
        status, shown = play(f"{line} --json")
        assert status == 0, shown
        return json.loads(shown)

    return parsed


def near(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= 1


def king_sets(size, pieces):
    return combinations(product(range(size), repeat=2), pieces)


def test_placements_agree_with_trying_every_set(answer, play):
    peaceful = [s for s in king_sets(4, 4) if not any(near(*pair) for pair in combinations(s, 2))]
    assert answer("placements king 4") == {"pieces": 4, "count": len(peaceful)}
    assert answer("placements king 4 --census")["total"] == len(peaceful)
    assert answer("placements king 4 --polynomial")["counts"][4] == len(peaceful)
    assert answer("placements King 4 --maximum") == {"maximum": 4}
    for task in ("--one", "--random --seed 1"):
        assert tuple(map(tuple, answer(f"placements king 4 {task}")["squares"])) in peaceful
    listed = play("placements 0,1+1,1 4 --list --json")[1].splitlines()
    assert sorted(tuple(map(tuple, json.loads(line))) for line in listed) == peaceful


def test_domination_agrees_with_trying_every_set(answer):
    board = list(product(range(4), repeat=2))
    guards = [s for s in king_sets(4, 4) if all(any(near(a, b) for b in s) for a in board)]
    assert answer("domination king 4 --count") == {"count": len(guards)}
    assert tuple(sorted(map(tuple, answer("domination king 4")["squares"]))) in guards


@pytest.mark.parametrize("size", ["3 4", "3x4", "3 X 4", "3,4"])
def test_a_size_is_read_as_people_write_it(answer, size):
    assert max(answer(f"knight {size}")["squares"]) == [2, 3]


def test_a_tour_keeps_its_given_steps(answer):
    squares = answer("knight 5 --given 0,0=1 2,2=25")["squares"]
    assert (squares[0], squares[-1], len(set(map(tuple, squares)))) == ([0, 0], [2, 2], 25)


@pytest.mark.parametrize("numbers", ["men=5 last=0", "--men 5 --last=0"])
def test_a_problem_takes_other_numbers(answer, numbers):
    assert answer(f"problem 35 {numbers}")["answers"] == [{"pile": 3121, "share": 204}]


def test_solve_takes_a_tolerance(answer):
    near = answer("solve tests.solvers.solving.homemade:Pig --goal 10 --tolerance 1e-6")
    assert not near["exact"]
    assert (near["value"] + 1) / 2 == pytest.approx(0.70942, abs=1e-5)


def test_problems_are_listed(answer):
    assert (len(answer("problem")), len(answer("problem --section 3.1"))) == (56, 19)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("placements quen 3", "did you mean 'queen'"),
        ("placements king 3 --pieces 9 --one", "no such placement"),
        ("placements king 3 --seed 1", "--seed does not go with --count"),
        ("domination king 3 --pieces 2", "--pieces is for counting"),
        ("knight 5 --given 0,0", "ROW,COL=NUMBER"),
        ("problem 99", "from 1 to 56"),
        ("problem 35 mem=5", "did you mean 'men'"),
        ("problem 35 5", "needs a flag"),
        ("problem 35 --men", "needs a value"),
        ("solve nim --memory lots", "500M"),
    ],
)
def test_errors_are_one_line(play, line, message):
    status, shown = play(line)
    assert (status, shown.count("\n")) == (2, 1)
    assert message in shown


@pytest.mark.parametrize("command", ["solve nim", "knight 5", "replay game.json"])
def test_a_picture_can_be_animated(play, tmp_path, command):
    rec.Record.start("nim").play("1-2").save("game.json")
    assert "needs --svg" in play(f"{command} --animate")[1]
    assert play(f"{command} --animate --svg film.svg")[0] == 0
    assert "<animate" in (tmp_path / "film.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("knight 4", "NoSolution"),
        ("knight five", "InvalidOption"),
        ("magic 9 --count", "TooLarge"),
        ("solve reversi --nodes 1", "BudgetExceeded"),
        ("solve nimm", "UnknownGame"),
        ("solve nim --moves 9-9", "IllegalMove"),
    ],
)
def test_a_script_is_told_the_kind_of_error(play, line, kind):
    status, shown = play(f"{line} --json")
    assert (status, json.loads(shown)["error"]) == (2, kind)
    assert play(line)[1].startswith(f"recreations: {json.loads(shown)['message'][:12]}")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("magic 4 --kind Panmagic,", "magic 4 --kind panmagic,magic"),
        ("magic 5 --method Loubere", "magic 5 --method loubere"),
        ("magic 3 --given (0,0)=2", "magic 3 --given 0,0=2"),
        ("queens 6 --symmetry half-turn", "queens 6 --count"),
    ],
)
def test_arguments_are_read_as_typed(answer, typed, plain):
    assert answer(typed) == answer(plain)


@pytest.mark.parametrize(
    ("line", "mark", "count"), [("knight 3 4", ">12<", 8), ("queens 8", "♛", 92 * 8)]
)
def test_a_list_is_drawn_as_a_gallery(play, tmp_path, line, mark, count):
    assert play(f"{line} --list --svg all.svg")[0] == 0
    assert (tmp_path / "all.svg").read_text("utf-8").count(mark) == count
