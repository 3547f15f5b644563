"""Tours of the chessboard."""

GAMES = {"knights-tour": "chess.knight.game:KnightsTour"}
