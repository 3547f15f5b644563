import pytest

import recreations as rec


def carried(move, columns):
    """Play the counters out; return the columns left with one, or None if a carry falls off."""
    numbers, rows = (list(map(int, part.split(","))) for part in str(move).split("/"))
    top, carry = [], 0
    for column in range(1, columns + 1):
        carry, odd = divmod(carry + sum(column - row + 1 in numbers for row in rows), 2)
        top += [column] * odd
    return None if carry else tuple(top)


def test_solver_matches_playing_every_move_out():
    wins = {}
    for move in rec.new("jinx", cols=7, rows=5).legal_moves():
        wins.setdefault(carried(move, 7), set()).add(move)
    for number in range(128):
        target = tuple(bit + 1 for bit in range(7) if number >> bit & 1)
        state = rec.new("jinx", cols=7, rows=5, target=target)
        assert set(rec.solve(state).best_moves) == wins.get(target, set())


@pytest.mark.parametrize(
    ("target", "exact", "total"), [((1, 5, 6), 1, 1), ((1, 13), 2, 21), (range(1, 14), 0, 79)]
)
def test_counts(target, exact, total):
    assert len(rec.solve(rec.new("jinx", target=target)).best_moves) == total
    assert len(rec.solve(rec.new("jinx", target=target, exact=True)).best_moves) == exact


def test_play():
    assert rec.new("jinx").play("3, 2, 1 / 1,2,3").outcome().winners == (0,)
    assert rec.new("jinx").play("1,12,13/1,2").outcome().reason == "a carry left the board"
    assert rec.new("jinx", exact=True).play("1,13/1,2").outcome().reason == "a number was dropped"
    rec.testing.check_game(rec.new("jinx", exact=True, cols=40, rows=20))


@pytest.mark.parametrize("text", ["1/1,2", "2,3/1,2", "1,14/1,2", "1,2/1,11", "1,2", "0,1/1,2"])
def test_illegal_moves(text):
    with pytest.raises(rec.IllegalMove, match="at least one more"):
        rec.new("jinx").play(text)


@pytest.mark.parametrize("options", [{"target": (1, 14)}, {"target": (1, 1)}, {"rows": 14}])
def test_bad_options(options):
    with pytest.raises(rec.InvalidOption):
        rec.new("jinx", **options)
