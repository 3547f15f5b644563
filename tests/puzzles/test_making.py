import heapq
import itertools
from fractions import Fraction

import pytest

import recreations as rec
from recreations.solvers.paths import product_paths

LEVELS = [1, 3, *(pytest.param(level, marks=pytest.mark.slow) for level in (2, 4, 5))]


def assert_only_solution(model, variables, expected):
    """Have an outside solver confirm the solution, then fail to find another."""
    sat = pytest.importorskip("ortools.sat.python.cp_model")
    solver = sat.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(model) == sat.OPTIMAL
    assert [solver.value(variable) for variable in variables] == list(expected)
    model.add_forbidden_assignments(variables, [list(expected)])
    assert solver.solve(model) == sat.INFEASIBLE


@pytest.fixture
def model():
    return pytest.importorskip("ortools.sat.python.cp_model").CpModel()


@pytest.mark.parametrize("difficulty", LEVELS)
def test_queens(model, difficulty):
    puzzle = rec.generate("queens", difficulty=difficulty, seed=difficulty)
    columns = [model.new_int_var(0, len(puzzle.solution) - 1, "") for _ in puzzle.solution]
    for slope in (-1, 0, 1):
        model.add_all_different(column + slope * row for row, column in enumerate(columns))
    for row, column in puzzle.clues:
        model.add(columns[row] == column)
    assert_only_solution(model, columns, puzzle.solution)


@pytest.mark.parametrize("difficulty", LEVELS)
@pytest.mark.parametrize("kind", ["magic-square", "latin-square"])
def test_squares(model, kind, difficulty):
    puzzle = rec.generate(kind, difficulty=difficulty, seed=difficulty)
    n = len(puzzle.solution)
    top = n * n if kind == "magic-square" else n
    rows = [[model.new_int_var(1, top, "") for _ in range(n)] for _ in range(n)]
    cells, lines = list(itertools.chain(*rows)), [*rows, *zip(*rows, strict=True)]
    if kind == "magic-square":
        model.add_all_different(cells)
        for line in [*lines, cells[:: n + 1], cells[n - 1 : -1 : n - 1]]:
            model.add(2 * sum(line) == n * (top + 1))
    else:
        for line in lines:
            model.add_all_different(line)
    for (row, column), number in puzzle.clues.items():
        model.add(rows[row][column] == number)
    assert len(puzzle.clues) < n * n / 2 + 2
    assert_only_solution(model, cells, list(itertools.chain(*puzzle.solution)))


@pytest.mark.parametrize("difficulty", LEVELS)
def test_cryptarithms(model, difficulty):
    puzzle = rec.generate("cryptarithm", difficulty=difficulty, seed=difficulty)
    digits = {letter: model.new_int_var(0, 9, letter) for letter in puzzle.solution}
    model.add_all_different(digits.values())
    equation, *hints = puzzle.clues.split("; ")
    *addends, total = words = equation.split()[::2]
    value = {w: sum(10**k * digits[letter] for k, letter in enumerate(w[::-1])) for w in words}
    model.add(sum(value[word] for word in addends) == value[total])
    for word in words:
        model.add(digits[word[0]] > 0)
    for hint in hints:
        model.add(digits[hint[0]] == int(hint[-1]))
    assert_only_solution(model, list(digits.values()), puzzle.solution.values())


def test_a_maze_has_no_tie():
    puzzle = rec.generate("maze", difficulty=2, seed=1)
    best, second = product_paths(puzzle.clues.graph(), puzzle.clues.source, puzzle.clues.target, 2)
    assert best.nodes == puzzle.solution
    assert best.product < second.product


@pytest.mark.parametrize("difficulty", [1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_a_maze_against_every_trail(difficulty, seed):
    puzzle = rec.generate("maze", difficulty=difficulty, seed=seed)
    maze = puzzle.clues

    def trails(nodes, product, unused):
        if nodes[-1] == maze.target:
            yield product, nodes
        for branch in unused:
            tail, head, weight = branch
            if nodes[-1] in (tail, head):
                further = (*nodes, head if nodes[-1] == tail else tail)
                yield from trails(further, product * weight, unused - {branch})

    best, second = heapq.nsmallest(2, trails((maze.source,), 1, frozenset(maze.branches)))
    assert best[1] == puzzle.solution
    assert best[0] < second[0]
    *words, shown = puzzle.answer.caption.split()
    assert Fraction(shown) == pytest.approx(best[0], rel=1e-3)
    assert ("about" in words) == (Fraction(shown) != best[0])


@pytest.mark.parametrize("difficulty", [1, 2])
def test_small_magic_squares_vary(difficulty):
    puzzles = [rec.generate("magic-square", difficulty=difficulty, seed=seed) for seed in range(12)]
    assert len({puzzle.solution for puzzle in puzzles}) > 5


def test_an_unknown_kind_names_the_near_miss():
    with pytest.raises(rec.InvalidOption, match="did you mean 'queens'"):
        rec.generate("queen")
