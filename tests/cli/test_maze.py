"""`recreations maze`."""

import json
from xml.etree import ElementTree

import pytest

from recreations.cli import main


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "maze.csv"
    path.write_text("X;Y;1\nA;<b>&;2\n<b>&;C;0,5\nC;<b>&;2/3\nA;Z;9\n<b>&;Z;7/8\n")
    return str(path)


def test_a_file_is_solved_and_drawn(file, tmp_path, capsys):
    svg = tmp_path / "maze.svg"
    assert main(["maze", file, "--from", "A", "--svg", str(svg)]) == 0
    printed = capsys.readouterr().out
    assert "route: A -> <b>& -> C -> <b>& -> Z\nproduct: 7/12 (about 0.583333333333)" in printed
    assert "<b>&" in [element.text for element in ElementTree.parse(svg).iter()]


@pytest.mark.parametrize(
    ("flags", "product"),
    [(["--rule", "path"], "7/4"), (["--maximize"], 9), (["--directed"], "7/12")],
)
def test_flags_reach_the_solver(file, capsys, flags, product):
    assert main(["maze", file, "--from", "A", "--to", "Z", "--json", *flags]) == 0
    assert json.loads(capsys.readouterr().out)["product"] == product


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--from", "Q"], "unknown node"),
        ([], "unreachable target"),
        (["--seed", "1"], "--generate"),
    ],
)
def test_errors_are_one_line(file, capsys, flags, message):
    assert main(["maze", file, *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_generated_maze_can_be_solved_or_cut_short(tmp_path, capsys):
    assert main(["maze", "--generate", "6", "5", "--seed", "2"]) == 0
    path = tmp_path / "new.csv"
    path.write_text(capsys.readouterr().out)
    assert main(["maze", str(path)]) == 0
    assert "(exact)" in capsys.readouterr().out
    assert main(["maze", str(path), "--seconds", "1e-9"]) == 0
    assert "not proved best; no route is below" in capsys.readouterr().out


def test_a_maze_too_large_to_draw_gives_the_chain_of_its_route(tmp_path):
    path, svg = tmp_path / "long.csv", tmp_path / "long.svg"
    path.write_text("".join(f"n{n},n{n + 1},2\n" for n in range(5001)))
    assert main(["maze", str(path), "--svg", str(svg)]) == 0
    assert "n5001" in [element.text for element in ElementTree.parse(svg).iter()]
