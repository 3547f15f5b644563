"""Completing a tour that has been begun, within the budget in force."""

from recreations.chess.knight.boards import Board, Request
from recreations.chess.knight.circuits import path_circuit, plain_circuit, unfolded
from recreations.chess.knight.obstacles import obstacle
from recreations.chess.knight.searching import Undecided, one_cycle
from recreations.chess.pieces import Piece, Square
from recreations.core.budget import current
from recreations.solvers.jobs.stopping import interruptibly


def finish(
    rows: int, cols: int, piece: Piece, holes: list[Square], route: list[Square], closed: bool
) -> list[Square] | None:
    """Return the rest of a tour, from the route's last square on; None if there is none."""
    budget = current()
    budget.spend()
    board = Board(rows, cols, frozenset(holes + route[:-1]), piece)
    request = Request(board, route[-1])
    whole = Request(Board(rows, cols, frozenset(holes), piece), route[0], closed=closed)
    if obstacle(whole) or obstacle(request):
        return None
    circuit = plain_circuit(request)
    if closed:
        lasts = [int(board.numbers[last]) for last in piece.targets(route[0], rows, cols)]
        circuit = path_circuit(board, [k for k in lasts if k >= 0], [int(board.numbers[route[-1]])])
    try:
        cycle = interruptibly(lambda stop: one_cycle(circuit, 0, stop), budget.seconds_left)
    except Undecided:
        raise budget.exceeded("time") from None
    if cycle is None:
        return None
    return [(r, c) for r, c in board.squares[unfolded(request, circuit, cycle, None)].tolist()]
