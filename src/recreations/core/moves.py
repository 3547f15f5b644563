"""Finding a move, or its text, among the legal ones."""

import operator
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby, islice
from random import Random
from typing import Any, TypeVar, cast, overload

from recreations.core.checks import is_flag
from recreations.core.errors import IllegalMove, InvalidOption
from recreations.core.text import brief, normalize, tidy

M = TypeVar("M")

_LISTED = 12  # A message or repr lists this many moves at most.
_ALTERNATIVES = 4
_ALL_SPECIMENS, _SPECIMENS = 2000, 60


class MoveSet(Sequence[M]):
    """A sequence of moves too long to build. Subclasses give `__len__`, `at` and `find`.

    It equals any other sequence of the same moves. Override `read` to parse text without a
    scan, and `describe` to say in words what the set holds.

    >>> import math
    >>> class Squares(MoveSet[int]):
    ...     def __len__(self): return 10**9
    ...     def at(self, place): return place**2
    ...     def find(self, move):
    ...         root = math.isqrt(move) if isinstance(move, int) and 0 <= move < 10**18 else 0
    ...         return root if root**2 == move else None
    >>> Squares()[12], 144 in Squares(), 145 in Squares()
    (144, True, False)
    """

    __slots__ = ()

    @abstractmethod
    def at(self, place: int) -> M:
        """Return the move at `place`, which is known to be in range."""

    @abstractmethod
    def find(self, move: object) -> int | None:
        """Return the place of `move`, or None if it is not in the set."""

    def read(self, text: str) -> M | None:
        """Return the member that `text` (already normalized) names, or None."""
        return next((move for move in self if normalize(str(move)) == text), None)

    def describe(self) -> str:
        """Say what the set holds, in a phrase."""
        return _listing(self)

    def explain(self, move: object) -> str:
        """Say why `move`, which is not a member, is refused."""
        return _legal(self)

    def specimens(self) -> list[M]:
        """Return a few moves that show every way in which the set's moves are written."""
        return _spread(self)

    @overload
    def __getitem__(self, place: int) -> M: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[M, ...]: ...
    def __getitem__(self, place: int | slice) -> M | tuple[M, ...]:
        places = range(len(self))
        if isinstance(place, slice):
            return tuple(map(self.at, places[place]))
        return self.at(places[place])

    def __contains__(self, move: object) -> bool:
        return self.find(move) is not None

    def index(self, move: Any, start: int = 0, stop: int | None = None) -> int:
        place = self.find(move)
        if place is None or place not in range(len(self))[start:stop]:
            raise ValueError(f"{brief(move)} is not in the set")
        return place

    def _recipe(self) -> object:
        """Return what decides the moves, so that equal sets of billions need no walk."""
        return id(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence) or isinstance(other, str):
            return NotImplemented
        with suppress(ValueError):  # Arrays raise that when they are compared.
            if type(other) is type(self) and self._recipe() == other._recipe():
                return True
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __repr__(self) -> str:
        return f"<{len(self):,} moves: {self.describe()}>"


def describe(moves: Sequence[object]) -> str:
    """Say what a sequence of moves holds, in a phrase of bounded length.

    >>> describe(range(1, 10**9)), describe(("hit", "stand"))
    ('1 to 999999999', 'hit, stand')
    """
    if isinstance(moves, MoveSet):
        return moves.describe()
    if isinstance(moves, range) and moves.step == 1 and len(moves) > 2:
        return f"{moves[0]} to {moves[-1]}"
    return _listing(moves)


def explain(moves: Sequence[object], move: object) -> str:
    """Say why `move` is not one of `moves`."""
    if isinstance(moves, MoveSet):
        return moves.explain(move)
    start = normalize(move) if isinstance(move, str) else ""
    # A list that is cut short would hide the move that was left unfinished, such as g7g8q.
    cut = start and _LISTED < len(moves) <= _ALL_SPECIMENS and type(moves[0]) is not int
    if cut and (longer := [each for each in moves if normalize(str(each)).startswith(start)]):
        return f"the legal moves that begin so: {_listing(longer)}"
    return _legal(moves)


