"""Writing a command's result."""

import argparse
import json
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import islice
from typing import TypeVar

from recreations.core import InvalidOption
from recreations.core.files import as_path, write_atomically
from recreations.core.scene import Scene

T = TypeVar("T")


def report(
    args: argparse.Namespace,
    text: object,
    data: object,
    picture: Callable[[], Scene | None] | None = None,
) -> None:
    """Print `text`, or `data` under `--json`; then draw the picture if `--svg` asks for it.

    The answer comes first, so that a file that cannot be written does not lose it.
    """
    print(json.dumps(data, default=_plain) if args.json else text)
    if getattr(args, "svg", None) is not None:
        _draw(args, picture() if picture else None)


def report_each(
    args: argparse.Namespace,
    found: Iterable[T],
    line: Callable[[T], object],
    picture: Callable[[T], Scene],
) -> None:
    """Print each result as it comes, since there may be no end of them; `--svg` draws them all."""
    if args.svg is not None:
        from recreations.pictures import MAX_PICTURES, grouped

        found = list(islice(found, MAX_PICTURES + 1))
        if len(found) > MAX_PICTURES:
            raise InvalidOption(f"--svg draws at most {MAX_PICTURES} solutions: add --limit")
    for each in found:
        print(line(each))
    if args.svg is not None:
        scenes = list(map(picture, found))
        _draw(args, grouped(list(found), scenes) if scenes else None)


def _draw(args: argparse.Namespace, scene: Scene | None) -> None:
    if scene is None:
        raise InvalidOption("--svg: there is nothing to draw")
    write_atomically(as_path("--svg", args.svg), scene.svg())


def _plain(value: object) -> object:
    """Return arrays as lists, and fractions and moves as text."""
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    return value.tolist() if hasattr(value, "tolist") else str(value)
