import json
from xml.etree import ElementTree

import pytest

from recreations.cli import main
from tests.magic.reference import has_kind


def run(capsys, words):
    assert main(["magic", *words.split()]) == 0
    return capsys.readouterr().out


def test_text(capsys):
    assert run(capsys, "3") == "8 1 6\n3 5 7\n4 9 2\n"
    assert run(capsys, "4 --count --fundamental") == "880\n"
    assert run(capsys, "3 --list --fundamental") == "2 7 6\n9 5 1\n4 3 8\n\n"


def test_json(capsys):
    found = json.loads(run(capsys, "6 --given 0,0=1 5,5=2 --json"))
    assert has_kind(found["square"], "magic")
    assert (found["square"][5][5], found["constant"]) == (2, 111)
    lines = run(capsys, "4 --list --limit 3 --json").splitlines()
    assert [sum(json.loads(line)[0]) for line in lines] == [34] * 3


@pytest.mark.parametrize("words", ["4 --path", "4 --list --limit 2"])
def test_svg(capsys, tmp_path, words):
    assert main(["magic", *words.split(), "--svg", str(tmp_path / "square.svg")]) == 0
    texts = set(ElementTree.parse(tmp_path / "square.svg").getroot().itertext())
    assert texts >= {str(number) for number in range(1, 17)}


@pytest.mark.parametrize("words", ["2", "6 --count", "4 --given 1=2", "4 --limit 0", "5 --kind x"])
def test_errors_are_one_line(capsys, words):
    assert main(["magic", *words.split()]) == 2
    assert capsys.readouterr().err.count("\n") == 1
