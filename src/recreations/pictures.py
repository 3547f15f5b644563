"""The picture of anything that has one, of many things, and of a game as it goes."""

from collections.abc import Iterable, Iterator, Sequence, Set, Sized
from itertools import islice
from typing import Any, TypeVar

import attrs

from recreations.core import InvalidOption, Solution, State, TooLarge
from recreations.core.checks import duration, whole
from recreations.core.text import brief, several
from recreations.kit.scene import Cell, Grid, Scene
from recreations.kit.scene.animation import Animation
from recreations.kit.scene.gallery import Gallery
from recreations.records import Record

T = TypeVar("T")

MAX_PICTURES = 500
MAX_MOVES = 1000


def svg(thing: object) -> str:
    """Return as an SVG file what a notebook shows for a state, a tour, a census and the like.

    A plain sequence of columns is drawn as a placement, and a square array as a magic square.
    A list, a set or an iterator of things is drawn as a `gallery`.

    Raises:
        InvalidOption: If the thing has no picture.
        TooLarge: If it is too large to draw.

    >>> svg((1, 3, 0, 2)).count("♛"), svg([(1, 3, 0, 2), (2, 0, 3, 1)]).count("♛")
    (4, 8)
    """
    return (gallery(thing) if isinstance(thing, Iterable) and _is_many(thing) else _of(thing)).svg()


def gallery(things: Iterable[object], *, cols: int = 4) -> Scene:
    """Return up to 500 things as one picture, numbered, in rows of `cols`.

    Placements of queens or rooks are grouped by their symmetry class.

    Raises:
        InvalidOption: If there is nothing, or a thing has no picture.
        TooLarge: If there are too many.

    >>> from recreations.chess import queens
    >>> print(gallery(queens.solutions(4, fundamental=True)))
    quarter: 1 solution
    . Q . .
    . . . Q
    Q . . .
    . . Q .
    """
    cols = whole("cols", cols, 1)
    chosen = _at_most(MAX_PICTURES, things, "pictures")
    if not chosen:
        raise InvalidOption("there is nothing to draw")
    return grouped(chosen, list(map(_of, chosen)), cols)


def grouped(things: Sequence[Any], scenes: Sequence[Scene], cols: int = 4) -> Scene:
    """Return a gallery of these things' pictures, by symmetry class if all are placements."""
    if not all(map(_is_placement, things)):
        return Gallery({"": scenes}, cols)
    from recreations.chess import Symmetry, symmetry_class

    classes: dict[Symmetry, list[Scene]] = {kind: [] for kind in Symmetry}
    for thing, scene in zip(things, scenes, strict=True):
        classes[symmetry_class(thing)].append(scene)
    groups = {
        f"{kind.name.lower()}: {several(len(members), 'solution')}": members
        for kind, members in classes.items()
        if members
    }
    return Gallery(groups, cols)


def animate(
    thing: object,
    moves: Solution[Any] | Iterable[object] | None = None,
    *,
    seconds: float = 0.8,
    player: int | None = None,
) -> Scene:
    """Return a picture that moves, in a notebook or as an SVG file in a browser.

    Args:
        thing: A `Record`; a knight's tour; a state; or a list of things to show in turn.
        moves: With a state: up to 1,000 moves or their texts, or a `Solution`, for its `line`.
            By default the state is solved.
        seconds: How long each step shows.
        player: In a game, show only what this seat may see.

    Raises:
        InvalidOption: If the thing has no picture.
        IllegalMove: If one of the moves cannot be played.
        TooLarge: If there are too many steps, or too much to draw in them.
        BudgetExceeded: If the state is too hard to solve.

    >>> import recreations as rec
    >>> "move 7 of 7" in animate(rec.new("hanoi", disks=3)).svg()
    True
    """
    seconds = duration("seconds", seconds)
    if not 0.01 <= seconds <= 60:
        raise InvalidOption(f"seconds must be from 0.01 to 60, got {seconds:g}")
    if moves is not None and not isinstance(thing, State):
        raise InvalidOption(f"moves need a state to start from, got {brief(thing)}")
    if isinstance(thing, Solution):
        raise InvalidOption("a solution needs its position: call animate(state, solution)")
    if isinstance(thing, Record):
        return Animation(_played(thing.rules.start(), thing.moves, player), seconds)
    if isinstance(thing, State):
        return Animation(_played(thing, moves, player), seconds)
    if player is not None:
        raise InvalidOption(f"player needs a state or a record, got {brief(thing)}")
    if isinstance(thing, Iterable) and _is_many(thing):
        if frames := list(map(_of, _at_most(MAX_MOVES, thing, "frames"))):
            return Animation(frames, seconds)
    elif isinstance(board := _of(thing), Grid) and len(board.route):
        return Animation(_walked(board), seconds)
    raise InvalidOption(f"there is nothing to animate in {brief(thing)}")


