import pytest

import recreations as rec


def duel(**options):
    return rec.new("ruma", players=2, sides=2, **options)


def test_perft():
    counts = [rec.perft(rec.new("ruma"), depth) for depth in range(1, 7)]
    assert counts == [6, 36, 216, 1224, 5076, 21303]


@pytest.mark.parametrize(
    ("pockets", "balls", "winning"),
    [(2, 2, {1}), (3, 2, {2}), (3, 3, {1}), (3, 4, {1, 3}), (4, 2, {2})],
)
def test_small_boards(pockets, balls, winning):
    solution = rec.solve(duel(pockets=pockets, balls=balls))
    assert (solution.value, set(solution.best_moves)) == (1, winning)


def test_a_full_circuit_may_not_end_in_the_emptied_pocket():
    assert list(duel(pockets=2, board=[[6, 7], [1, 0]]).legal_moves()) == [2]
    assert duel(pockets=2, board=[[6, 7], [1, 0]]).play("2").ring == (7, 1, 2, 2, 1, 1)


def test_the_last_penalty_loses():
    end = duel(pockets=2, board=[[1, 0], [1, 1]], taken=[11, 0]).play("pass")
    assert end.outcome().winners == (1,)


def test_a_loser_drops_out_with_all_his_sides():
    board = [[1, 0], [1, 1], [1, 1], [1, 1]]
    state = rec.new("ruma", players=3, pockets=2, board=board, penalties=1).play("pass", "2", "2")
    assert (state.side, state.outcome()) == (1, None)


@pytest.mark.parametrize(
    "options",
    [{"sides": 3}, {"board": [[1]]}, {"taken": [12, 0, 0, 0]}, {"taken": [1]}, {"first": 4}],
)
def test_bad_options(options):
    with pytest.raises(rec.InvalidOption):
        rec.new("ruma", **options)


@pytest.mark.parametrize(
    "options", [{}, {"players": 2}, {"players": 3, "penalties": 1}, {"pockets": 2, "balls": 20}]
)
def test_conformance(options):
    rec.testing.check_game(rec.new("ruma", **options), games=2)
