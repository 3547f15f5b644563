"""Moves as people type them."""

import enum
import re
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import attrs
import pytest

import recreations as rec
from recreations.core.moves import describe
from recreations.registry import slugs

MARK = re.compile(r"(?<=\w)[-,:/@=_+*](?=\w)")


def some_moves(slug, plies=14):
    """Yield positions of one random game, each with the move made."""
    rng, state = Random(slug), rec.new(slug)
    for _ in range(plies):
        if moves := state.legal_moves():
            move = state.sample(rng) if state.player is rec.CHANCE else rng.choice(moves)
            yield state, move
            state = state.apply(move)


def reading(read, text):
    with suppress(rec.IllegalMove):
        return read(text)


@pytest.mark.parametrize("slug", slugs())
def test_any_case_spacing_and_separator_gives_the_move_or_says_why_not(slug):
    for state, move in list(some_moves(slug))[::3]:
        text = str(move)
        for typed in (f"{text}!?", f" {text} (?)", MARK.sub(r"  \g<0> ", text), f"({text})"):
            assert state.parse_move(typed) == move
        for typed in (text.swapcase(), *(MARK.sub(m, text) for m in (" ", " to ", "->", "; "))):
            try:
                found = state.parse_move(typed)
            except rec.IllegalMove as error:
                found = error
            if isinstance(found, rec.IllegalMove):
                assert "is ambiguous: it could be" in str(found)
                assert text in str(found).partition("could be")[2] or "more" in str(found)
            else:
                assert found == move or str(found) == typed


@pytest.mark.parametrize("slug", slugs())
def test_a_move_of_another_position_is_never_taken_for_a_legal_one(slug):
    played = list(some_moves(slug))
    for state, _ in played[::3]:
        strict = getattr(state, "table", state) if state.traits.hidden else state
        for _, other in played[1::2]:
            assert reading(state.parse_move, str(other)) == reading(strict.read_move, str(other))


@pytest.mark.parametrize(
    ("slug", "before", "typed", "meant"),
    [
        *[("peg-solitaire", [], typed, "33-13") for typed in ("33 13", "33,13", "33/13", "3313")],
        ("draughts", [], "C3D4", "c3-d4"),
        ("draughts", ["c3-d4", "f6-e5"], "d4 f6", "d4xf6"),
        ("chess", [], "e2 to e4", "e2e4"),
        ("chess", [], "e2,e4", "e2e4"),
        ("craps", [], "1 1", "2"),
        ("craps", [], "4+3", "7"),
        ("1001", [], "6 1", "1,6"),
        ("four-out", [], "x25", "*25"),
        ("654321", [], "12 x 34", "12*34"),
        ("calculator-poker", [], "27,611", "27611"),
        ("wolf-goat-cabbage", [], "goat and man", "man,goat"),
        ("false-coin", ["A+"], "A,B / C,D", "AB/CD"),
        ("false-coin", ["A+"], "ba cd", "AB/CD"),
        ("jinx", [], "1 2 3 / 1 4", "1,2,3/1,4"),
        ("triangle-puzzle", [], "0 0 1", "0,0=1"),
        ("ruma", [], "2!", "2"),
        *[
            ("nim", [], typed, "1-2")
            for typed in ("1-2,", "\ufeff1-2", "\uff11\uff0d\uff12", "1--2")
        ],
        *[("secret-enterprise", [], f"+{n}", "+1500") for n in ("1 500", "1500")],
        *[("secret-enterprise", [], f"*{n}", "*0.125") for n in ("0,125", "0.125")],
        ("secret-enterprise", [], "+1,5", "+1.5"),
        ("secret-enterprise", [], "+1,500.5", "+1500.5"),
    ],
)
def test_spellings(slug, before, typed, meant):
    assert str(rec.new(slug).play(*before).parse_move(typed)) == meant


@pytest.mark.parametrize(
    ("slug", "typed", "why"),
    [
        ("654321", "12 34", "ambiguous: it could be "),
        ("654321", "12.34", "cannot play"),
        ("craps", "13", "cannot play"),
        ("1001", "11", "cannot play"),
        ("four-out", "25", "cannot play"),
        ("draughts", "c3xd4", "cannot play"),
        ("nim", "1 9", "for heap 1, count must be 1 to 3"),
        ("nim", "1+2", "cannot play"),
        ("nim", "-1 2", "cannot play"),
    ],
)
def test_what_is_not_guessed(slug, typed, why):
    with pytest.raises(rec.IllegalMove, match=why):
        rec.new(slug).parse_move(typed)


