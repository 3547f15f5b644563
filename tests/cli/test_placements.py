"""The `queens` and `rooks` commands."""

import json
from xml.etree import ElementTree

import pytest

from recreations.chess import queens
from recreations.cli import main


@pytest.fixture
def run(capsys):
    def printed(line, *more):
        assert main([*line.split(), *map(str, more)]) == 0
        return capsys.readouterr().out

    return printed


def test_the_census_of_sixteen_queens(run):
    assert [line.split() for line in run("queens 16").splitlines()[1:]] == [
        ["O", "ordinary", "1,846,189", "14,769,512"],
        ["C", "central", "734", "2,936"],
        ["Q", "quarter", "32", "64"],
        ["all", "1,846,955", "14,772,512"],
    ]


def test_json(run):
    census = json.loads(run("rooks 8 --json"))
    assert (census["total"], census["fundamental"]) == (40320, 5282)
    assert census["classes"]["diagonal"] == {"fundamental": 344, "solutions": 1376}
    assert json.loads(run("queens 8 --fundamental --json")) == {"n": 8, "count": 12}
    assert json.loads(run("queens 4 --one --json"))["symmetry"] == "quarter"
    lines = run("queens 4 --list --json").splitlines()
    assert list(map(json.loads, lines)) == [[1, 3, 0, 2], [2, 0, 3, 1]]


def test_selecting(run):
    assert run("queens 20 --symmetry quarter --fundamental") == "240\n"
    assert run("queens 8 --list --limit 1 --given 0,2 1,4 --symmetry C") == "2 4 1 7 0 6 3 5\n"
    assert run("rooks 3 --one --given 0,1") == ". R .\nR . .\n. . R\n\n1 0 2\n"
    assert tuple(map(int, run("queens 50 --one --seed 3").split())) == queens.one(50, seed=3)


def test_a_long_run(capsys, tmp_path):
    path = tmp_path / "run.json"
    assert main(["queens", "13", "--workers", "2", "--progress", "--checkpoint", str(path)]) == 0
    printed = capsys.readouterr()
    assert "73,712" in printed.out
    assert "100%" in printed.err
    assert json.loads(path.read_text())["job"] == "queens"


@pytest.mark.parametrize(
    ("line", "word", "times"),
    [("queens 8", "92", 1), ("rooks 5 --one", "♜", 5), ("queens 8 --list --fundamental", "♛", 96)],
)
def test_svg(run, tmp_path, line, word, times):
    run(line, "--svg", tmp_path / "out.svg")
    assert list(ElementTree.parse(tmp_path / "out.svg").getroot().itertext()).count(word) == times


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("queens -1", "at least 0"),
        ("queens 2.5", "invalid int"),
        ("queens 99", "limited to"),
        ("queens 8 --given 0,8", "off the 8x8 board"),
        ("queens 8 --given a1", "like 0,3"),
        ("queens 8 --symmetry quater", "did you mean 'quarter'"),
        ("queens 3 --one", "no solution"),
        ("queens 8 --limit 3", "needs --list"),
        ("queens 8 --seed 3", "needs --one"),
        ("queens 8 --one --fundamental", "does not go"),
        ("queens 8 --list --workers 2", "for counting"),
        ("queens 8 --one --scheduler unused", "--scheduler is for counting"),
        ("knight 5 --scheduler unused", "--scheduler does not go"),
        ("magic 5 --scheduler unused", "--scheduler does not go"),
        ("queens 10 --list --svg out.svg", "add --limit"),
        ("rooks 8 --fundamental --svg out.svg", "no picture"),
    ],
)
def test_errors_are_one_line(capsys, monkeypatch, tmp_path, line, message):
    monkeypatch.setattr("recreations.cli.cluster.cluster_executor", None)  # Nothing may connect.
    monkeypatch.chdir(tmp_path)
    assert main(line.split()) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert message in printed.err
