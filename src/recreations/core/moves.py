"""Finding a move, or its text, among the legal ones."""

import operator
from abc import abstractmethod
from collections.abc import Sequence
from itertools import islice
from typing import Any, TypeVar, cast, overload

from recreations.core.checks import is_flag
from recreations.core.errors import IllegalMove, InvalidOption
from recreations.core.text import brief, normalize, tidy

M = TypeVar("M")

_LISTED = 12  # A message or repr lists this many moves at most.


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
        return f"the legal moves are {self.describe()}"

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

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence) or isinstance(other, str):
            return NotImplemented
        return self is other or (len(self) == len(other) and all(map(operator.eq, self, other)))

    def __repr__(self) -> str:
        return f"<{len(self):,} moves: {self.describe()}>"


def describe(moves: Sequence[Any]) -> str:
    """Say what a sequence of moves holds, in a phrase of bounded length.

    >>> describe(range(1, 10**9)), describe(("hit", "stand"))
    ('1 to 999999999', 'hit, stand')
    """
    if isinstance(moves, MoveSet):
        return moves.describe()
    if isinstance(moves, range) and moves.step == 1 and len(moves) > 2:
        return f"{moves[0]} to {moves[-1]}"
    return _listing(moves)


def explain(moves: Sequence[Any], move: object) -> str:
    """Say why `move` is not one of `moves`."""
    if isinstance(moves, MoveSet):
        return moves.explain(move)
    return f"the legal moves are {describe(moves)}"


def _listing(moves: Sequence[Any]) -> str:
    shown = ", ".join(map(str, islice(moves, _LISTED)))
    return shown if len(moves) <= _LISTED else f"{shown} and {len(moves) - _LISTED:,} more"


def locate(moves: Sequence[M], move: Any) -> int | None:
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

    Case decides only between moves that differ in nothing else.
    """
    wanted = normalize(text)
    if isinstance(moves, MoveSet):
        return moves.read(wanted)
    if isinstance(moves, range):
        number = read_int(wanted)
        return cast(M, number) if number is not None and number in moves else None
    matches = [move for move in moves if normalize(str(move)) == wanted]
    if len(matches) > 1:
        exact = [move for move in matches if tidy(str(move)) == tidy(text)]
        if not exact:
            raise IllegalMove(f"{brief(text)} is ambiguous: it could be {describe(matches)}")
        return exact[0]
    return matches[0] if matches else None
