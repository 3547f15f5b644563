"""The games whose start is solved by a method of their own, each against a plainer one."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import attrs
import pytest

import recreations as rec
from recreations.calculator.cards.multi_max import Arrangement
from recreations.calculator.cards.poker_deals import strength_odds, winning_chance
from recreations.calculator.cards.poker_hands import strength
from recreations.calculator.digits import heavy_sentence
from recreations.calculator.mazes import races
from recreations.calculator.quotients import FIVE_DIGITS, decimals, route
from recreations.calculator.travel.mean_trip import pairs_below
from recreations.kit import UNSEEN
from recreations.solvers.search.choosing import search
from tests.calculator.helpers import advised, expectimax, play, texts


def by_policy(state):
    while state.outcome() is None:
        (move,) = rec.solve(state).policy
        state = state.apply(move)
    return state.outcome()


class TestConventions:
    @pytest.mark.parametrize("options", [{}, {"start": 9, "goal": 10}, {"complex": True}], ids=str)
    def test_the_policies_win_covert_operation(self, options):
        start = rec.new("covert-operation", **options)
        assert rec.solve(start).payoffs == by_policy(start).payoffs == (1, 1)

    def test_a_move_is_best_only_if_no_win_is_quicker(self):
        assert texts(rec.solve(play("covert-operation")).best_moves) == {"+44"}
        assert not rec.solve(play("covert-operation", start=9, goal=10)).best_moves

    def test_a_convention_that_fails_proves_nothing(self):
        assert play("covert-operation", ops="+", operands=(2,)).solver() is None
        assert play("the-guessing-game", max_turns=9).solver() is None

    @pytest.mark.slow
    def test_the_guessing_game_is_won(self):
        solution = rec.solve(play("the-guessing-game"))
        assert (solution.payoffs, solution.scores) == ((1, 1), None)

    def test_the_guesser_trusts_the_signals(self):
        assert rec.solve(play("the-guessing-game", "987 1 + 1 + 1 + 1 +")).policy == {1: 1}

    @pytest.mark.parametrize("own", [10_000, 54_321, 99_999])
    def test_the_dating_game_is_won_when_the_sum_is_even(self, own):
        others = (10_000, 10_001, 99_998, 99_999)
        ends = [advised(play("the-dating-game", f"{own} {other}")).outcome() for other in others]
        assert [end.scores[0] for end in ends] == [(own + other) % 2 for other in others]
        for moves in ("", f"{own} 20000"):
            solution = rec.solve(play("the-dating-game", moves))
            assert (solution.payoffs, solution.scores) == ((0, 0), (Fraction(1, 2),) * 2)
        for other, end in zip(others, ends, strict=True):
            known = rec.solve(play("the-dating-game", numbers=(own, other)))
            assert (known.payoffs, known.scores) == (end.payoffs, end.scores)

    def test_the_complex_dating_game_is_won(self):
        end = advised(play("the-dating-game", "9999 9998", complex=True)).outcome()
        assert rec.solve(play("the-dating-game", complex=True)).payoffs == end.payoffs == (1, 1)


def test_1000_treats_the_seats_alike():
    assert rec.value(play("1000")) == 0
    for numbers, signs in product(product((999, 1000, 500), (1, 2), repeat=2), product("+*", "+/")):
        a, x, b, y = numbers
        ends = [
            play("1000", " ".join(map(str, moves)), max_rounds=1).outcome().payoffs
            for moves in ((a, b, x, y, *signs), (b, a, y, x, *signs[::-1]))
        ]
        assert ends[0] == ends[1][::-1]


def test_salesforce_is_lost_only_if_the_money_is_short():
    assert rec.value(play("salesforce")) == -1
    assert play("salesforce", widgets=55).solver() is None


def test_1000_shows_each_seat_what_it_would_show_the_other():
    """With the payoffs, that is the symmetry: either seat can follow the other's best strategy."""
    rng = Random(1)
    for _ in range(40):
        one = other = play("1000", max_rounds=4)
        while not one.outcome():
            numbers = (1, 2, 500, 999, 1000, 2000)
            pair = rng.choices("+-*/" if one.table.written else numbers, k=2)
            assert one.apply(pair[0]).view(1)[-1] == (0, UNSEEN)
            one, other = one.play(*map(str, pair)), other.play(*map(str, pair[::-1]))
            if one.table.written or not one.table.rounds:
                assert [seen for _, seen in one.view(0)[-2:]] == [pair[0], UNSEEN]
                assert [seen for _, seen in other.view(1)[-2:]] == [UNSEEN, pair[0]]
            else:
                assert one.view(0)[-1][1].moves == other.view(1)[-1][1].moves[::-1] == (*pair,)
        assert one.outcome().payoffs == other.outcome().payoffs[::-1]


