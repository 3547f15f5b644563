"""A board as a graph of moves, its symmetries, and a request for tours on it."""

import sys
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Union, get_args

import attrs
import numpy as np
from numpy.typing import NDArray

from recreations.chess.pieces import (
    PIECES,
    Piece,
    PieceLike,
    Square,
    as_piece,
    square_on,
    squares_on,
)
from recreations.core.checks import choice, flag, whole
from recreations.core.errors import InvalidOption, TooLarge

if TYPE_CHECKING:
    import networkx as nx

Ints: TypeAlias = NDArray[np.int64]
Mover: TypeAlias = Union[PieceLike, "nx.Graph[Square]"]
Motion: TypeAlias = Literal[
    "half-turn", "quarter-turn", "left-right", "top-bottom", "diagonal", "antidiagonal"
]

MOTIONS: tuple[Motion, ...] = get_args(Motion)
KNIGHT = PIECES["knight"]
MAX_SQUARES = 10**9
MAX_GRAPH_MOVES = 4 * 10**6  # The knight on a million squares.


def moved(motion: Motion, row: Any, column: Any, rows: int, cols: int) -> tuple[Any, Any]:
    """Return where a rotation or reflection takes a square, or arrays of them."""
    if motion in ("quarter-turn", "diagonal", "antidiagonal"):
        row, column, rows, cols = column, row, cols, rows
    if motion in ("half-turn", "quarter-turn", "top-bottom", "antidiagonal"):
        row = rows - 1 - row
    if motion in ("half-turn", "left-right", "antidiagonal"):
        column = cols - 1 - column
    return row, column


def domain_of(row: int, column: int) -> int:
    """Return which half of a board of four rows a square is in: a tour finishes one first."""
    return (row + column + (row in (1, 2))) % 2


@attrs.frozen
class Board:
    """A rectangle less its holes, with a piece's moves or a list of them.

    The squares that remain are the *cells*, numbered from 0 row by row.
    """

    rows: int
    cols: int
    holes: frozenset[Square] = frozenset()
    moves: Piece | tuple[tuple[Square, Square], ...] = KNIGHT

    def __str__(self) -> str:
        return f"the {self.rows}x{self.cols} board" + " with these holes" * bool(self.holes)

    @property
    def size(self) -> int:
        return self.rows * self.cols - len(self.holes)

    @property
    def plain(self) -> bool:
        """Whether this is the knight on a whole rectangle."""
        return not self.holes and self.moves == KNIGHT

    @property
    def fits_graph(self) -> bool:
        """Whether the moves are few enough to list."""
        area = self.rows * self.cols
        if area > MAX_GRAPH_MOVES or not isinstance(self.moves, Piece):
            return area <= MAX_GRAPH_MOVES
        return area * len(self.moves.steps(self.rows, self.cols)) <= 2 * MAX_GRAPH_MOVES

    @cached_property
    def numbers(self) -> Ints:
        """Each square's cell, or -1 for a hole."""
        if not self.fits_graph:
            raise TooLarge(f"a search is limited to {MAX_GRAPH_MOVES:,} moves; {self} has more")
        present = np.ones((self.rows, self.cols), bool)
        for hole in self.holes:
            present[hole] = False
        return np.where(present, present.cumsum().reshape(present.shape) - 1, -1)

    @cached_property
    def squares(self) -> Ints:
        """Each cell's square."""
        return np.argwhere(self.numbers >= 0)

    @cached_property
    def edges(self) -> Ints:
        """Each move once, as a lesser and a greater cell, in order."""
        numbers = self.numbers
        parts = [np.empty(0, np.int64)]
        if isinstance(self.moves, Piece):
            for down, right in self.moves.steps(self.rows, self.cols):
                if (down, right) > (0, 0):
                    left, width = max(0, -right), self.cols - abs(right)
                    here = numbers[: self.rows - down, left : left + width]
                    there = numbers[down:, left + right : left + right + width]
                    parts.append((here * self.size + there)[(here >= 0) & (there >= 0)])
        else:
            ends = [(numbers[a], numbers[b]) for a, b in self.moves]
            parts.append(np.array([a * self.size + b for a, b in ends if min(a, b) >= 0], np.int64))
        return np.stack(np.divmod(np.sort(np.concatenate(parts)), self.size), axis=1)

    @cached_property
    def neighbours(self) -> list[list[int]]:
        """The cells one move from each cell, in order."""
        found: list[list[int]] = [[] for _ in range(self.size)]
        for a, b in self.edges.tolist():
            found[a].append(b)
            found[b].append(a)
        return found

    def image(self, motion: Motion) -> Ints | None:
        """Return where `motion` takes each cell, if it leaves the cells and moves as they are."""
        row, column = moved(motion, self.squares[:, 0], self.squares[:, 1], self.rows, self.cols)
        if row.max() >= self.rows or column.max() >= self.cols:
            return None
        image: Ints = self.numbers[row, column]
        if image.min() < 0 or not self.accepts(motion):
            return None
        codes = np.sort(image[self.edges], axis=1) @ (self.size, 1)
        return image if np.array_equal(np.sort(codes), self.edges @ (self.size, 1)) else None

    def accepts(self, motion: Motion) -> bool:
        """Tell whether `motion` takes the rectangle to itself."""
        return self.rows == self.cols or motion in ("half-turn", "left-right", "top-bottom")

    @cached_property
    def group(self) -> list[Ints]:
        """The distinct symmetries as permutations of the cells, the identity first."""
        images = [np.arange(self.size)]
        for motion in MOTIONS:
            if (image := self.image(motion)) is not None:
                images += [image, np.argsort(image)]
        return list({image.tobytes(): image for image in images}.values())

    def transposed(self) -> "Board":
        moves = self.moves
        if isinstance(moves, Piece):
            moves = Piece([step[::-1] for step in moves.leaps], [s[::-1] for s in moves.rides])
        else:
            moves = _each_once((a[::-1], b[::-1]) for a, b in moves)
        return Board(self.cols, self.rows, frozenset(h[::-1] for h in self.holes), moves)


