"""The picture of anything that has one."""

from typing import Any

from recreations.core import InvalidOption
from recreations.core.text import brief
from recreations.kit.scene import Scene


def svg(thing: object) -> str:
    """Return as an SVG file what a notebook shows for a state, a tour, a census and the like.

    A plain sequence of columns is drawn as a placement, and a square array as a magic square.

    Raises:
        InvalidOption: If the thing has no picture.
        TooLarge: If it is too large to draw.

    >>> svg((1, 3, 0, 2)).count("♛")
    4
    """
    picture = _picture(thing)
    if picture is None:
        raise InvalidOption(f"there is no picture of {brief(thing)}")
    return picture.svg()


def _picture(thing: Any) -> Scene | None:
    if isinstance(thing, Scene):
        return thing
    if isinstance(thing, type):
        return None
    if callable(getattr(thing, "scene", None)):
        picture: Scene | None = thing.scene()
        return picture
    if not (isinstance(thing, list | tuple) or getattr(thing, "shape", None)):
        return None
    if len(thing) and hasattr(thing[0], "__len__"):
        from recreations import magic

        return magic.scene(thing)
    from recreations.chess import queens, rooks

    return (queens.scene if queens.is_solution(thing) else rooks.scene)(thing)
