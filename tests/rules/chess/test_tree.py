"""The search moves pieces by itself, and must keep in step with python-chess."""

from random import Random

import chess
import pytest

from games.rules.chess.tree import ChessTree

CASTLING = "r3k2r/1pp2ppp/8/8/8/8/PPP2PP1/R3K2R w KQkq - 0 1"
EN_PASSANT = "4k3/pppp4/8/PPPP4/4pppp/8/4PPPP/4K3 w - - 0 1"
PROMOTION = "1n2k1n1/P6P/8/8/8/8/p6p/1N2K1N1 w - - 0 1"


def shown(board):
    return (
        board.board_fen(),
        board.turn,
        board.castling_rights,
        board.ep_square,
        board.halfmove_clock,
    )


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, CASTLING, EN_PASSANT, PROMOTION])
def test_every_move_is_made_and_taken_back_as_the_library_does(fen):
    board, tree, rng = chess.Board(fen), ChessTree(chess.Board(fen)), Random(0)
    for _ply in range(12):
        for move in tree.moves():
            tree.push(move)
            board.push(chess.Move(*move))
            assert shown(tree.board) == shown(board)
            assert tree.balance == sum(
                tree.tables[piece.color][piece.piece_type][at] * (-1) ** (piece.color != board.turn)
                for at, piece in board.piece_map().items()
            )
            tree.pop()
            board.pop()
        assert shown(tree.board) == shown(board)
        if moves := tree.moves():
            tree.push(move := rng.choice(moves))
            board.push(chess.Move(*move))
