"""The chess bots against outsiders: hard against Stockfish, easy against a scripted novice."""

import argparse
from collections.abc import Sequence
from random import Random

import chess
import chess.engine

from benchmarks.duel import duel
from games.engine.game import View
from games.rules.chess import GAME
from games.rules.chess.state import replayed
from games.rules.chess.stockfish import program

POINTS = (0, 1, 3, 3, 5, 9, 0)


def novice(view: View, legal: Sequence[str], rng: Random) -> str:
    """Mates in one, takes what it can and minds the piece it moves. It sees no other threat."""
    board = chess.Board(view["fen"])

    def appeal(move: chess.Move) -> float:
        gain = POINTS[board.piece_type_at(move.to_square) or 0] + POINTS[move.promotion or 0]
        kind = board.piece_type_at(move.from_square) or 0
        board.push(move)
        gain -= POINTS[kind] * board.is_attacked_by(board.turn, move.to_square)
        gain += 100 * board.is_checkmate() - 100 * board.is_stalemate()
        board.pop()
        return gain + 0.1 * (kind == chess.PAWN) + rng.random() / 2

    return max(list(board.legal_moves), key=appeal).uci()


def against_stockfish(path: str, elo: int, seconds: float, games: int) -> str:
    with chess.engine.SimpleEngine.popen_uci(path) as engine:
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": elo, "Threads": 1})

        def stockfish(view: View, legal: Sequence[str], rng: Random) -> str:
            board = replayed(view["options"], view["moves"])
            return str(engine.play(board, chess.engine.Limit(time=seconds)).move)

        return f"{engine.id['name']} at {elo}: {duel(GAME, {}, 'hard', stockfish, games)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rival", choices=("stockfish", "novice"))
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--stockfish", help="the program (default: from PATH or /usr/games)")
    parser.add_argument("--elo", type=int, default=1500)
    parser.add_argument("--seconds", type=float, default=0.1, help="for each move of Stockfish")
    given = parser.parse_args()
    if given.rival == "novice":
        print("easy against the novice:", duel(GAME, {}, "easy", novice, given.games))
        return
    path = program(given.stockfish)
    if path is None:
        parser.error("Stockfish was not found: install it, or name it with --stockfish")
    print("hard against", against_stockfish(path, given.elo, given.seconds, given.games))


if __name__ == "__main__":
    main()
