from fractions import Fraction
from itertools import pairwise, permutations

import pytest

import recreations as rec
from recreations.calculator.quotients import decimals
from tests.calculator.helpers import advised, expectimax, play

RING = [(f"C{n}", f"C{(n + 1) % 10}", 100, 90) for n in range(10)]
RING_OPTIONS = {"roads": RING, "cities": [f"c{n}" for n in range(10)]}
ROUTES = (242839, 860533, 288481, 978239)
SMALL_MAP = [("A", "B", 90, 200), ("B", "C", 50, 100), ("A", "C", 200, 500), ("C", "D", 70, 300)]


class TestTravelingSalesperson:
    @pytest.mark.parametrize(
        ("metric", "suggested", "best"), [("miles", 6385, 5550), ("minutes", 7290, 6390)]
    )
    def test_sample(self, metric, suggested, best):
        state = play("traveling-salesperson", "89654 56321", metric=metric)
        assert state.play(*"989351").outcome().scores == (suggested,)
        assert state.play(*"989315").outcome().scores == (best,)
        solution = rec.solve(state)
        assert (solution.scores, solution.best_moves) == ((best,), (5, 9))

    @pytest.mark.parametrize("terms", ["91707 99999", "12000 99000", "10000 30000", "10101 99999"])
    def test_the_legal_trips_are_those_with_no_city_twice_running(self, terms):
        state = play("traveling-salesperson", terms, **RING_OPTIONS)
        trips = {t for t in permutations(state.ahead) if all(a != b for a, b in pairwise(t))}
        assert rec.perft(state, len(state.ahead)) == len(trips)
        costs = (sum(100 * min((a - b) % 10, (b - a) % 10) for a, b in pairwise(t)) for t in trips)
        assert rec.solve(state).scores == (min(costs),)

    def test_a_map_needs_its_cities(self):
        with pytest.raises(rec.InvalidOption, match="St_Louis"):
            play("traveling-salesperson", roads=RING)


class TestSalesforce:
    ROUTES = "45683 14785 98765 54789"

    def test_sample(self):
        state = play("salesforce", f"{self.ROUTES} | Dallas:pass Austin:sell end")
        assert (state.money, len(state.sold)) == (24_244, 1)
        state = state.play("sell", "meridian:sell", "Jackson : sell")
        assert (state.money, len(state.sold), state.used) == (22_944, 4, 8 * 60 + 15)
        assert [len(trip.ahead) for trip in state.trips] == [6, 6]

    @pytest.mark.parametrize(
        "moves", ["end", "sell end", "Dallas:pass Oklahoma_City:pass", "Dallas:pass Midland:pass"]
    )
    def test_illegal_days(self, moves):
        with pytest.raises(rec.IllegalMove):
            play("salesforce", f"{self.ROUTES} {moves}")

    def test_the_books_budget_cannot_be_met(self):
        assert play("salesforce").bound() == 65

    def test_a_plan_wins_the_fair_contest(self):
        state = play("salesforce", self.ROUTES, widgets=55)
        assert state.play(*state.plan(width=30).moves).outcome().payoffs == (1, 1)

    def test_plan_and_bound_hold_the_exact_answer(self):
        state = play("salesforce", self.ROUTES, budget=1200, **RING_OPTIONS)
        planned = state.play(*state.plan().moves).outcome().scores[0]
        assert (state.plan(width=10**4).exact, state.plan(width=1).exact) == (True, False)
        assert planned == rec.solve(state).scores[0] <= state.bound()

    def test_a_map_of_ones_own_keeps_the_protocol(self):
        rec.testing.check_game(play("salesforce", **RING_OPTIONS), games=2)


class TestWidgets:
    def test_sample(self):
        pairs = ((14253, 58693), (12365, 14369), (58796, 45632), (31648, 32352))
        assert tuple(int(decimals(*pair)[:6]) for pair in pairs) == ROUTES
        state = play(
            "widgets",
            "Omaha Lincoln Beatrice North_Platte stop | Omaha ride0 | "
            "Charleston Columbia Augusta Atlanta Chattanooga stop | Charleston ride2",
            routes=ROUTES,
        )
        assert (state.sold, state.fuel) == (7, (140,) * 4)
        assert list(map(len, state.owed)) == [5, 5, 5, 5]
        assert state.places == ("North_Platte",) * 2 + ("Chattanooga",) * 2

    def test_limits(self):
        state = play("widgets", "Omaha Lincoln", routes=ROUTES)
        assert "stop" not in state.legal_moves()
        trip = "Omaha Lincoln Omaha stop Omaha ride0 Omaha ride1 Omaha ride0"
        assert play("widgets", trip, routes=ROUTES).fuel == (Fraction(595, 4),) * 4
        assert play("widgets", trip, routes=ROUTES, gallons=1).outcome().reason == "a tank is empty"
        full = play("widgets", f"{trip} Omaha", routes=(*ROUTES, 1), players=5)
        assert "ride 0" not in full.legal_moves()

    @pytest.mark.parametrize("seed", range(5))
    def test_convention_wins(self, seed):
        assert advised(play("widgets"), seed=seed).outcome().reason == "all is sold"


class TestFastEddie:
    def test_sample(self):
        state = play(
            "fast-eddie",
            "Richmond Washington Baltimore Philadelphia New_York Albany Binghamton Scranton "
            "Binghamton stop "
            "Lake_City Tallahassee Pensacola Mobile New_Orleans Baton_Rouge Jackson stop "
            "Wheeling Columbus Indianapolis Springfield_IL St_Louis Springfield_MO stop "
            "Missoula Butte Old_Faithful Pocatello Ogden stop",
        )
        assert [len(journey.path) for journey in state.journeys] == [10, 8, 7, 6]
        assert [journey.miles for journey in state.journeys] == [870, 813, 882, 808]
        with pytest.raises(rec.IllegalMove):
            state.play("Scranton", "Binghamton")

    @pytest.mark.parametrize("hours", [9, 14, 30])
    def test_plan_is_exact_on_a_small_map(self, hours):
        state = play("fast-eddie", roads=SMALL_MAP, trips=[("A", "D")], apart=1, hours=hours, day=9)
        plan = state.plan()
        best, _ = expectimax(state, lambda outcome: outcome.scores[0])
        assert plan.exact
        assert state.play(*plan.moves).outcome().scores == (best,)

    def test_complex(self):
        outcome = advised(play("fast-eddie", complex=True, visits=12)).outcome()
        assert outcome.scores[outcome.winners[0]] == min(outcome.scores)
