import functools
import operator
from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations, product
from math import comb, inf, prod
from random import Random

import attrs
import pytest

import recreations as rec
from recreations.calculator import bidding_matrix, fifty_after_hit, fifty_total, poker_census
from recreations.calculator.bases import less
from recreations.calculator.cards.calculator_21 import BIDS, joint_totals
from recreations.calculator.cards.decks import FULL, NO_TENS
from recreations.calculator.cards.forty_niner import deadwood, is_complete, is_set
from recreations.calculator.cards.keypad import Keypad
from recreations.calculator.cards.multi_max import Arrangement
from recreations.calculator.cards.poker_hands import strength
from recreations.calculator.cards.runs import Run, is_short_run, runs
from recreations.calculator.cards.solitaire import clears
from recreations.kit import Deck
from tests.calculator.helpers import advised, expectimax, play, table, texts

ROW = (3, 1, 10, 2, 6, 1, 1, 10, 5, 7, 9, 9, 3, 8)
OPERATIONS = (operator.add, operator.sub, operator.mul, operator.truediv)


def hands(size):
    every = combinations_with_replacement(range(1, 11), size)
    return [hand for hand in every if all(hand[n] != hand[n + 4] for n in range(size - 4))]


def deals(hand):
    return prod(comb(4, copies) for copies in Counter(hand).values())


def made(cards, allowed=lambda value: True):
    values = {Fraction(cards[0])}
    for card in cards[1:]:
        values = set(filter(allowed, (op(value, card) for value in values for op in OPERATIONS)))
    return values


class TestSolitaire:
    def test_sample(self):
        assert play("calculator-solitaire", "3 10 9 | 6 7 | 5 8").depth == 7
        state = play("calculator-solitaire", "3 10 9 | 6 7 | 5 8 | 2 6 | 1 7 4 | 10 2 | 7 1")
        assert (state.depth, state.passed) == (5, (6, 7, 5, 8, 10, 2))
        verdicts = [
            clears(168, a, b, joint) for a, b in ((8, 2), (7, 8)) for joint in (False, True)
        ]
        assert verdicts == [True, False, True, True]

    @pytest.mark.parametrize(
        ("options", "rate"), [({}, 0.296), ({"redeal": False}, 0.0045), ({"pile": 8}, 0.0114)]
    )
    def test_win_rates(self, options, rate):
        found = play("calculator-solitaire", **options).rules.win_rate(200_000, seed=1)
        assert found == pytest.approx(rate, abs=4 * (rate / 200_000) ** 0.5)

    @pytest.mark.parametrize("options", [{}, {"joint": True, "pile": 3}])
    def test_the_kernel_agrees_with_the_rules(self, options):
        start = play("calculator-solitaire", **options)
        wins = sum(rec.playout(start, seed=seed).outcome().payoffs[0] > 0 for seed in range(1000))
        assert wins / 1000 == pytest.approx(start.rules.win_rate(20_000, seed=1), abs=0.05)


class TestMultiMax:
    def test_sample(self):
        state = play("multi-max", complex=True)
        for cards, moves in (
            ("295148518467", "92*51*84 75*81*64"),
            ("431358477369", "43*81*53 94*73*76"),
            ("325629692718", "63*52*92 91*76*82"),
            ("181684748456", "81*61*84 74*84*65"),
        ):
            state = state.play(*cards, *moves.split())
        assert (state.outcome().scores, state.outcome().winners) == ((1115589, 976067), (0,))

    def test_the_closed_form(self):
        assert str(Arrangement.best((2, 9, 5, 1, 4, 8))) == "91*82*54"
        assert Arrangement.best((2, 8, 3, 5, 6, 9)).product == 496_340
        for hand in Random(0).sample(list(combinations_with_replacement(range(1, 10), 6)), 100):
            moves = attrs.evolve(play("multi-max"), cards=hand * 2).legal_moves()
            assert Arrangement.best(hand) in moves
            assert Arrangement.best(hand).product == max(move.product for move in moves)

    def test_the_mean_best_score(self):
        total = 0
        for hand in combinations_with_replacement(range(1, 10), 6):
            ways = prod(comb(4, hand.count(rank)) for rank in set(hand))
            # Each term of a dealt product is three of the cards, and its weights add up to 11**3.
            dealt = Fraction(11**3 * sum(map(prod, combinations(hand, 3))), 20)
            total += ways * (Arrangement.best(hand).product - dealt)
        assert round(total / comb(36, 6), 3) == Fraction("235845.755")