def _legal(moves: Sequence[object]) -> str:
    if len(moves) == 1:
        return f"the only legal move is {moves[0]}"
    return f"the legal moves are {describe(moves)}"


def joined(moves: Iterable[object]) -> str:
    """List moves, parted by a mark that none of them holds.

    >>> joined(["a1", "b2"]), joined(["1,1", "1,2"])
    ('a1, b2', '1,1; 1,2')
    """
    texts = [str(move) or "nothing" for move in moves]
    mark = next((m for m in ",;" if not any(m in text or ";" in text for text in texts)), " |")
    return f"{mark} ".join(texts)


def _listing(moves: Sequence[Any]) -> str:
    runs = [[move] for move in islice(moves, _LISTED)]
    if _LISTED < len(moves) <= _ALL_SPECIMENS and all(type(move) is int for move in moves):
        steps = groupby(enumerate(moves), lambda pair: pair[1] - pair[0])
        runs = [[move for _, move in run] for _, run in islice(steps, _LISTED)]
    texts = [f"{run[0]} to {run[-1]}" if len(run) > 2 else joined(run) for run in runs]
    shown = ", ".join(texts) if any(run[1:] for run in runs) else joined(texts)
    rest = len(moves) - sum(map(len, runs))
    return f"{shown} and {rest:,} more" if rest else shown


def locate(moves: Sequence[M], move: object) -> int | None:
    """Return the place of `move` in `moves`, or None. True and 1.0 do not pass for 1."""
    if type(move) is not int and type(move) is not str and not hasattr(move, "__attrs_attrs__"):
        if is_flag(move) or isinstance(move, float):
            return next((i for i, m in enumerate(islice(moves, _LISTED)) if m is move), None)
        if hasattr(move, "__index__"):
            move = operator.index(move)
    if isinstance(moves, range):
        if type(move) is not int:
            return None  # A range would compare it with every member.
    elif type(moves) is not tuple and type(moves) is not list:
        if isinstance(moves, MoveSet):
            return moves.find(move)
        if isinstance(moves, str):
            return locate(tuple(moves), move)  # Text would find "" and "ab" in "abc".
        if not hasattr(moves, "index"):
            raise InvalidOption(f"moves must come as a tuple, list or range, got {brief(moves)}")
    try:
        return moves.index(move)
    except ValueError:
        return None


def read_int(text: str) -> int | None:
    """Return the whole number that `text` spells in ASCII digits, or None."""
    try:
        return int(text) if text.isascii() and "_" not in text else None
    except ValueError:
        return None


def read(moves: Sequence[M], text: str) -> M | None:
    """Return the member of `moves` that `text` names, or None.

    Case and spaces decide only between moves that differ in nothing else.
    """
    wanted = normalize(text)
    if isinstance(moves, MoveSet):
        return moves.read(wanted)
    if isinstance(moves, range):
        number = read_int(wanted)
        return cast(M, number) if number is not None and number in moves else None
    matches = [move for move in moves if normalize(str(move)) == wanted]
    if len(matches) > 1:
        for form in (str.split, tidy, lambda each: each.casefold().split()):
            if len(exact := [move for move in matches if form(str(move)) == form(text)]) == 1:
                return exact[0]
        if len(set(map(str, matches))) > 1:
            raise ambiguity(text, matches)
    return matches[0] if matches else None


def ambiguity(text: str, moves: Sequence[object]) -> IllegalMove:
    """Return the error for a text that could mean any of these moves."""
    options = " or ".join(map(str, moves)) if len(moves) <= _ALTERNATIVES else describe(moves)
    return IllegalMove(f"{brief(text)} is ambiguous: it could be {options}")


def specimens(moves: Sequence[M]) -> list[M]:
    """Return the moves; or if they are many, enough of them to show how they are written."""
    if len(moves) <= _ALL_SPECIMENS:
        return list(moves)
    if isinstance(moves, MoveSet):
        return moves.specimens()
    return _spread(moves)


def _spread(moves: Sequence[M]) -> list[M]:
    places = Random(0).sample(range(len(moves)), min(len(moves), _SPECIMENS))
    return [moves[place] for place in sorted({0, len(moves) - 1, *places})]
