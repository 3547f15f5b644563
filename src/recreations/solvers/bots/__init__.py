"""Choosing a move in any game, within a budget."""

from recreations.solvers.bots.choosing import Bot as Bot
from recreations.solvers.bots.choosing import best_move as best_move
