"""What games are made of: lazy move sets, dice and decks, secrets, standings, boards, scenes."""

from recreations.core.moves import MoveSet
from recreations.kit.boards import Rectangle
from recreations.kit.chance import (
    Deck,
    Draw,
    Drawing,
    Roll,
    Uniform,
    Weighted,
    dice_faces,
    dice_sum,
)
from recreations.kit.hidden import UNSEEN, Masked, Reveal, Sealed, Secretive, Sight
from recreations.kit.moves import Chain, Product, Rows, Without
from recreations.kit.standings import Standings

__all__ = [
    "UNSEEN",
    "Chain",
    "Deck",
    "Draw",
    "Drawing",
    "Masked",
    "MoveSet",
    "Product",
    "Rectangle",
    "Reveal",
    "Roll",
    "Rows",
    "Sealed",
    "Secretive",
    "Sight",
    "Standings",
    "Uniform",
    "Weighted",
    "Without",
    "dice_faces",
    "dice_sum",
]
