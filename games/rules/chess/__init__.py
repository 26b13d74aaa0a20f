"""Chess, on the move generator of python-chess."""

from games.rules.chess.game import Chess

GAME = Chess()