class TestEitherOr:
    def test_sample(self):
        end = play("either-or", "k9 k8 k7 k6 c5 3 c4 8 c3 10 c2 1 c1 5 c0 7").outcome()
        assert (end.scores, end.reason) == ((64,), "64 is ok")

    def test_value(self):
        assert rec.solve(play("either-or")).scores == (Fraction(3083187344, 48939345),)

    @pytest.mark.parametrize("moves", ["k0 k1 k2 k9 k8 k7 c3 1", "c0 10 c1 10 c2 9 k3 k7 k8 k9"])
    def test_against_expectimax(self, moves):
        state = play("either-or", moves)
        solution = rec.solve(state)
        expected = expectimax(state, lambda end: end.scores[0])
        assert (solution.scores[0], texts(solution.best_moves)) == expected
        assert state.advise(Random(0)) in solution.best_moves


class TestCalculatorHigh:
    SIX_TURNS = "k9 5 k4 4 c8 5 c7 10 k6 5 c2 8"

    def test_sample(self):
        end = play("calculator-high", f"{self.SIX_TURNS} k5 9 c0 6 c3 8 c1 7").outcome()
        assert (end.scores, end.winners) == ((47, 65), (1,))

    def test_the_margin(self):
        solution = play("calculator-high").margin()
        assert (round(solution.value, 6), solution.best_moves) == (Fraction("2.087283"), ("c0",))

    def test_the_win_value(self):
        solution = rec.solve(play("calculator-high", self.SIX_TURNS))
        assert (round(solution.value, 6), solution.best_moves) == (Fraction("-0.473161"), ("c0",))

    @pytest.mark.parametrize("keys", [(4,), (0, 9), (1, 5, 8), (0, 2, 3, 7)])
    def test_against_expectimax(self, keys):
        totals = (46 - 5 * len(keys), 44 - 5 * len(keys))
        pad = Keypad(Deck((1, 1, 4, 7, 7, 7, 7, 10)), keys)
        state = attrs.evolve(play("calculator-high"), pad=pad, totals=totals)
        solution, margin = rec.solve(state), state.margin()
        assert (solution.payoffs[0], texts(solution.best_moves)) == expectimax(state)
        expected = expectimax(state, lambda end: end.scores[0] - end.scores[1])
        assert (margin.payoffs[0], texts(margin.best_moves)) == expected

    def test_complex_has_no_tens(self):
        assert play("calculator-high", complex=True).pad.deck == NO_TENS


class TestCalculator21:
    SAMPLE = (
        "98 102 | k9 5 k4 4 c8 3 c7 10 k6 3 c2 8 k5 9 k0 6 c3 8 k1 2 "
        "| c4 5 c7 8 k9 6 k0 10 k1 6 c2 9 k5 7 c8 5 c6 4 k3 7 | 6 5 7"
    )

    def test_sample(self):
        state = play("calculator-21", self.SAMPLE)
        assert table(state).totals == (52, 51, 58, 54)
        assert table(state.play("3")).standings.points == (1, 1, 1, 1)
        with pytest.raises(rec.IllegalMove):
            state.play("5")  # The book's last card is a fifth 5.

    def test_level_scores_play_on(self):
        assert play("calculator-21", f"{self.SAMPLE} 3", points=1).outcome() is None
        assert play("calculator-21", f"{self.SAMPLE} 1", points=1).outcome().winners == (0, 1)

    def test_bidding(self):
        par = BIDS.index(100)
        assert float(sum(joint_totals()[par])) == pytest.approx(0.049258, abs=1e-6)
        against_par = [float(row[par]) for row in bidding_matrix()]
        expected = [-0.020207, -0.005093, 0, -0.005093, -0.020207]
        assert against_par[par - 2 : par + 3] == pytest.approx(expected, abs=1e-6)
        assert max(against_par) == 0