class TestTravelPlans:
    ROUTES = "45683 14785 98765 54789"

    def test_salesforce_is_lost_after_the_routes_too(self):
        state = play("salesforce", self.ROUTES)
        solution = rec.solve(state)
        assert (solution.payoffs, solution.scores) == ((-1, -1), None)
        assert list(solution.unproved_moves) == list(state.legal_moves())
        assert rec.best_move(state, nodes=200, seed=1) in state.legal_moves()

    def test_partners_who_are_cornered_with_money_left_have_a_score(self):
        days = "Little_Rock:sell end sell Meridian:sell Jackson:sell end Dallas:pass end "
        days += "Baton_Rouge:sell New_Orleans:sell end Austin:pass Houston:sell end "
        days += "San_Antonio:pass end Corpus_Christi:sell"
        state = play("salesforce", f"{self.ROUTES} {days}")
        best, _ = expectimax(state, lambda outcome: outcome.scores[0])
        assert rec.solve(state).scores[0] == best == 9

    @pytest.mark.parametrize("budget", [300, 650, 1000])
    def test_the_bound_holds_the_best_score(self, budget):
        state = play("salesforce", self.ROUTES, budget=budget)
        best, _ = expectimax(state, lambda outcome: outcome.scores[0])
        assert rec.solve(state).scores[0] == best <= state.bound()

    def test_a_win_is_proved_by_its_line(self):
        routes = (242839, 860533, 288481, 978239)
        for state in (play("salesforce", self.ROUTES, widgets=55), play("widgets", routes=routes)):
            solution = rec.solve(state)
            assert state.play(*solution.line()).outcome().payoffs == solution.payoffs
            assert solution.value == 1
        assert play("widgets", routes=routes, gallons=5).solver() is None


class TestPokerDeal:
    def test_against_every_deal_of_a_few_numbers(self):
        dividends, divisors = (10000, 11111, 34567, 50000, 99999), (11111, 12345, 99999)
        hands = Counter()
        for dividend in dividends:
            others = [each for each in divisors if each != dividend]
            for divisor in others:
                hands[strength(decimals(dividend, divisor)[:5])] += Fraction(1, 5 * len(others))
        odds = strength_odds(dividends, divisors)
        assert [chance for chance in odds if chance] == [hands[each] for each in sorted(hands)]
        wins = [deal for deal in product(hands, repeat=3) if deal[0] == max(deal)]
        assert winning_chance(odds, 3) == sum(prod(map(hands.get, deal)) for deal in wins)

    @pytest.mark.slow
    def test_ties_give_each_a_little_over_a_third(self):
        solution = rec.solve(play("calculator-poker"), seconds=600)
        assert solution.payoffs == pytest.approx((-0.332790933,) * 3)


class TestHeavySentence:
    def test_perfect_players_tie(self):
        assert rec.solve(play("heavy-sentence")).payoffs == (0, 0, 0, 0)

    def test_a_total_that_no_division_mends_is_lost(self):
        state = play("heavy-sentence", "1/25", players=2, cap=300, sentences=["y z z 2 3 4"])
        values = heavy_sentence.picks("z").values()
        assert heavy_sentence.heaviest("yzz", 300) == 300
        assert all(Fraction(1, 25) + a + b != 300 for a in values for b in values)
        assert rec.solve(state, nodes=1000).value == -1

    @pytest.mark.parametrize("cap", [0, 300, 690, 1000, 1190, 5000])
    def test_against_every_pair_of_picks(self, cap):
        first, second = (heavy_sentence.picks(letter) for letter in "yz")
        totals = {
            move: [a + b for b in second.values() if a + b <= cap] for move, a in first.items()
        }
        top = max(max(each) for each in totals.values() if each)
        keeping = {move for move in totals if top in totals[move]}
        start = play("heavy-sentence", players=2, cap=cap, sentences=["y z 1 2 3 4"])
        solution = rec.solve(start)
        assert {*solution.best_moves} <= keeping <= {*solution.best_moves, *solution.unproved_moves}
        assert by_policy(start).scores == (1, 1)

    def test_a_slip_loses(self):
        solution = rec.solve(play("heavy-sentence", "1+23"))
        assert (solution.payoffs, solution.policy) == ((-1, 1, 1, 1), {"16*16": 1})