def _played(
    state: State[Any], moves: Solution[Any] | Iterable[object] | None, player: int | None
) -> list[Scene]:
    if player is not None:
        player = whole("player", player, 0, state.players - 1)
    frames, texts = [_seen(state, player)], [""]
    if moves is None:
        from recreations.solvers.dispatch import solve

        moves = solve(state)
    line = _at_most(MAX_MOVES, moves.line() if isinstance(moves, Solution) else moves, "moves")
    secret = player is not None and state.traits.hidden
    for number, given in enumerate(line, 1):
        move = state.parse_move(given) if isinstance(given, str) else given
        state = state.apply(move)
        frames.append(_seen(state, player))
        texts.append(f"move {number} of {len(line)}" + f": {move}" * (not secret))
    return [
        attrs.evolve(frame, caption=f"{text or 'the start'}\n{frame.caption}")
        for frame, text in zip(frames, texts, strict=True)
    ]


def _seen(state: State[Any], player: int | None) -> Scene:
    if (scene := state.scene(player)) is None:
        raise InvalidOption(f"there is no picture of {type(state).__name__}: it needs a scene")
    return scene


def _walked(board: Grid) -> list[Scene]:
    """Return the steps of a board's route. A square is blank until it is reached."""
    route = _at_most(MAX_MOVES, board.route, "steps")
    cells = [list(row) for row in board.cells]
    for row, column in route:
        cells[row][column] = Cell()
    frames: list[Scene] = []
    for count, (row, column) in enumerate(route, 1):
        item = board.cells[row][column]
        cell = item if isinstance(item, Cell) else Cell(str(item))
        cells[row][column] = attrs.evolve(cell, marked=count < len(route))
        frames.append(attrs.evolve(board, cells=[*map(tuple, cells)], route=route[:count]))
        cells[row][column] = cell
    return frames


def _at_most(limit: int, items: Iterable[T], what: str) -> list[T]:
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise InvalidOption(f"expected a list of {what}, got {brief(items)}")
    taken = list(islice(items, limit + 1))
    if len(taken) > limit:
        raise TooLarge(f"a drawing is limited to {limit:,} {what}")
    return taken


def _has_scene(thing: object) -> bool:
    drawable = callable(getattr(thing, "scene", None)) and not isinstance(thing, type)
    return drawable or isinstance(thing, Scene | Record)


def _is_row(thing: object) -> bool:
    return isinstance(thing, list | tuple) or bool(getattr(thing, "shape", None))


def _is_placement(thing: Any) -> bool:
    """Tell whether a thing lists each column once."""
    flat = _is_row(thing) and all(hasattr(x, "__index__") and not _is_row(x) for x in thing)
    return flat and sorted(thing) == list(range(len(thing)))


def _is_many(thing: Any) -> bool:
    """Tell a list of things from the rows of one square, or the columns of one placement."""
    if _has_scene(thing) or not _is_row(thing) or not len(thing):
        return isinstance(thing, Iterator | Set) or (type(thing) is list and not thing)
    first = thing[0]
    if _has_scene(first) or (_is_row(first) and len(first) and isinstance(first[0], Sized)):
        return True
    if not all(map(_is_placement, thing)):
        return False
    # As many placements as columns are one square only if they make a Latin square.
    square = all(len(row) == len(thing) for row in thing)
    return not (square and all(map(_is_placement, zip(*thing, strict=True))))


def _of(thing: Any) -> Scene:
    picture: Scene | None = None
    if isinstance(thing, Scene):
        picture = thing
    elif _has_scene(thing):
        picture = (thing.state if isinstance(thing, Record) else thing).scene()
    elif _is_row(thing) and len(thing) and isinstance(thing[0], Sized):
        from recreations import magic

        picture = magic.scene(thing)
    elif _is_row(thing):
        from recreations.chess import queens, rooks

        picture = (queens.scene if queens.is_solution(thing) else rooks.scene)(thing)
    if picture is None:
        raise InvalidOption(f"there is no picture of {brief(thing)}")
    return picture