class TestPoker:
    DEAL = "34567 56987 54893 56897 56789 56123"

    def test_sample(self):
        end = play("calculator-poker", "34567 56321 78965 56328 14896 85693")
        assert (table(end).hands, end.outcome().winners) == (("61374", "40187", "17382"), (1,))

    def test_the_draw_sample(self):
        state = play("calculator-poker", f"{self.DEAL} | bet call call | d124 d345 d125", draw=True)
        assert table(state).hands == ("66677", "01177", "61177")
        end = state.play("bet", "call", "call", "stand", "d5", "d5")
        assert (table(end).hands, end.outcome().payoffs) == (
            ("66677", "61177", "61177"),
            (6, -3, -3),
        )

    def test_a_late_bet_goes_round(self):
        end = play("calculator-poker", f"{self.DEAL} | check bet fold fold", draw=True)
        assert end.outcome().payoffs == (-1, 2, -1)

    def test_odds(self):
        counts = [10, 120, 120, 450, 900, 5400, 720, 6000, 9000, 48000, 29280]
        assert list(poker_census().values()) == counts

    def test_order(self):
        hands = "66666 55555 35179 04826 44144 33322 22333 24448 12345 33318 23723 11356 78901"
        strengths = list(map(strength, hands.split()))
        assert strengths == sorted(strengths, reverse=True)


class TestFortyNiner:
    def test_sets(self):
        assert [sum(map(is_set, hands(size))) for size in range(2, 7)] == [1, 15, 263, 1699, 4827]
        printed = [(4, 9, 10), (1, 4, 9, 10), (2, 5, 7, 8), (1, 5, 10), (7, 7, 8), (6, 8, 8, 9)]
        assert all(map(is_set, printed))
        for hand in Random(0).sample(hands(4), 25):
            assert is_set(hand) == any(49 in made(order) for order in permutations(hand))
        assert deadwood((3, 5, 10)) == 18
        assert deadwood((1, 1, 7, 7)) == 0
        awkward = (1, 1, 1, 1, 2, 2, 2, 2, 3, 3)
        assert is_set(awkward)
        assert deadwood(awkward) > 0  # A set has six cards at most.

    @pytest.mark.slow
    def test_census(self):
        complete = list(filter(is_complete, hands(10)))
        assert (len(complete), len(hands(10))) == (18_895, 72_403)
        assert sum(map(deals, complete)) == 387_927_140
        at_once = [h for h in hands(11) if any(is_complete(less(h, card)) for card in set(h))]
        assert round(sum(map(deals, at_once)) / comb(40, 11), 3) == 0.691

    def test_going_out(self):
        opener, dealer = (*range(1, 11), 10), (1, 1, 1, 2, 2, 2, 3, 3, 3, 4)
        deal = " ".join(f"{a} {b}" for a, b in zip(opener, dealer, strict=False)) + " 10"
        state = play("49er", deal)
        points = {n: state.play(f"discard {n}").table.standings.points[0] for n in range(1, 11)}
        assert points == {**dict.fromkeys(range(1, 11), 20 + deadwood(dealer)), 9: 0}
        assert state.play("discard 9", "take").table.hands[1] == (*dealer, 9)
        assert play("49er", f"{deal} discard1", quick=False).player == 1
        assert play("49er", f"{deal} discard9", max_turns=1).table.standings.hands == 1

    def test_hands_can_be_guessed_late_in_a_long_hand(self):
        rng, state = Random(0), play("49er")
        while state.table.turns < 12:
            moves = [state.sample(rng)] if state.player is rec.CHANCE else list(state.legal_moves())
            following = [state.apply(move) for move in rng.sample(moves, len(moves))]
            state = next((s for s in following if not s.table.settled()), play("49er"))
        for seat in (0, 1):
            assert state.redeal(seat, rng).view(seat) == state.view(seat)


class TestFifty:
    def test_sample(self):
        state = play("50", "9 3 6 7 | 3 3 5 8 | 8 4 3 5 | hit 7 hit 2 stand hit 5", players=4)
        assert state.outcome().scores == (50, 48, 48, 50)
        assert state.outcome().payoffs == (1, -1, -1, 1)
        assert (fifty_total((4, 7, 8)), fifty_total((4, 7, 8, 9))) == (39, 48)

    def test_odds(self):
        for size, chance in ((3, Fraction(283, 2470)), (4, Fraction(5056, 9139))):
            assert sum(deals(h) for h in hands(size) if fifty_total(h) == 50) == chance * comb(
                40, size
            )
        assert Counter(fifty_after_hit(h) > 48 for h in hands(3) if fifty_total(h) == 48) == {
            True: 27,
            False: 1,
        }
        for hand in hands(3)[::5]:
            assert fifty_total(hand) == max(
                v for p in permutations(hand) for v in made(p) if v <= 50
            )

    @pytest.mark.parametrize("cards", [(), (1, 2), (0, 1, 2), (1, 2, 11), (1,) * 5, "123", None])
    @pytest.mark.parametrize("function", [fifty_total, fifty_after_hit])
    def test_bad_cards(self, function, cards):
        with pytest.raises(rec.InvalidOption, match="cards"):
            function(cards)