class TestSalesperson:
    @pytest.mark.parametrize(
        "millionths", [0, 100_001, 100_002, 10**6, 3_141_592, 9_999_901, 10**7]
    )
    def test_counting_quotients(self, millionths):
        dividends = (-(-millionths * divisor // 10**6) for divisor in FIVE_DIGITS)
        assert pairs_below(millionths) == sum(min(max(n - 10_000, 0), 90_000) for n in dividends)

    @pytest.mark.slow
    def test_the_mean_for_one_dividend(self):
        state, costs, total = play("traveling-salesperson", "89654"), {}, 0
        for divisor in state.legal_moves():
            if (visits := tuple(sorted(route(89654, divisor, 6)))) not in costs:
                costs[visits] = state.apply(divisor).solver().scores[0]
            total += costs[visits]
        assert rec.solve(state).scores == (Fraction(total, 89_999),)

    @pytest.mark.slow
    def test_the_mean_of_all(self):
        start, rng = play("traveling-salesperson"), Random(1)
        some = [rec.solve(start.apply(start.sample(rng))).scores[0] for _ in range(8)]
        (mean,) = rec.solve(start).scores
        assert mean == Fraction(39790734653563, 90_000 * 89_999)
        assert float(mean) == pytest.approx(float(sum(some) / 8), abs=10)


class TestCalculatorHigh:
    def test_a_pick_that_waits_for_its_card(self):
        state = play("calculator-high", "k9 5 k4 4 c8 5 c7 10 k6 5 c2 8 k5 1 c1 2 c3")
        assert rec.solve(state).value == expectimax(state)[0]

    @pytest.mark.slow
    def test_the_start(self):
        solution = rec.solve(play("calculator-high"), seconds=600)
        assert (solution.value, solution.best_moves) == (
            Fraction(1099033989149, 6007793992200),
            ("c0",),
        )


class TestMultiMax:
    DEAL = "1 2 3 4 5 6 9 1 8 2 7 3"

    def test_the_start_is_even(self):
        assert rec.value(play("multi-max")) == 0

    @pytest.mark.slow
    @pytest.mark.parametrize("options", [{"target": 400_000}, {"max_hands": 2}], ids=str)
    def test_the_race_against_games_played_out(self, options):
        state, rng = play("multi-max", self.DEAL, **options), Random(1)
        solution, games = rec.solve(state), 1000
        assert solution.best_moves == (Arrangement.best(range(1, 7)),)
        mean = sum(advised(state, seed=rng.random()).outcome().payoffs[0] for _ in range(games))
        assert solution.error < 0.02
        assert mean / games == pytest.approx(solution.value, abs=0.08)

    @pytest.mark.slow
    def test_a_finer_grid_stays_within_the_bounds(self):
        state = play("multi-max", self.DEAL)
        rough, fine = rec.solve(state), rec.solve(state, tolerance=0.008, seconds=600)
        assert abs(rough.value - fine.value) + fine.error <= rough.error
        assert fine.error <= 0.008

    def test_the_last_hand_is_exact(self):
        state = play("multi-max", "1 1 1 1 2 9 2 2 2 3 3 3", max_hands=1)
        solution, (value, best) = rec.solve(state), expectimax(state)
        assert (solution.exact, solution.value) == (True, value)
        assert texts(solution.best_moves) <= best


class TestQuartetMaze:
    @pytest.mark.parametrize("players", [3, 4])
    def test_against_the_general_search(self, players, monkeypatch):
        monkeypatch.setattr(races, "_NEAR_THE_LIMIT", 0)
        rng, results = Random(players), set()
        for _ in range(12):
            others = [rng.choice([-3, 2, 2]) if n > 3 else 2 for n in range(1, 8)]
            row = [f"{n} +1 {other:+}" for n, other in enumerate(others, 1)]
            table = [[*row, "8 +1", "9"]]
            boxes = rng.choices(["a1", "c1", "e1", "f1", "g1"], k=players)
            options = {"first": rng.randrange(players), "max_moves": rng.randint(1, 12)}
            state = play("quartet-maze", table=table, players=players, boxes=boxes, **options)
            ours, truth = state.solver(), search(state)
            assert (ours.payoffs, {*ours.best_moves}) == (truth.payoffs, {*truth.best_moves})
            results.add(ours.payoffs)
        assert len(results) > 2

    @pytest.mark.slow
    def test_four_players_draw(self):
        start = play("quartet-maze")
        assert rec.solve(start, seconds=600).payoffs == (0, 0, 0, 0)
        boxes = sorted(start.rules.distances, key=start.rules.distances.get)[2:6]
        near = attrs.evolve(start, boxes=tuple(boxes), left=13)
        assert rec.solve(near, seconds=600).payoffs == search(near).payoffs
