import pytest

import recreations as rec
from recreations.chess import Piece, routes, walks


def test_routes_correct_the_misprints():
    assert routes("king", (0, 4))[7, 1] == (7, 160)
    assert routes("knight", (0, 1))[5, 7] == (5, 57)
    plane = routes("knight", (0, 0), None, moves=6)
    assert (plane[7, 0], plane[7, 7]) == ((5, 100), (6, 240))
    assert [routes("checker", (0, 4))[7, c].ways for c in (1, 3, 5, 7)] == [20, 35, 34, 14]


def test_a_few_leaps_on_a_huge_board():
    assert routes("knight", (0, 0), 10**6, moves=2) == routes("knight", (0, 0), moves=2)


def test_the_board_is_named_as_for_a_tour():
    assert len(routes("king", (0, 0), 3)) == 9
    assert max(routes("king", (0, 0), rows=2, cols=5)) == (1, 4)
    assert routes("rook", (0, 0), 3, holes=[(0, 1)])[0, 2] == (3, 2)


def test_walks_that_leave_the_board_are_dropped():
    assert walks("checker", (0, 0), moves=3) == {(3, 1): 2, (3, 3): 1}
    assert sum(walks("knight", (0, 0), None, moves=4).values()) == 8**4


@pytest.mark.parametrize(
    "call",
    [
        lambda: routes("king", (0, 0), (8, 8)),
        lambda: routes("king", (0, 0), None),
        lambda: routes("king", (0, 0), None, 5, moves=2),
        lambda: routes("rook", (0, 0), None, moves=2),
        lambda: routes("king", (0, 0), holes=[(0, 0)]),
        lambda: walks("king", (8, 0), moves=1),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(rec.InvalidOption):
        call()


def test_pieces_combine_only_with_pieces():
    with pytest.raises(TypeError):
        Piece.leaper(1, 2) | "rook"
