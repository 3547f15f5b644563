from itertools import product
from random import Random

import pytest

import recreations as rec
from recreations.games.solitaire import fifteen
from recreations.games.solitaire.fifteen import optimal
from tests.games.solitaire.fifteen.reference import distances, solves
from tests.solvers.solving.methods import ida_star


def new(**options):
    return rec.new("fifteen-puzzle", **options)


def any_goal(rows, cols, seed):
    goal = Random(seed).sample(range(rows * cols), rows * cols)
    return new(rows=rows, cols=cols, goal=goal, seed=seed)


def wander(state, moves, seed):
    rng, last = Random(seed), None
    for _ in range(moves):
        last = rng.choice([move for move in state.legal_moves() if move != last])
        state = state.apply(last)
    return state


def test_the_books_problem_takes_46_moves():
    solution = rec.solve(new())
    assert (solution.distance, solution.best_moves) == (46, (15,))
    assert solves(new(), solution.line())


@pytest.mark.parametrize(
    ("rows", "cols", "gap"), [(2, 2, 1), (2, 3, 4), (4, 2, 2), (2, 4, 7), (3, 3, 4), (3, 3, 5)]
)
def test_solve_matches_breadth_first_search(rows, cols, gap):
    goal = Random(gap).sample(range(1, rows * cols), rows * cols - 1)
    goal = (*goal[:gap], 0, *goal[gap:])
    table = distances(goal, cols)
    for tiles in [*Random(0).sample(list(table)[1:], 11), list(table)[-1]]:
        state = new(start=tiles, goal=goal, cols=cols)
        solution = rec.solve(state)
        best = [m for m in state.legal_moves() if table[state.apply(m).tiles] < table[tiles]]
        assert (solution.distance, list(solution.best_moves)) == (table[tiles], best)
        assert solves(state, solution.line())


def test_the_eight_puzzle_needs_at_most_31_moves():
    table = distances((*range(1, 9), 0), 3)
    assert (len(table), max(table.values())) == (181440, 31)
    for tiles in list(table)[-2:]:
        assert len(fifteen.shortest_route(new(start=tiles))) == 31


@pytest.mark.parametrize(("rows", "cols"), [(4, 4), (2, 8), (5, 3)])
def test_compiled_search_matches_the_general_one(rows, cols, monkeypatch):
    monkeypatch.setattr(optimal, "_PLAIN_NODES", 0)
    for seed in range(4):
        goal = any_goal(rows, cols, seed).goal
        away = wander(new(start=goal, cols=cols), 16, seed)
        state = new(start=away.tiles, goal=goal, cols=cols)
        ours, general = rec.solve(state), ida_star(state)
        assert (ours.distance, ours.best_moves) == (general.distance, general.best_moves)


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "cols", "gap"), [(4, 4, 15), (4, 4, 5), (4, 4, 2), (3, 5, 7)])
def test_large_tables_agree_with_small_ones(rows, cols, gap, monkeypatch):
    goal = [*range(1, gap + 1), 0, *range(gap + 1, rows * cols)]
    states = [new(goal=goal, cols=cols, seed=seed) for seed in range(4)]
    answers = []
    for nodes in (10**12, 0):
        monkeypatch.setattr(optimal, "_SMALL_TABLE_NODES", nodes)
        answers.append([rec.solve(state, nodes=10**12) for state in states])
    assert answers[0] == answers[1]


def test_stronger_tables_take_over_in_the_middle_of_a_search(monkeypatch):
    monkeypatch.setattr(optimal, "_SMALL_TABLE_NODES", 100)
    state = new(rows=2, cols=3, start=[4, 5, 0, 1, 2, 3])
    monkeypatch.setattr(optimal, "_PLAIN_NODES", 5)
    assert rec.solve(state).distance == distances(state.goal, 3)[state.tiles] == 21


def test_a_large_box_near_its_goal_is_solved_optimally():
    ordered = (*range(1, 36), 0)
    state = new(start=wander(new(goal=ordered[::-1]), 14, 1).tiles)
    assert rec.solve(state).best_moves == ida_star(state).best_moves


@pytest.mark.parametrize("options", [{"seed": 1}, {"rows": 6, "cols": 6}])
@pytest.mark.parametrize("limit", [{"nodes": 5000}, {"seconds": 0.02}])
def test_a_hard_position_exceeds_a_small_budget(options, limit):
    reversed_tiles = {"start": [0, *range(15, 0, -1)]} if "seed" in options else {}
    with pytest.raises(rec.BudgetExceeded):
        fifteen.shortest_route(new(**options, **reversed_tiles), **limit)


@pytest.mark.parametrize("route", [fifteen.quick_route, fifteen.shortest_route])
def test_routes_of_finished_and_impossible_puzzles(route):
    found = route(new(start=[1, 2, 3, 0]))
    assert (type(found), found.moves, found.optimal) == (fifteen.Route, (), True)
    with pytest.raises(rec.NoSolution):
        route(new(start=[2, 1, 3, 0]))


def test_quick_routes_reach_any_goal_on_any_rectangle():
    for rows, cols, seed in product(range(1, 8), range(1, 8), range(8)):
        if rows * cols > 1:
            state = any_goal(rows, cols, seed)
            assert solves(state, fifteen.quick_route(state).moves)


def test_a_quick_route_never_passes_through_the_goal():
    goal = (3, 0, 5, 1, 4, 2)
    for tiles, distance in distances(goal, 2).items():
        state = new(start=tiles, goal=goal, cols=2)
        route = fifteen.quick_route(state)
        assert state.play(*map(str, route.moves)).tiles == goal
        assert len(route) == distance or not route.optimal


def test_fifty_by_fifty():
    state = new(rows=50, cols=50)
    route = fifteen.quick_route(state)
    assert not route.optimal
    assert len(route) < 3 * 50**3
    assert solves(state, route.moves)


@pytest.mark.parametrize(("rows", "cols"), [(2, 7), (3, 3), (4, 4), (5, 3), (6, 6)])
def test_advice_alone_finishes_the_puzzle(rows, cols):
    for seed in range(5):
        end = rec.playout(any_goal(rows, cols, seed), lambda s: s.advise(None), max_moves=2000)
        assert end.outcome().payoffs == (1,)


def test_a_short_budget_never_waits_for_the_large_tables(monkeypatch):
    from recreations.games.solitaire.fifteen import patterns

    monkeypatch.setattr(patterns, "_latest", {})
    monkeypatch.setattr(optimal, "_SMALL_TABLE_NODES", 100)
    monkeypatch.setattr(optimal, "_LARGE_TABLE_SECONDS", 10**6)
    assert rec.solve(new()).distance == 46
    assert list(patterns._latest) == [patterns.SMALL]


def test_a_route_shows_itself_unless_it_is_huge():
    assert "slide 1 3" in fifteen.shortest_route(new(start=[0, 2, 1, 3]))._repr_svg_()
    huge = fifteen.quick_route(new(rows=12, cols=12))
    assert huge._repr_svg_() is None
    with pytest.raises(rec.TooLarge):
        huge.scene()
