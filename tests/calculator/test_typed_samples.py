"""The book's sample plays, with its own signs, spacing and order of dice.

Each game's own tests check the numbers along the way. These check that nothing needs respelling.
"""

from itertools import combinations_with_replacement, permutations

import pytest

import recreations as rec
from recreations.calculator.travel.roads import addresses, road_map
from tests.calculator.helpers import shown

SAMPLES = {
    "even-and-odd": "2; + 6; × 3; + 4; − 7; × 5; − 9; ÷ 8; × 1; + 0",
    "multi-max": "2; 9; 5; ace; 4; 8; 5; ace; 8; 4; 6; 7; 92 × 51 × 84; 75 × 81 × 64; "
    "4; 3; 1; 3; 5; 8; 4; 7; 7; 3; 6; 9; 43, 81, 53; 94, 73, 76",
    "magic-number": "11111; 22222; 33333; 1; 2; 3; + 400; × 22; + 277; "
    "add 343; divide by 20; multiply by 200",
    "1001": "6, 1; 6 +; 5, 3; 5 ×; 1, 4; 4 +; 1, 1; 1 +; 4, 2; 4 —; 1, 4; 4 +; 1, 4; 4 +; "
    "3, 6; 6 ×; 6, 5; 6 ×; 3, 1; 3 +; 6, 6; 6 +; 1, 5; 5 +",
    "the-guessing-game": "764; 6; ×; 9; ×; 7; ×; 2; +; 9; —; 3; +; 2",
    "working-numbers": "3, 4, 6, 1; 43 + 61; 2, 5, 5, 3; 52 + 53; 1, 3, 5, 6; 1 × 3 × 5 × 6; "
    "2, 2, 4, 5; 42 + 52; 1, 1, 2, 3; 21 + 31; 4, 4, 6, 3; 4 × 4 × 6 × 3; 5, 1, 2, 3; 51 + 32; "
    "5, 4, 3, 2; 5 × 4 × 3 × 2; 5, 5, 3, 1; 55 + 31",
    "1000": "500; 100; 2; 10; —; +; 2; 10; ×; ×; 4; 10; ×; +; 8; 8,000; +; +; 16; 16,000; —; ×",
    "654321": "25 × 25; 6, 4; 10 = 6250; 50 × 50; 5, 5; 10 = 25000; 30 × 45; 3, 3; 33 = 44550; "
    "90 × 90; 5, 6; 56 = 453600; 55 × 25; 4, 6; 64 = 88000; 50 × 50; 3, 2; 23 = 57500; "
    "45 × 45; 5, 2; 10 = 20250 (subtract); 10 × 10; 3, 1; 3 = 300 (subtract); "
    "10 × 10; 2, 2; 4 = 25 (subtract); 10 × 10; 2, 5; 25 = 4 (subtract)",
    "final-number": "24 25; 56 13; 5; 2; 24 + 25 × 5; 56 × 13 × 2; 89 47; 21 25; 6; 3; "
    "89 × 47 × 6; 21 + 25 × 3; 45 17; 98 98; 5; 3; 45 + 17 × 5; 98 + 98 × 3",
    "maze-runner": "24 25; 56 13; 89 47; 23 34; 24 + 25; 56 + 13; 89 + 47; 23 + 34; 5; 2; 6; 11; "
    "24 + 25 × 5; 56 + 13 × 2; × 6; 23 + 34 + 11",
    "second-hand": "6; 9; plays 5; plays 6; plays 6; plays 8; plays 8; plays 3; plays 2; plays 1",
    "calculator-solitaire": "3; 10; 9; A",
    "either-or": "9; 8; 7; 6; did not enter 5; 3; did not enter 4; 8; did not enter 3; 10; "
    "did not enter 2; 1; did not enter 1; 5; did not enter 0; 7",
    "digit": "345; 654; no play; × 2; × 3; × 4; + 2; + 2",
    "position": "665544; 546456; Working on position 1; Working on position 3; position 3; "
    "position 2; Stop the game.",
    "calculator-poker": "enters 34567; divides it by 56987; enters 54893; divides it by 56897; "
    "enters 56789; divides it by 56123; bets; bets; bets; "
    "asks for numbers in 1st, 2nd, 4th place; asks for numbers in 3rd, 4th, 5th place; "
    "asks for numbers in 1st, 2nd, 5th place; bets; bets; bets; stays; "
    "asks for number in 5th place; asks for number in 5th place",
    "50": "9; 3; 6; 7; 3; 3; 5; 8; 8; 4; 3; 5; asks for a card; 7; Hit me; 2; stands on 48; "
    "asks for a card; 5",
    "traveling-salesperson": "89654; 56321; Chattanooga; Pittsburgh, Pennsylvania; Chattanooga; "
    "Brownsville; Portland; Los Angeles",
    "salesforce": "45683 ÷; 14785 =; 98765 ÷; 54789; Dallas, pass; Austin sell; end",
    "widgets": "14253 ÷ 58693; .860533; 58796 ÷ 45632 =; .978239; Omaha; Lincoln; Beatrice; "
    "North Platte; stop; Omaha; ride 0; Charleston; Columbia, South Carolina",
    "the-board-game": "5; clockwise; 6; clockwise; 3; clockwise; 2; counterclockwise",
    "give-and-take": '765432; 658792; "Give me 2"; Give me your 5\'s.; Give me 6; Give me 8',
    "bicentennial": "12; 5; 4; + 4; 9; + 9; 10; + 10; × 11; 12; + 12; 10; + 10; × 11; 12; + 12; "
    "4; + 4; 6; + 6; × 11; × 11; ÷ 7; 10; - 10; 8; + 8; 4; - 4; ÷ 7; 12; - 12",
    "calculator-21": "Bid 98; Bid 100; enters 9; card 5; enters 4; card 4; card on 8; card 3",
    "natural-resources": "4, 4; Gives 8 to B; 4, 6; Gives 10 to C; 5, 6; Gives 11 to B; "
    "1, 1; Gives 50 to C",
    "cold-war": "50; 45; wait; Peace; 6; 8",
    "detente": "10; 50; 50; 20; wait; wait; wait; No; 10; 50; 30; 20; wait; wait; wait; PC; "
    "attend; attend; attend; 6; 4; 2; 10; 60; 95; 60; 20; wait; wait; wait; "
    "declares war on Player A; neutral; attack; 130; rejects; 8",
    "four-out": "− 81; ÷ 50; ÷ 52; ÷ 99",
    "covert-operation": "+ 20; + 35; look",
    "secret-enterprise": "÷ 100; × 2000; ÷ 1000; × 2000; × .01; × 100; ÷ 400; × 1",
    "mind-control": "+ 100; - 50; + 50; - 100; + 200; - 100; + 80; - 100; "
    "+ 300; - 200; + 50; - 260",
    "the-dating-game": "12345; 54321; Give me 500; I'll give you 1000; Give me 20000; "
    "Give me 1000; Give me 500; I think we are close.",
    "heavy-sentence": "26 × 24; 26 × 6; 16 × 12; 26 × 19; 20 × 12",
    "fast-eddie": "Richmond; Washington; Baltimore; Philadelphia; New York; Albany; Binghamton; "
    "Scranton; Binghamton; stop; Lake City; Tallahassee; Pensacola; Mobile; New Orleans; "
    "Baton Rouge; Jackson, Mississippi; stop; Wheeling; Columbus; Indianapolis; "
    "Springfield, Illinois; St. Louis; Springfield, Missouri; stop; Missoula; Butte; "
    "Old Faithful; Pocatello, Idaho; Ogden, Utah; stop",
}
OPTIONS = {
    "calculator-poker": {"draw": True},
    "50": {"players": 4},
    "the-board-game": {"players": 4, "cooperative": True},
}
FINISHED = {
    "either-or": (1,),
    "digit": (1,),
    "traveling-salesperson": (1,),
    "calculator-poker": (6, -3, -3),
    "50": (1, -1, -1, 1),
    "even-and-odd": (1, -1),
    "give-and-take": (-1, 1),
    "bicentennial": (-1, 1),
    "1001": (1,),
    "the-guessing-game": (1, 1),
    "1000": (-1, 1),
    "654321": (1,),
    "four-out": (-1,),
    "covert-operation": (-1, -1),
    "mind-control": (-1, 1, -1, 1),
    "the-dating-game": (-1, -1),
}


