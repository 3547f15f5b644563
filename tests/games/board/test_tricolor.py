from itertools import product
from random import Random

import pytest

import recreations as rec

RED = [3, 7, 10, 12, 15, 18, 21, 24, 28, 31, 34, 38, 41, 44, 47, 50, 52, 55, 59]
WHITE = [1, 4, 8, 11, 13, 16, 19, 22, 25, 29, 32, 35, 36, 39, 42, 45, 48, 53, 56, 57, 60]


def game(stacks, **options):
    return rec.new("tricolor", stacks=stacks.split(), **options)


def shown(state):
    return " ".join(f"{cell}={pile}" for cell, pile in enumerate(state.piles, 1) if pile)


def test_perft():
    assert [rec.perft(rec.new("tricolor"), depth) for depth in (1, 2, 3)] == [88, 7744, 690976]


def test_colouring():
    factors = rec.new("tricolor").rules.factors
    assert [cell for cell, factor in enumerate(factors, 1) if factor == 3] == RED
    assert [cell for cell, factor in enumerate(factors, 1) if factor == 1] == WHITE
    assert rec.new("tricolor", centre="black").rules.factors[30] == 2


@pytest.mark.parametrize(
    ("before", "move", "after"),
    [
        ("1=B1 31=W1 32=B1w1", "31x32", "1=B1 32=W2"),  # 3 against 1 kills.
        ("1=B1 32=B1w1 33=W1", "33x32", "1=B1 32=W2b1"),  # Just twice as strong captures.
        ("1=B1 31=W2b2 32=B1", "31x32", "1=B1 32=W2b2"),  # A kill spares the attacker's prisoners.
        ("1=B1 31=W3b1", "31-33/2", "1=B1 31=W1b1 33=W2"),
        ("1=B1 31=W1b1 32=W1", "31-32", "1=B1 32=W2b1"),
    ],
)
def test_moves(before, move, after):
    assert shown(game(before).play(move)) == after


def test_attacks_are_compulsory_and_need_more_strength():
    assert game("31=W3 34=B2").legal_moves() == ("31x34",)
    assert not any("x" in move for move in game("31=W3 34=B3").legal_moves())
    assert not any("x" in move for move in game("31=W3 32=W1 34=B2").legal_moves())


def test_a_blocked_side_passes():
    assert game("1=W1 2=B1 6=B1 7=B1").legal_moves() == ("pass",)


def test_a_beaten_player_leaves_with_his_pieces():
    state = game("1=R1b2 32=B1 33=W1", players=3, quiet_plies=1).play("33x32")
    assert (shown(state), state.player) == ("1=R1 32=W1", 2)
    assert state.play("1-2").outcome().payoffs == (0, -1, 0)


def test_repetition():
    assert game("1=W1 61=B1").play(*["1-2", "61-60", "2-1", "60-61"] * 2).outcome().payoffs == (
        0,
        0,
    )


def test_a_small_ending_is_solved():
    solution = rec.solve(game("31=W1 32=B1"))
    assert (solution.value, solution.distance) == (1, 1)


@pytest.mark.parametrize("stacks", ["", "62=W1", "1=W0", "1=W1w1", "1=W1r1", "1=W1 1=B1", "1=B1"])
def test_bad_stacks(stacks):
    with pytest.raises(rec.InvalidOption):
        game(stacks)


@pytest.mark.parametrize("options", [{"players": 3}, {"centre": "white", "first": 1}])
def test_protocol(options):
    rec.testing.check_game(rec.new("tricolor", **options), games=1, max_moves=400, probes=4)


ROWS = [5, 6, 7, 8, 9, 8, 7, 6, 5]
# Each cell's row, and its distance from the middle in half cells.
PLACES = [(row, 2 * n - width + 1) for row, width in enumerate(ROWS) for n in range(width)]


def obvious_moves(board, mover):
    """Map each move to the next board. A board maps a cell to its owner and a list of pieces."""

    def strength(cell, pieces, owner):
        return min(pieces.count(owner), 3) * (3 if cell in RED else 1 if cell in WHITE else 2)

    found = {}
    for cell, (owner, pieces) in board.items():
        own, (row, across) = pieces.count(owner), PLACES[cell - 1]
        ways = [(0, 2), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1)] if owner == mover else []
        for count, (down, right) in product(range(1, own + 1), ways):
            going = pieces if count == own else [owner] * count
            for far in range(1, min(count, 3) + 1):
                if (place := (row + far * down, across + far * right)) not in PLACES:
                    break
                target = PLACES.index(place) + 1
                holder, met = board.get(target, (owner, []))
                attack, defence = strength(cell, going, owner), strength(target, met, holder)
                if holder == owner or attack > defence:
                    killed = holder != owner and attack > 2 * defence
                    after = {**board, cell: (owner, sorted(pieces, key=owner.__ne__)[len(going) :])}
                    after[target] = owner, going + [p for p in met if p == owner or not killed]
                    alive = {side for side, stack in after.values() if stack}
                    text = f"{cell}{'-x'[holder != owner]}{target}" + f"/{count}" * (count < own)
                    found[text] = {
                        at: (side, sorted(p for p in stack if p in alive))
                        for at, (side, stack) in after.items()
                        if stack
                    }
                if met:
                    break
    return {text: after for text, after in found.items() if "x" in text} or found or {"pass": board}


def board_of(state):
    return {
        cell: (pile.owner, [colour for colour, n in enumerate(pile.pieces) for _ in range(n)])
        for cell, pile in enumerate(state.piles, 1)
        if pile
    }


@pytest.mark.parametrize("players", [2, 3])
def test_moves_equal_the_obvious_ones(players):
    state, rng, attacks = rec.new("tricolor", players=players), Random(players), 0
    for _ in range(300):
        expected = obvious_moves(board_of(state), state.player)
        assert sorted(state.legal_moves()) == sorted(expected)
        move = rng.choice(state.legal_moves())
        state, attacks = state.apply(move), attacks + ("x" in move)
        assert board_of(state) == expected[move]
        if state.outcome() is not None:
            break
    assert attacks > 10


def test_an_attack_may_be_typed_with_a_times_sign():
    assert rec.new("tricolor", stacks=["31=W2", "32=B1"]).parse_move("31×32") == "31x32"