def _each_once(moves: Iterable[tuple[Square, Square]]) -> tuple[tuple[Square, Square], ...]:
    return tuple(sorted({(min(a, b), max(a, b)) for a, b in moves if a != b}))


def checked_board(rows: int, cols: int | None, holes: Iterable[Square], piece: Any) -> Board:
    """Return the board that a caller's arguments describe."""
    rows = whole("rows", rows, 1, limit=MAX_SQUARES)
    cols = rows if cols is None else whole("cols", cols, 1, limit=MAX_SQUARES)
    if rows * cols > MAX_SQUARES:
        raise TooLarge(f"a board is limited to {MAX_SQUARES:,} squares, got {rows}x{cols}")
    missing = frozenset(squares_on("holes", holes, rows, cols))
    if len(missing) == rows * cols:
        raise InvalidOption("holes must leave at least one square")
    networkx = sys.modules.get("networkx")
    if networkx is not None and isinstance(piece, networkx.Graph):
        if piece.is_directed():
            raise InvalidOption("a graph of moves must be undirected")
        nodes = {node: square_on("the graph's node", node, rows, cols) for node in piece}
        moves = _each_once((nodes[a], nodes[b]) for a, b in piece.edges())
        return Board(rows, cols, missing, moves)
    mover = as_piece(piece)
    if not mover.reversible:
        raise InvalidOption("a tour needs a piece that can take back each of its moves")
    return Board(rows, cols, missing, mover)


_TRANSPOSED: dict[Motion | None, Motion] = {"left-right": "top-bottom", "top-bottom": "left-right"}


@attrs.frozen
class Request:
    """The tours that are wanted."""

    board: Board
    start: Square | None = None
    end: Square | None = None
    closed: bool = False
    symmetry: Motion | None = None

    def __str__(self) -> str:
        words = ["closed tour" if self.closed else "tour", f"of {self.board}"]
        words += [f"from {self.start}"] if self.start else []
        words += [f"to {self.end}"] if self.end else []
        words += [f"with {self.symmetry} symmetry"] if self.symmetry else []
        return " ".join(words)

    @property
    def ends(self) -> list[Square]:
        """The squares given as start or end."""
        return [square for square in (self.start, self.end) if square is not None]

    @property
    def group(self) -> list[Ints]:
        """The board's symmetries that leave the given start and end where they are."""
        cells = [self.board.numbers[square] for square in self.ends]
        return [image for image in self.board.group if all(image[c] == c for c in cells)]

    def transposed(self) -> "Request":
        start, end = (square and square[::-1] for square in (self.start, self.end))
        symmetry = _TRANSPOSED.get(self.symmetry, self.symmetry)
        return Request(self.board.transposed(), start, end, self.closed, symmetry)


def checked_request(
    board: Board, start: Square | None, end: Square | None, closed: bool, symmetry: Motion | None
) -> Request:
    """Return the request that a caller's arguments describe."""
    ends = []
    for name, square in (("start", start), ("end", end)):
        if square is not None:
            square = square_on(name, square, board.rows, board.cols)
            if square in board.holes:
                raise InvalidOption(f"{name} {square} is a hole")
        ends.append(square)
    if flag("closed", closed) and end is not None:
        raise InvalidOption("a closed tour has no end; give an end one move from the start instead")
    if symmetry is not None:
        symmetry = choice("symmetry", symmetry, MOTIONS)
    return Request(board, ends[0], ends[1], bool(closed), symmetry)
