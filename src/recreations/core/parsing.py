"""Reading a move as people type it: respell it as the legal moves are spelt, and ask the game."""

import dataclasses
import enum
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Generic, TypeVar

import attrs

from recreations.core.errors import IllegalMove
from recreations.core.moves import ambiguity, locate, specimens
from recreations.core.notation import BLANK, SPOKEN, TOUCHING, Notation
from recreations.core.text import plain_signs, unannotated

M = TypeVar("M")

_LONGEST = 200  # Characters. A longer text was not typed, and is read only as it stands.
_MOST_SPELLINGS = 256

_PARTED_DIGITS = re.compile(r"\d\s+\d")
_NUMBER = re.compile(r"\d+")
_IDLE_COMMAS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(,\d{3})+(?!\d)|(?<=[^\W\d]),(?=\s*[^\W\d])")


def parse(
    text: str, read: Callable[[str], M], legal: Callable[[], Sequence[M]], *, thrown: bool
) -> M:
    """Return the one legal move that `text` can mean.

    `read` is the game's own reading, which forgives case and spaces and raises `IllegalMove`.
    `thrown` says that chance moves: the digits of 12 are then a total, and never two dice.
    """
    if len(text) > _LONGEST:
        return read(text)
    try:
        move = read(text)
    except IllegalMove as error:
        refusal = error
    else:
        # Dropping the space from `1 2` is a last resort.
        if not _PARTED_DIGITS.search(text) or str(move) == text:
            return move
        return _one(text, _Readings(text, read, legal(), thrown).moves or [move], legal())
    readings = _Readings(text, read, legal(), thrown)
    if readings.moves:
        return _one(text, readings.moves, legal())
    raise readings.refusals[0] if len(readings.refusals) == 1 else refusal


def _one(text: str, moves: list[M], legal: Sequence[M]) -> M:
    if len(moves) > 1:
        raise ambiguity(text, sorted(moves, key=lambda move: locate(legal, move) or 0))
    return moves[0]


