"""The text of moves: UCI, and standard algebraic notation."""

import re
from collections.abc import Collection, Iterable

from recreations.chess.game import layout as at
from recreations.chess.game.boards import Board

_SAN = re.compile(
    r"([A-Z])?([a-p])??([0-9]{1,2})?[-x:*]?([a-p][0-9]{1,2})(?:=?([A-Za-z]))?(?:e\.p\.)?"
)
_TWO_SQUARES = re.compile(r"[a-p][0-9]+-?[a-p][0-9]", re.IGNORECASE)
_CASTLES = {"O-O": 2, "O-O-O": -2}


def uci(board: Board, move: int) -> str:
    promotion = at.LETTERS[move >> 16 & 31].strip()
    return board.names[move & 255] + board.names[move >> 8 & 255] + promotion


def _letter(position: bytes, move: int) -> str:
    return at.LETTERS[position[move & 255] >> 2].upper()


def write(board: Board, position: bytes, move: int, legal: Iterable[int]) -> str:
    """Return a move's SAN, without a sign of check."""
    origin, target, letter = move & 255, move >> 8 & 255, _letter(position, move)
    if move & at.CASTLING and board.files == 8:
        return "O-O" if target > origin else "O-O-O"
    name = board.names[origin]
    rivals = [
        board.names[other & 255]
        for other in legal
        if other >> 8 & 255 == target
        and other & 255 != origin
        and _letter(position, other) == letter
    ]
    takes = position[target] or move & at.PASSING
    if not rivals and not (takes and letter == "P"):
        name = ""
    elif all(rival[0] != name[0] for rival in rivals):
        name = name[0]
    elif letter != "P" and all(rival[1:] != name[1:] for rival in rivals):
        name = name[1:]
    promotion = f"={at.LETTERS[move >> 16 & 31].upper()}" if move >> 16 & 31 else ""
    return f"{letter.strip('P')}{name}{'x' if takes else ''}{board.names[target]}{promotion}"


def matches(board: Board, position: bytes, text: str, legal: Collection[int]) -> list[int]:
    """Return the legal moves that a SAN, or a long algebraic form, could mean.

    A text all in one case may begin with a piece or with a file, as BXC6 does.
    """
    found = _as_written(board, position, text, legal)
    if found or not (text.isupper() or text.islower()) or _TWO_SQUARES.match(text):
        return found
    readings = (text.capitalize(), text.lower())
    return [move for reading in readings for move in _as_written(board, position, reading, legal)]


def _as_written(board: Board, position: bytes, text: str, legal: Iterable[int]) -> list[int]:
    text = text.rstrip("+#!?")
    if shift := _CASTLES.get(text.upper().replace("0", "O")):
        return [m for m in legal if m & at.CASTLING and (m >> 8 & 255) - (m & 255) == shift]
    parts = _SAN.fullmatch(text)
    if parts is None:
        return []
    letter, file, rank, target, promotion = parts.groups("")
    return [
        move
        for move in legal
        if board.names[move >> 8 & 255] == target
        and (_letter(position, move) == (letter or "P") or (file and rank and not letter))
        and file in ("", board.names[move & 255][0])
        and rank in ("", board.names[move & 255][1:])
        and at.LETTERS[move >> 16 & 31].strip() == promotion.lower()
    ]
