"""A maze's ends and its picture."""

import pytest

import recreations as rec
from recreations.calculator.mazes import Maze, random_maze


def test_ends_given_as_none_are_the_defaults():
    assert Maze([("A", "Z", 2)], None, None) == Maze([("A", "Z", 2)], "A", "Z")


def test_a_maze_and_its_route_show_the_same_figure():
    maze = random_maze(3, cols=4, seed=1)
    route = maze.solve()
    assert rec.svg(maze) == maze.scene().svg()
    assert route.scene().text().splitlines()[:-2] == maze.scene(route).text().splitlines()[:-1]


@pytest.mark.parametrize("route", [("a1", "b1"), Maze([("A", "Z", 2)]).solve()])
def test_a_route_from_elsewhere_is_refused(route):
    with pytest.raises(rec.InvalidOption, match="through this maze"):
        random_maze(2, seed=1).scene(route)


def test_a_huge_maze_is_not_drawn():
    maze = Maze([(str(n), str(n + 1), 2) for n in range(5001)])
    assert maze._repr_svg_() is None
    with pytest.raises(rec.TooLarge, match="5,000"):
        maze.scene()
