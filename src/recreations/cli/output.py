"""Writing a command's result."""

import argparse
import json
from collections.abc import Callable
from fractions import Fraction

from recreations.core import InvalidOption
from recreations.core.files import as_path, write_atomically
from recreations.kit.scene import Scene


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
        scene = picture() if picture else None
        if scene is None:
            raise InvalidOption("--svg: there is nothing to draw")
        write_atomically(as_path("--svg", args.svg), scene.svg())


def _plain(value: object) -> object:
    """Return arrays as lists, and fractions and moves as text."""
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    return value.tolist() if hasattr(value, "tolist") else str(value)