def typed(slug):
    return rec.new(slug, **OPTIONS.get(slug, {})).play(*SAMPLES[slug].split("; "))


@pytest.mark.parametrize("slug", SAMPLES)
def test_a_sample_can_be_typed_as_printed(slug):
    outcome = typed(slug).outcome()
    assert (outcome and outcome.payoffs) == FINISHED.get(slug)


def test_the_words_mean_the_books_moves():
    slugs = ("either-or", "digit", "traveling-salesperson")
    assert [typed(slug).outcome().scores for slug in slugs[:2]] == [(64,), (25,)]
    assert typed(slugs[2]).trip == (9, 8, 9, 3, 5, 1)
    assert shown(typed("working-numbers").totals) == "242 393 173 214"
    assert shown(typed("final-number").table.results) == "310 588"
    assert shown(typed("maze-runner").table.results) == "245 138 816 68"
    assert typed("calculator-poker").table.hands == ("66677", "61177", "61177")
    assert typed("position").table.standings.points == (7, 0)
    assert typed("salesforce").money == 24_244
    routes = rec.new("widgets", routes=(242839, 860533, 288481, 978239)).owed
    assert rec.new("widgets").play(*SAMPLES["widgets"].split("; ")[:4]).owed == routes


def test_every_sum_of_the_working_numbers_scores_what_it_says():
    for dice in combinations_with_replacement(range(1, 7), 4):
        state = rec.new("working-numbers").play(",".join(map(str, dice)))
        for a, b, c, d in set(permutations(dice)):
            assert shown(state.play(f"{a}{b}+{c}{d}").totals[:1]) == str(10 * (a + c) + b + d)


