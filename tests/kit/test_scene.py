from xml.etree import ElementTree

import pytest

import recreations as rec
from recreations.kit.scene import (
    Cell,
    Edge,
    Figure,
    Graph,
    Grid,
    Honeycomb,
    Label,
    Node,
    Stack,
    Table,
)

NASTY = '<b>&"'


@pytest.mark.parametrize(
    "scene",
    [
        Table([[NASTY]]),
        Table([], caption=NASTY),
        Grid([[Cell(NASTY, owner=1)]]),
        Honeycomb([[None, 1], [2]], row_names=[NASTY, ""]),
        Graph([Node(NASTY, 0, 0)], [Edge(NASTY, NASTY)]),
        Graph([Node("a", 0, 0), Node("b", 0.5, 1)], [Edge("a", "b", NASTY, directed=True)] * 2),
        Stack([Figure([Label((0, 0), NASTY)]), Grid([])], across=True),
    ],
)
def test_text_stays_text(scene):
    assert NASTY in ElementTree.fromstring(scene.svg()).itertext()


def test_control_characters_do_not_break_the_file():
    assert "a\ufffd" in ElementTree.fromstring(Table([["a\x00"]]).svg()).itertext()


def test_a_board_of_lines_as_text():
    lines = str(rec.new("hopscotch").play("5", "1")).splitlines()
    assert [*lines[:5], lines[-1].partition(";")[0]] == [
        "X---2---3",
        "| \\ | / |",
        "4---O---6",
        "| / | \\ |",
        "7---8---9",
        "White to move",
    ]


@pytest.mark.parametrize(
    ("scene", "text"),
    [
        (Grid([[Cell(5)]], [1], [2]), "1  5\n   2"),
        (Graph([Node(1, 0, 0), Node(2, 1, 0, 7)], [Edge(1, 2)]), "1---7"),
        (Figure([Label((0, 0), 3)]), "a figure of 1 shapes"),
    ],
)
def test_numbers_may_stand_for_text(scene, text):
    assert scene.text() == text
    assert "<text" in scene.svg()


def test_a_honeycomb_may_have_holes():
    scene = Honeycomb([[None, 1], [2]], row_names=["a", "bb"])
    assert scene.text().splitlines() == [" a    1", "bb   2"]
    assert scene.svg().count("<polygon") == 2
