from xml.etree import ElementTree

import attrs
import numpy as np
import pytest

import recreations as rec
from recreations import magic
from recreations.calculator.mazes import random_maze
from recreations.chess import knight, queens


def test_svg_draws_what_a_notebook_shows():
    things = [
        rec.new("nim"),
        rec.new("nim").scene(),
        queens.one(8),
        queens.census(8),
        magic.square(3),
        knight.tour(5, 5),
        random_maze(3, seed=1),
        random_maze(3, seed=1).solve(),
        rec.generate("queens"),
    ]
    for thing in things:
        assert len(ElementTree.fromstring(rec.svg(thing)))
        assert rec.svg(thing) == thing._repr_svg_()


@pytest.mark.parametrize("plain", [(0, 1), [1, 3, 0, 2], np.arange(3), [[1, 2], [3, 4]]])
def test_plain_placements_and_squares_are_drawn(plain):
    assert len(ElementTree.fromstring(rec.svg(plain)))


@pytest.mark.parametrize("thing", [3, "text", None, rec.State, np.int64(3)])
def test_other_things_have_no_picture(thing):
    with pytest.raises(rec.InvalidOption, match="no picture"):
        rec.svg(thing)


@pytest.mark.parametrize("thing", [["a"], [None], [[1, 2], 3], np.zeros((2, 2, 3))])
def test_a_malformed_placement_or_square_is_refused(thing):
    with pytest.raises(rec.InvalidOption):
        rec.svg(thing)


def test_too_large_says_so():
    with pytest.raises(rec.TooLarge):
        rec.svg(queens.one(5000))


def shapes(picture, time=None):
    """List what a viewer paints, as a still or at a fraction of the loop."""

    def painted(element):
        display = element.get("display")
        if time is not None and (change := element.find("{*}animate")) is not None:
            steps = zip(
                *(change.get(name).split(";") for name in ("keyTimes", "values")), strict=True
            )
            display = [value for start, value in steps if float(start) <= time][-1]
        tag = element.tag.partition("}")[2]
        if tag not in ("svg", "g", "animate"):
            yield tag, element.attrib, element.text
        for child in element if display != "none" else ():
            yield from painted(child)

    return list(painted(ElementTree.fromstring(picture)))[1:]  # The first is the paper.


def texts(picture, time=None):
    return [text for tag, _, text in shapes(picture, time) if tag == "text"]


@pytest.mark.parametrize("board", [knight.tour(5, 5), magic.scene(magic.square(4), path=True)])
def test_a_disc_hides_the_route_behind_each_number(board):
    painted = shapes(rec.svg(board))
    line = [tag for tag, _, _ in painted].index("polyline")
    numbers = [place for place, (_, _, text) in enumerate(painted) if (text or "").isdigit()]
    assert len(numbers) in (16, 25)
    for place in numbers:
        (tag, disc, _), (_, label, text) = painted[place - 1 : place + 1]
        assert (tag, disc["cx"], place > line) == ("circle", label["x"], True)
        assert disc["fill"] != "none"
        assert float(disc["r"]) > 0.31 * len(text) * float(label["font-size"])


@pytest.mark.parametrize("form", [iter, list, tuple, np.array, lambda x: [*map(list, x)]])
def test_the_twelve_solutions_are_grouped_by_class(form):
    written = texts(rec.svg(form(list(queens.solutions(8, fundamental=True)))))
    split = written.index("central: 1 solution")
    assert written[0] == "ordinary: 11 solutions"
    assert (written[:split].count("♛"), written[split:].count("♛")) == (88, 8)


def test_as_many_placements_as_columns_are_no_square():
    assert rec.svg(queens.array(8, limit=8)).count("♛") == 64
    assert "♜" not in rec.svg([[0, 1], [1, 0]])


@pytest.mark.parametrize(
    "things", [[magic.square(3)] * 3, [rec.new("nim"), knight.tour(5, 5)], {*queens.solutions(6)}]
)
def test_a_gallery_holds_each_picture(things):
    painted = shapes(rec.svg(things))
    assert all(shape in painted for thing in things for shape in shapes(rec.svg(thing)))


@pytest.mark.parametrize("slug", ["hanoi", "chess", "reversi", "hopscotch", "dominoes"])
def test_each_frame_is_the_picture_of_its_position(slug):
    record = rec.Record.start(slug)
    while len(record.moves) < 8 and (moves := record.state.legal_moves()):
        record = record.play(moves[len(record.moves) % len(moves)])
    film = rec.animate(record).svg()
    for number, state in enumerate(record.states()):
        still = shapes(attrs.evolve(state.scene(), caption="").svg())
        frame = shapes(film, (number + 0.5) / (len(record.moves) + 3))
        assert frame[: len(still)] == still
        assert frame[len(still)][2].startswith(f"move {number} of" if number else "the start")
        assert {tag for tag, _, _ in frame[len(still) :]} == {"text"}
    assert shapes(film) == frame


def test_a_tour_grows_a_step_at_a_time():
    tour = knight.tour(5, 5)
    film = rec.animate(tour).svg()
    assert sorted(texts(film, 2.5 / 27)) == ["1", "2", "3"]
    assert shapes(film) == shapes(rec.svg(tour))


def test_a_solved_line_is_played_to_its_end():
    state = rec.new("hanoi", disks=3)
    assert rec.animate(state).svg() == rec.animate(state, rec.solve(state)).svg()
    assert "move 7 of 7: 0-2" in texts(rec.animate(state).svg())


def test_a_seat_is_not_shown_secret_moves():
    state = rec.new("false-coin")
    films = {rec.animate(state, [move], player=0).svg() for move in state.legal_moves()[:3]}
    assert len(films) == 1


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: rec.svg(queens.solutions(3)), rec.InvalidOption, "nothing to draw"),
        (lambda: rec.svg(queens.solutions(10)), rec.TooLarge, "500 pictures"),
        (lambda: rec.svg([]), rec.InvalidOption, "nothing to draw"),
        (lambda: rec.gallery(3), rec.InvalidOption, "a list of"),
        (lambda: rec.animate(queens.one(8)), rec.InvalidOption, "nothing to animate"),
        (lambda: rec.animate(rec.solve(rec.new("nim"))), rec.InvalidOption, "its position"),
        (lambda: rec.animate(rec.new("nim"), ["9-9"]), rec.IllegalMove, "9-9"),
        (lambda: rec.animate(rec.new("nim"), seconds=0), rec.InvalidOption, "seconds"),
        (lambda: rec.animate(rec.new("hanoi", disks=40)), rec.TooLarge, "1,000 moves"),
        (lambda: rec.animate(knight.tour(24, 24)), rec.TooLarge, "300,000 shapes"),
    ],
)
def test_galleries_and_animations_refuse_clearly(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