def test_give_me_is_to_take():
    assert typed("the-dating-game").table.numbers == (33345, 33321)


@pytest.mark.parametrize(
    ("slug", "options", "moves"),
    [
        ("covert-operation", {}, "+150; -2.5"),
        ("mind-control", {}, "+1000; *0; /.5"),
        ("1000", {}, "500; 100; 500; 1; add; multiply; 249000"),
        ("the-dating-game", {}, "99999; 99999; give 99999; give 150000"),
        ("the-dating-game", {"complex": True}, "1000; 2000; sub 500000; shrink 100000"),
    ],
)
def test_any_number_is_allowed_where_the_book_sets_no_limit(slug, options, moves):
    record = rec.Record.start(slug, **options)
    for move in moves.split("; "):
        record = record.play(move)
    assert len(record.moves) == moves.count(";") + 1


@pytest.mark.parametrize(
    ("slug", "before", "typed"),
    [
        ("bicentennial", ["12", "5", "4"], "+ 5"),  # The roll is 4.
        ("bicentennial", ["12", "5"], "× 7"),
        ("calculator-high", [], "card 3"),  # The book means the card's rank, not its key.
        ("working-numbers", ["1,3,4,6"], "43 + 62"),
        ("digit", ["345", "654", "*"], "+ 2"),  # The digit is 3.
        ("digit", ["345", "654", "*"], "no play"),
        ("fast-eddie", [], "Richmond, Baltimore"),  # That is no state, and must not be dropped.
        ("fast-eddie", [], "Richmond, stop"),
        ("654321", ["10*10", "2,5"], "25 = 5"),
        ("final-number", ["24 25", "56 13", "5", "2"], "24 + 25 × 2"),
        ("traveling-salesperson", ["89654", "56321"], "Denver"),
        ("give-and-take", [], "give me 765432"),
        ("economy", [], "Buys 75 H from Consumer for 10 D"),
    ],
)
def test_the_books_words_make_no_other_move_legal(slug, before, typed):
    with pytest.raises(rec.IllegalMove):
        rec.new(slug).play(*before).parse_move(typed)


@pytest.mark.parametrize(
    ("typed", "city"),
    [
        ("Portland, Oregon", "Portland"),
        ("Albany, New York", "Albany"),
        ("Washington, D.C.", "Washington"),
        ("springfield,mo", "Springfield_MO"),
        ("Portland, Maine", None),
        ("Springfield, Minnesota", None),
    ],
)
def test_a_city_is_read_only_with_its_own_state(typed, city):
    assert rec.new("fast-eddie").rules.city_named(typed) == city


def test_every_city_has_a_state():
    assert set(addresses().values()) == set(road_map().cities)


def test_the_short_menu_binds_the_complex_dating_game_too():
    state = rec.new("the-dating-game", complex=True, any_number=False).play("1000", "2000")
    assert len(state.legal_moves()) == 2 * 99_999 + 2 * 99_998 + 1
