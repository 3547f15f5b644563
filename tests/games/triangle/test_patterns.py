import functools
from math import comb

import pytest

import recreations as rec
from recreations.games import triangle
from recreations.solvers.search import search


def test_the_board():
    board = triangle.mask(bool)
    assert (len(board), sum(board.numbers), len(set(board.numbers))) == (91, 8191, 35)
    counts = [len(triangle.multiples(m)) for m in range(2, 14)]
    assert counts == [42, 39, 23, 28, 25, 21, 8, 13, 14, 19, 12, 0]


@pytest.mark.parametrize("prime", [2, 3, 7])
def test_multiples_follow_lucas(prime):
    def borrows(r, k):
        return k > 0 and (k % prime > r % prime or borrows(r // prime, k // prime))

    expected = tuple((r, k) for r in range(201) for k in range(r + 1) if borrows(r, k))
    assert triangle.multiples(prime, last_row=200).cells == expected


def test_the_identities():
    fibonacci = [1, 1]
    for n in range(40):
        fibonacci.append(sum(fibonacci[-2:]))
        assert sum(triangle.row(n).numbers) == 2**n
        assert triangle.row_as_number(n) == 11**n
        assert sum(triangle.shallow_diagonal(n).numbers) == fibonacci[n]
        *shaft, blade = triangle.hockey_stick(n, 7).numbers
        assert sum(shaft) == blade
    assert triangle.hockey_stick(2, 5).numbers[:-1] == (1, 3, 6, 10, 15)
    assert triangle.row(8).numbers[:4] == (1, 8, 28, 56)


def test_bad_input():
    with pytest.raises(rec.TooLarge):
        triangle.multiples(2, last_row=10**6)
    with pytest.raises(rec.InvalidOption, match="row 1 must have 2 cells"):
        triangle.wrong_cells([[1], [1]])
    with pytest.raises(rec.InvalidOption, match="list of rows"):
        triangle.wrong_cells(5)


def test_the_puzzle():
    state = rec.new("triangle-puzzle")
    line = list(rec.solve(state).line())
    assert (len(line), line[39]) == (91, "8,3=56")
    assert state.play(*line).outcome().payoffs == (1,)
    with pytest.raises(rec.IllegalMove, match="not the sum"):
        state.play(*line[:4], "2,1=3")


def test_the_hangmans_catalogue():
    rules = rec.new("pattern-hangman").table.rules
    marked = [sum(rules.prices[n] for n in numbers) for numbers in rules.patterns.values()]
    assert marked[11:] == [49, 52, 31, 44, 36, 9, 30]
    assert [rules.prices[n] for n in (1, 10, 6, 2, 20, 70, 252, 924, 7)] == [
        25,
        4,
        3,
        1,
        1,
        1,
        1,
        1,
        2,
    ]
    large = rec.new("pattern-hangman", last_row=30).table.rules
    assert large.patterns["tetrahedral"] == large.prices.keys() & {comb(n, 3) for n in range(1000)}


def test_the_fewest_blanks():
    assert triangle.fewest_blanks(rec.new("pattern-hangman")) == 6
    multiples = [f"multiples-{m}" for m in range(2, 13)]
    assert triangle.fewest_blanks(rec.new("pattern-hangman", catalogue=multiples)) == 3


@pytest.mark.parametrize("cost", ["cells", "one"])
def test_the_guesser_matches_plain_minimax(cost):
    names = ["multiples-2", "multiples-3", "odd", "triangular", "square", "fibonacci", "prime"]
    state = rec.new("pattern-hangman", catalogue=names, cost=cost, last_row=7)
    rules = state.table.rules

    @functools.cache
    def loss(left):
        options = [1 + loss(left - {guess}) for guess in left] if len(left) > 1 else [0]
        for number, price in rules.prices.items():
            yes = frozenset(pattern for pattern in left if number in pattern)
            options += [max(loss(yes), price + loss(left - yes))] if yes and yes != left else []
        return min(options)

    assert triangle.fewest_blanks(state) == loss(frozenset(rules.patterns.values()))


@pytest.mark.parametrize("blanks", [pytest.param(7, marks=pytest.mark.slow), 29])
def test_the_bot_loses_six_blanks_at_most(blanks):
    start = rec.new("pattern-hangman", blanks=blanks)
    assert rec.solve(start).payoffs == (-1, 1)
    for secret in start.legal_moves()[5:12]:
        end = rec.playout(start.apply(secret), [None, rec.Bot(5, seed=1)])
        assert end.outcome().winners == (1,)
        assert end.table.blanks >= blanks - 6


def test_your_own_patterns():
    extra = [("evens", range(0, 1000, 2)), ("lucky", [3])]
    state = rec.new("pattern-hangman", catalogue=["multiples-2"], extra=extra, blanks=1, last_row=3)
    assert state.legal_moves() == ("set:multiples-2", "set:lucky")
    assert rec.solve(state).value == 0
    rec.testing.check_game(state)
    rec.testing.check_game(rec.new("pattern-hangman", open=True), games=1)


def test_the_setter_cannot_be_predicted():
    start = rec.new("pattern-hangman")
    assert set(rec.solve(start).policy) == set(start.legal_moves())
    assert len({rec.best_move(start, nodes=500, seed=seed) for seed in range(8)}) > 3


def test_a_real_contest_is_refused_before_its_tree_is_built():
    with pytest.raises(rec.BudgetExceeded, match="memory"):
        rec.solve(rec.new("pattern-hangman", blanks=6), nodes=10**5)


def test_open_hangman_is_solved():
    start = rec.new("pattern-hangman", open=True)
    solution = rec.solve(start, nodes=100)
    assert (solution.value, solution.distance) == (-1, 2)
    assert start.play(*solution.line()).outcome().winners == (1,)
    small = rec.new("pattern-hangman", open=True, catalogue=["odd", "prime"], last_row=3, blanks=2)
    ours, theirs = rec.solve(small.play("set:prime")), search(small.play("set:prime"))
    assert (set(ours.best_moves), ours.distance) == (set(theirs.best_moves), theirs.distance)
    assert ours.best_moves[0] == "guess:prime"
