"""Reading the options that set up a position by naming cells."""

from collections.abc import Iterable, Mapping

from recreations.core import InvalidOption
from recreations.core.text import brief, normalize


def read_cells(option: str, names: Iterable[str | int], cells: Mapping[str, int], noun: str) -> int:
    """Return the mask of the named `cells`, one of which is a `noun` in messages."""
    mask = 0
    for name in names:
        text = normalize(name) if isinstance(name, str) else brief(name)
        if text not in cells:
            raise InvalidOption(f"{option}: there is no {noun} {brief(name)}")
        if mask >> cells[text] & 1:
            raise InvalidOption(f"{option}: {noun} {text} is given twice")
        mask |= 1 << cells[text]
    return mask


def read_sides(
    white: Iterable[str | int], black: Iterable[str | int], cells: Mapping[str, int], noun: str
) -> tuple[int, int]:
    """Return the masks of the `white` and `black` options, which may share no cell."""
    men = read_cells("white", white, cells, noun), read_cells("black", black, cells, noun)
    for name, cell in cells.items():
        if (men[0] & men[1]) >> cell & 1:
            raise InvalidOption(f"{noun} {name} holds both a white and a black man")
    return men
