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


PINS = "4k3/4r3/1b5q/8/1q1PpP1r/2N1R3/3BK3/r3N2b w - - 0 1"
CROWDED = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
PINNED_EN_PASSANT = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"


@pytest.mark.parametrize(
    "fen", [chess.STARTING_FEN, CASTLING, EN_PASSANT, PROMOTION, PINS, CROWDED, PINNED_EN_PASSANT]
)
def test_the_moves_and_checks_are_the_librarys(fen):
    for seed in range(8):
        board, tree, rng = chess.Board(fen), ChessTree(chess.Board(fen)), Random(seed)
        while board.ply() < 40 and (legal := list(board.legal_moves)):
            loud, quiet = ([chess.Move(*move) for move in each] for each in tree.loud_and_quiet())
            assert sorted(map(str, loud + quiet)) == sorted(map(str, legal))
            assert {*loud} == {m for m in legal if m.promotion or board.piece_at(m.to_square)}
            assert tree.is_forced() == board.is_check()
            if not board.is_check():
                tried = {chess.Move(*move) for move in tree.captures(0)}
                free = {m for m in loud if not board.is_attacked_by(not board.turn, m.to_square)}
                assert {m for m in free if m.promotion in (None, chess.QUEEN)} <= tried <= {*loud}
            board.push(move := rng.choice(legal))
            tree.push((move.from_square, move.to_square, move.promotion))
