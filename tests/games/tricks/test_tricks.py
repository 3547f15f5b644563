import itertools
from collections import deque

import pytest

import recreations as rec
from recreations.games import tricks


def gathered(pack, secret, piles, place, face_down):
    """Really deal, and put the secret's pile in that place."""
    dealt = [pack[pile::piles][:: -1 if face_down else 1] for pile in range(piles)]
    chosen = next(pile for pile in dealt if secret in pile)
    dealt.remove(chosen)
    dealt.insert(place - 1, chosen)
    return [card for pile in dealt for card in pile]


@pytest.mark.parametrize(
    ("trick", "secrets"),
    [
        (tricks.ThreePiles(27), 27),
        (tricks.ThreePiles(21), 21),
        (tricks.ThreePiles(45), 45),
        (tricks.ThreePiles(52, 4, face_down=True), 52),
        (tricks.TwoDeals(4, 5), 20),
        (tricks.GuessPair(), 10),
        (tricks.GuessPair("LANATA LEVETE LIVINI NOVOTO"), 8),
        (tricks.GuessPair.of_rows(7), 28),
        (tricks.MarceilDeal(deals=2), 32),
        (tricks.MongeShuffle(52, 3), 52),
        (tricks.ReverseAndCut(52, 20, 11), 20),
    ],
)
def test_every_secret_is_revealed(trick, secrets):
    cards = list(range(1, secrets + 1))
    assert [trick.reveal(trick.perform(card)) for card in cards] == cards
    with pytest.raises(rec.InvalidOption):
        trick.perform(secrets + 1)


@pytest.mark.parametrize(("cards", "rounds", "end"), [(27, 3, 14), (21, 3, 11), (45, 4, 23)])
def test_the_middle_pile_ends_in_the_middle(cards, rounds, end):
    trick = tricks.ThreePiles(cards)
    assert trick.rounds == rounds
    assert {trick.position(card, [2] * rounds) for card in range(1, cards + 1)} == {end}


@pytest.mark.parametrize("face_down", [False, True])
@pytest.mark.parametrize(("cards", "piles"), [(4, 2), (27, 3), (21, 3), (20, 4)])
def test_gatherings_send_any_card_anywhere(cards, piles, face_down):
    trick = tricks.ThreePiles(cards, piles, face_down=face_down)
    for secret, wanted in itertools.product(range(1, cards + 1), repeat=2):
        pack = list(range(1, cards + 1))
        for place in trick.gatherings(wanted):
            pack = gathered(pack, secret, piles, place, face_down)
        assert pack[wanted - 1] == secret


@pytest.mark.parametrize("m", [2, 3, 4])
def test_gergonnes_formula_needs_a_face_down_deal(m):
    for places in itertools.product(range(1, m + 1), repeat=m):
        alternating = sum(place * (-m) ** deal for deal, place in enumerate(places))
        expected = alternating if m % 2 else 1 - alternating
        assert tricks.ThreePiles(m**m, m, face_down=True).position(1, places) == expected
        plain = 1 + sum((place - 1) * m**deal for deal, place in enumerate(places))
        assert tricks.ThreePiles(m**m, m).position(1, places) == plain


def test_a_key_must_tell_its_letters_apart():
    with pytest.raises(rec.InvalidOption, match=r"rows \(1, 2\)"):
        tricks.GuessPair("AB BA")
    assert tricks.GuessPair().reveal([1]) == 2


def test_marceils_table():
    tops = [tricks.MarceilDeal(deals=deals).order[:4] for deals in range(1, 5)]
    assert tops == [(29, 25, 21, 17), (16, 32, 15, 31), (2, 4, 6, 8), (25, 17, 9, 1)]
    assert tricks.MarceilDeal().order == tuple(range(32, 0, -1))


def monge(pack):
    shuffled = deque()
    for place, card in enumerate(pack):
        (shuffled.appendleft if place % 2 else shuffled.append)(card)
    return tuple(shuffled)


@pytest.mark.parametrize("cards", range(1, 20))
def test_monge_matches_shuffling_by_hand(cards):
    pack = start = tuple(range(1, cards + 1))
    for shuffles in range(1, tricks.MongeShuffle(cards).period + 1):
        assert pack != start or shuffles == 1
        pack, trick = monge(pack), tricks.MongeShuffle(cards, shuffles)
        assert trick.shuffle(start) == pack
        cut = pack[cards // 3 :] + pack[: cards // 3]
        assert trick.perform(1, cut=cards // 3) == (cut[-1], cut.index(1) + 1)
        assert trick.reveal((cut[-1], 1)) == cut[0]
    assert pack == start


def test_monges_known_values():
    assert [tricks.MongeShuffle(n).period for n in (8, 12, 24, 32, 52)] == [4, 10, 21, 6, 12]
    assert [tricks.MongeShuffle().perform(card)[1] for card in (18, 11, 32)] == [18, 32, 11]
    assert tricks.MongeShuffle(52, 3).locate(50, bottom=33) == 11


def test_reverse_and_cut_matches_the_cards():
    pack = [*range(46, 53), *range(10, 0, -1), *range(11, 46)]
    trick = tricks.ReverseAndCut(52, 10, 7)
    assert [pack[trick.perform(card) - 1] for card in range(1, 11)] == list(range(1, 11))


def test_mousetrap():
    assert tricks.mousetrap_census(4) == {0: 9, 1: 6, 2: 3, 4: 6}
    assert tricks.mousetrap_census(5) == {0: 44, 1: 31, 2: 19, 3: 11, 5: 15}
    assert [tricks.mousetrap_census(n)[n] for n in range(1, 8)] == [1, 1, 2, 6, 15, 84, 330]
    assert tricks.mousetrap_order(4) == (1, 4, 2, 3)
    for n in range(1, 40):
        assert tricks.mousetrap(tricks.mousetrap_order(n)) == tuple(range(1, n + 1))
    with pytest.raises(rec.InvalidOption, match="lacks 2"):
        tricks.mousetrap([1, 1, 3])


@pytest.mark.parametrize(
    "call",
    [
        lambda: tricks.deal_and_gather(6, 2),
        lambda: tricks.MongeShuffle(4).shuffle(None),
        lambda: tricks.GuessPair([[[1], [1]]]),
    ],
)
def test_what_is_no_pack_or_key_is_refused(call):
    with pytest.raises(rec.InvalidOption):
        call()