class _Readings(Generic[M]):
    """The legal `moves` that a text may mean, and the game's `refusals` of its likely spellings."""

    def __init__(self, text: str, read: Callable[[str], M], legal: Sequence[M], thrown: bool):
        self.moves: list[M] = []
        self.refusals: list[IllegalMove] = []
        self._read, self._tried = read, {text}
        sample = specimens(legal)
        self._complete = len(sample) == len(legal)
        self._known = [(move, Notation.of(str(move))) for move in sample]
        self._shapes = dict.fromkeys(notation.shape for _, notation in self._known)
        self._used = dict.fromkeys(mark for _, marks in self._shapes for mark in marks[1:-1])
        words = {word.lower() for _, notation in self._known for word in notation.words}
        if words.isdisjoint("!?"):
            text = self._without_annotation(text)
        typed = Notation.of(text, [word for word in SPOKEN if word not in words])
        if self.moves or typed.marks == (TOUCHING,):
            return
        if plain_signs(text).rstrip().endswith(",") and (thrown or self._may_go_on(typed)):
            return  # It is unfinished: `6,` is one die, and not a total.
        self._respell(typed)
        if typed.shape in self._shapes:  # It is well written, so it is simply not legal.
            return
        # Where moves have decimals, 1,500 has two meanings.
        if "," not in self._used and (not self.moves or "." in self._used):
            self._try(_IDLE_COMMAS.sub(lambda idle: idle[0].replace(",", ""), plain_signs(text)))
        if self._complete and not self.moves:
            self.moves = [move for move in sample if _same_fields(typed, move)]
        if self._complete and not self.moves and not thrown:
            self.moves = [m for m, known in self._known if _run_together(typed, known)]

    def _may_go_on(self, typed: Notation) -> bool:
        """Tell whether some moves have more words than `typed`, and commas between words."""
        return "," in self._used and any(len(kinds) > len(typed.words) for kinds, _ in self._shapes)

    def _without_annotation(self, text: str) -> str:
        if "!" not in text and "?" not in text and text.isascii():
            return text
        plain = unannotated(text)
        if plain and not _PARTED_DIGITS.search(plain):
            self._try(plain, likely=True)
        return plain

    def _respell(self, typed: Notation) -> None:
        kinds = typed.shape[0]
        kept = {TOUCHING, *self._used} - {BLANK}
        free = [0 < at < len(kinds) and mark not in kept for at, mark in enumerate(typed.marks)]
        choices = [mark for mark in self._used if mark != TOUCHING] or [","]
        few = len(choices) ** sum(free) <= _MOST_SPELLINGS

        def filled(*fillers: str) -> tuple[str, ...]:
            filler = iter(fillers)
            marks = zip(typed.marks, free, strict=True)
            return tuple([next(filler) if is_free else mark for mark, is_free in marks])

        # A sample's shapes alone could hide a second meaning, unless all others are tried too.
        for other_kinds, marks in self._shapes if self._complete or few else ():
            if other_kinds == kinds and typed.fits(marks, self._used):
                self._take(typed, marks, likely=True)
        fillings = [(mark,) * sum(free) for mark in (*choices, ",")]
        if few and not self._complete:
            fillings += product(choices, repeat=sum(free))
        for fillers in fillings:
            if typed.fits(marks := filled(*fillers), self._used):
                self._take(typed, marks)

    def _take(self, typed: Notation, marks: tuple[str, ...], *, likely: bool = False) -> None:
        """Accept the words with these marks, looking first among moves with brackets or arrows."""
        folded = tuple(map(str.casefold, typed.words))
        written = [
            (move, known.words == typed.words)
            for move, known in self._known
            if known.marks == marks
            and tuple(map(str.casefold, known.words)) == folded
            and known.spelt(marks) != str(move)
        ]
        for move in [m for m, same_case in written if same_case] or [m for m, _ in written]:
            self._add(move)
        if not written:
            self._try(typed.spelt(marks), likely=likely)

    def _try(self, text: str, *, likely: bool = False) -> None:
        if text not in self._tried:
            self._tried.add(text)
            try:
                move = self._read(text)
            except IllegalMove as error:
                self.refusals += [error] * likely
            else:
                if not _joins_numbers(text, move):
                    self._add(move)

    def _add(self, move: M) -> None:
        if move not in self.moves:
            self.moves.append(move)


def _joins_numbers(text: str, move: object) -> bool:
    """Tell whether a game, which ignores spaces, has read `7 4` as 74: it was typed as `7.4`."""
    parted = _PARTED_DIGITS.search(text) is not None
    return parted and len(_NUMBER.findall(str(move))) < len(_NUMBER.findall(text))


def _run_together(typed: Notation, known: Notation) -> bool:
    """Tell whether `typed` is a move with its marks left out, as 3313 is of 33-13."""
    same = "".join(typed.words).casefold() == "".join(known.words).casefold()
    return same and not any((*typed.marks, known.marks[0], known.marks[-1]))


def _same_fields(typed: Notation, move: object) -> bool:
    """Tell whether `typed` gives an object's bare values, as `1 2` does of `Move(row=1, col=2)`."""
    if type(move).__str__ is not object.__str__ and not isinstance(move, enum.Enum):
        return False
    bare = Notation.of(", ".join(_values(move)))
    same = [*map(str.casefold, typed.words)] == [*map(str.casefold, bare.words)]
    return same and typed.fits(bare.marks, ())


def _values(move: object) -> Iterator[str]:
    if isinstance(move, enum.Enum):
        yield move.name
    elif dataclasses.is_dataclass(move) or attrs.has(type(move)) or isinstance(move, tuple):
        names = getattr(move, "__match_args__", ())
        for part in move if isinstance(move, tuple) else [getattr(move, name) for name in names]:
            yield from _values(part)
    elif move is not None:
        yield str(move)