class TestRuns:
    def test_rules(self):
        for size, count in ((3, 132), (4, 2498)):
            assert sum(map(is_short_run, product(range(1, 11), repeat=size))) == count
        assert all(map(is_short_run, [(2, 4, 8), (8, 2, 4), (7, 3, 2, 1, 8)]))

    @pytest.mark.parametrize("seed", range(3))
    def test_match_the_definition(self, seed):
        row = tuple(Random(seed).choices(range(1, 14), k=10))

        def is_run(cards):
            return cards[-1] in made(
                cards[:-1], lambda v: len(cards) < 7 or (v % 1 == 0 and abs(v) <= 1000)
            )

        spans = [(a, b) for a in range(10) for b in range(a + 3, 11)]
        assert runs(row, None) == tuple(Run(a + 1, b) for a, b in spans if is_run(row[a:b]))
        assert runs(row, None, True) == tuple(
            Run(a + 1, b) for a, b in spans if is_run(row[a:b][::-1])
        )


class TestSeriesSolitaire:
    def test_rules(self):
        rng = Random(0)
        assert all(Run(1, 40) in runs(tuple(rng.sample(FULL.cards, 40)), None) for _ in range(200))
        state = play("series-solitaire", cards=ROW, max_run=5)
        values = {str(move): rec.solve(state.apply(move)).value for move in state.legal_moves()}
        assert values == {"1-5": 1, "3-7": 1, "4-8": 1, "8-11": 1, "6-10": -1, "7-11": -1}
        state = play("series-solitaire", cards=rng.sample(FULL.cards, 25), max_run=5)
        assert state.play(*map(str, rec.solve(state).line())).outcome().payoffs == (1,)

    @pytest.mark.parametrize("longest", [3, 4, 5, 6, None])
    def test_lists_every_quickest_start(self, longest):
        @functools.cache
        def fewest(row):
            later = (fewest(run.removed_from(row)) for run in runs(row, longest))
            return 1 + min(later, default=inf) if row else 0

        rng = Random(longest or 0)
        for _ in range(40):
            row = tuple(rng.choices(range(1, 4 if longest == 3 else 11), k=rng.randint(5, 14)))
            state = play("series-solitaire", cards=row, max_run=longest)
            solution = rec.solve(state)
            if fewest(row) == inf:
                assert (solution.value, solution.best_moves) == (-1, ())
                continue
            best = [
                run for run in state.legal_moves() if fewest(run.removed_from(row)) < fewest(row)
            ]
            assert list(solution.best_moves) == best
            assert solution.distance == len(list(solution.line())) == fewest(row)


class TestDoubleSolitaire:
    def test_rules(self):
        state = play("double-solitaire", cards=(2, 7, 9, 6, 10))
        assert {"1-3", "1-5"} <= texts(state.legal_moves())
        assert Run(2, 5) in runs(state.row, 5, True)
        state = play("double-solitaire", cards=ROW)
        solution = rec.solve(state)
        assert (texts(solution.best_moves), solution.scores[0] - solution.scores[1]) == (
            {"8-11"},
            3,
        )
        assert sorted(rec.solve(state.apply(m)).payoffs[0] for m in state.legal_moves()) == [
            0
        ] * 5 + [1]
        assert len(advised(play("double-solitaire"), 39).row) == 39

    @pytest.mark.parametrize("seed", range(8))
    def test_matches_minimax(self, seed):
        state = play("double-solitaire", cards=Random(seed).sample(FULL.cards, 18))
        solution = rec.solve(state)
        margin = solution.scores[0] - solution.scores[1]
        assert (margin, texts(solution.best_moves)) == expectimax(
            state, lambda o: o.scores[0] - o.scores[1]
        )
