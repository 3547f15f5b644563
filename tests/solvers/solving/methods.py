"""The puzzle searches that `solve` chooses among, each by itself."""

from recreations.solvers.search.aims import with_aim
from recreations.solvers.search.protocol import adopt_for_search
from recreations.solvers.search.solitaire import Puzzle


def bidirectional(state):
    game = adopt_for_search(state)
    return with_aim(game, lambda aim: Puzzle(game, aim).bidirectional())


def ida_star(state):
    game = adopt_for_search(state)
    return with_aim(game, lambda aim: Puzzle(game, aim).ida_star())