def a_choice(slug, start=""):
    """Return a position in which a player's first legal move begins so."""
    return next(
        state
        for state, _ in some_moves(slug, 60)
        if state.player is not rec.CHANCE and str(state.legal_moves()[0]).startswith(start)
    )


@pytest.mark.parametrize(
    ("slug", "start", "typed", "why"),
    [
        ("secret-enterprise", "", "+1,500", r"ambiguous: it could be \+1.5 or \+1500"),
        *[("secret-enterprise", "", t, "cannot play") for t in ("*1/2", "*1-2", "*2 to 3", "--8")],
        *[("cold-war", "arms", f"arms 1{mark}4", "cannot play") for mark in ".,-:"],
        ("the-dating-game", "take", "give 1.5", "cannot play"),
        ("roulette", "red", "3/2", "cannot play"),
    ],
)
def test_a_number_is_never_taken_for_another(slug, start, typed, why):
    with pytest.raises(rec.IllegalMove, match=why):
        a_choice(slug, start).parse_move(typed)


def test_an_unfinished_move_is_shown_its_endings():
    state = rec.new("chess", fen="4k3/6P1/8/8/8/8/8/R3K2R w - - 0 1")
    with pytest.raises(rec.IllegalMove, match=r"begin so: (g7g8[qrbn](, |$)){4}"):
        state.parse_move("g7g8")


def test_a_huge_set_is_not_searched():
    assert str(rec.new("nim", heaps=(5, 10**15)).parse_move("2 123456789")) == "2-123456789"


@attrs.frozen
class Menu(rec.State):
    moves: tuple
    player = 0

    def legal_moves(self):
        return self.moves

    def apply(self, move):
        return self

    def outcome(self):
        return None


class Way(enum.Enum):
    UP = 1
    DOWN = 2


@dataclass(frozen=True)
class Step:
    row: int
    way: Way


@pytest.mark.parametrize(
    ("moves", "typed", "place"),
    [
        (((1, 2), (1, -2)), "1 2", 0),
        (((1, 2), (1, -2)), "1,-2", 1),
        (((1, -2),), "1 2", None),
        ((((0, 0), (0, 1)), ((0, 0), (1, 0))), "0,0 1,0", 1),
        ((("a", 1), ("b", 1)), "B1", 1),
        (tuple(Way), "down", 1),
        ((Step(1, Way.UP), Step(1, Way.DOWN)), "1 down", 1),
        ((12, "1,2"), "1 2", 1),
        (("1 12", "11 2"), "11  2", 1),
        (("1-12", "11-2"), "112", None),
        (("a-b", "A-b"), "A b", 1),
        (("p/q", "p"), "p,q", None),
        (("p,q", "p"), "p/q", None),
        (("5-3", "5+3"), "5/3", None),
        (("4!", "5"), "5!", None),
        (("x1", "y1"), "X 1", 0),
        (("x-1", "y-1"), "x 1", 0),
        (("a1-x2", "a1-y2"), "a1 x2", 0),
    ],
)
def test_users_moves(moves, typed, place):
    assert reading(Menu(moves).parse_move, typed) == (None if place is None else moves[place])


@pytest.mark.parametrize(
    ("moves", "text"),
    [
        (["1,1", "1,2"], "1,1; 1,2"),
        (["a;b", "c"], "a;b | c"),
        ([*range(3, 19), 20, 21, 30], "3 to 18, 20, 21, 30"),
        (rec.new("jinx").legal_moves(), "1,2/1,2; 1,2/1,3; "),
        (rec.new("654321").legal_moves(), "written like 10+10 (left: 10 to 99; operation: +,"),
    ],
)
def test_lists_of_moves_are_readable(moves, text):
    assert describe(moves).startswith(text)


def test_a_closing_comma_is_dropped_only_where_no_move_goes_on():
    class Pins(rec.State):
        player = 0

        def legal_moves(self):
            return ["1", "2", "1,2"]

        def apply(self, move):
            return self

        def outcome(self):
            return None

    assert Pins().parse_move("1,2,") == "1,2"
    with pytest.raises(rec.IllegalMove):
        Pins().parse_move("1,")
