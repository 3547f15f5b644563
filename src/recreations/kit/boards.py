"""Rectangular boards: cell names, neighbours, lines and symmetries."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from string import ascii_lowercase
from typing import TypeAlias

import attrs

from recreations.core.checks import whole

Step: TypeAlias = tuple[int, int]

ORTHOGONAL: tuple[Step, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL: tuple[Step, ...] = ((1, 1), (1, -1), (-1, -1), (-1, 1))


def file_name(column: int) -> str:
    """Return a column's letters: a to z, then aa, ab and so on."""
    earlier, last = divmod(column, len(ascii_lowercase))
    return (file_name(earlier - 1) if earlier else "") + ascii_lowercase[last]


@attrs.frozen
class Rectangle:
    """A board whose cells are numbered by rows from 0 at the top left, and named from `a1`.

    `a1` is the bottom left cell, or the top left one with `top_down`.

    >>> board = Rectangle(3, 3)
    >>> board.names[0], board.cells["b1"], len(board.lines(3)), len(board.symmetries)
    ('a3', 7, 8, 8)
    """

    rows: int
    cols: int
    top_down: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        whole("rows", self.rows)
        whole("cols", self.cols)

    def __len__(self) -> int:
        return self.rows * self.cols

    @cached_property
    def row_names(self) -> tuple[str, ...]:
        """The rank numbers, top row first."""
        names = tuple(str(row + 1) for row in range(self.rows))
        return names if self.top_down else names[::-1]

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        """The file letters, left to right."""
        return tuple(map(file_name, range(self.cols)))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Each cell's name."""
        return tuple(file + rank for rank in self.row_names for file in self.column_names)

    @cached_property
    def cells(self) -> dict[str, int]:
        """Each name's cell."""
        return {name: cell for cell, name in enumerate(self.names)}

    def ray(self, cell: int, step: Step) -> Iterator[int]:
        """Yield the cells reached by repeating a (rows down, columns right) step."""
        row, column = divmod(cell, self.cols)
        while 0 <= (row := row + step[0]) < self.rows:
            if not 0 <= (column := column + step[1]) < self.cols:
                return
            yield row * self.cols + column

    def neighbours(self, cell: int, steps: Iterable[Step] = ORTHOGONAL) -> tuple[int, ...]:
        """Return the cells one step away, ascending."""
        reached = (next(self.ray(cell, step), None) for step in steps)
        return tuple(sorted(other for other in reached if other is not None))

    def lines(self, length: int, *, diagonals: bool = True) -> tuple[tuple[int, ...], ...]:
        """Return every straight run of `length` cells, each once."""
        length = whole("length", length, 1)
        steps = ORTHOGONAL[:2] + (DIAGONAL[:2] if diagonals else ())
        runs = (
            (cell, *self.ray(cell, step))[:length] for step in steps for cell in range(len(self))
        )
        return tuple(dict.fromkeys(run for run in runs if len(run) == length))

    @cached_property
    def symmetries(self) -> tuple[tuple[int, ...], ...]:
        """Where each rotation and reflection sends each cell, the identity first."""
        last_row, last_column = self.rows - 1, self.cols - 1
        cells = [divmod(cell, self.cols) for cell in range(len(self))]
        images = [
            [(last_row - r if flip else r, last_column - c if mirror else c) for r, c in cells]
            for flip in (False, True)
            for mirror in (False, True)
        ]
        if self.rows == self.cols:
            images += [[(c, r) for r, c in image] for image in images]
        return tuple(dict.fromkeys(tuple(r * self.cols + c for r, c in image) for image in images))
