"""The computer's chess: the shared search, and Stockfish for the expert."""

from collections.abc import Hashable
from random import Random

import chess

from games.engine.game import View
from games.engine.search import Strength, best_move, repeated
from games.rules.chess import endings, stockfish
from games.rules.chess.state import idle_limit, replayed
from games.rules.chess.tree import ChessTree, EndgameTree, key_of

LEVELS = {
    "easy": Strength(depth=1, nodes=1000, noise=150, slips=0.5),
    "medium": Strength(depth=2, nodes=4000, noise=40),
    "hard": Strength(depth=12, nodes=12_000, noise=6, opening_noise=30),
}


def choose(level: str, view: View, rng: Random) -> str:
    board = replayed(view["options"], view["moves"])
    if level == "expert":
        # A table knows better than Stockfish, and a game goes on when Stockfish is gone.
        if not endings.is_tabled(board) and (move := stockfish.choose(board, rng)):
            return move.uci()
        level = "hard"
    tree = EndgameTree(board, idle_limit(view["options"])) if level == "hard" else ChessTree(board)
    strength = LEVELS[level].after(board.ply())
    # A table's only winning move may lead back to where somebody has already been.
    seen = earlier_keys(board, 2 if level == "hard" and endings.is_tabled(board) else 1)
    return chess.Move(*best_move(tree, strength, rng, seen)).uci()


def earlier_keys(board: chess.Board, times: int) -> list[Hashable]:
    """Of the positions that have occurred so many times."""
    board, keys = board.copy(stack=board.halfmove_clock), []
    while board.move_stack:
        board.pop()
        keys.append(key_of(board))
    return repeated(keys, times)
