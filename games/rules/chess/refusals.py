"""Reading a move, and saying why it cannot be made."""

import re

import chess

from games.engine.texts import N_, Refusal

UCI = re.compile(r"([a-h][1-8])([a-h][1-8])([a-z]?)")
GAITS = {
    chess.PAWN: N_("A pawn moves straight ahead and captures one square diagonally."),
    chess.KNIGHT: N_("A knight moves in an L: two squares one way and one across."),
    chess.BISHOP: N_("A bishop moves along diagonals."),
    chess.ROOK: N_("A rook moves along ranks and files."),
    chess.QUEEN: N_("A queen moves along ranks, files and diagonals."),
    chess.KING: N_("A king moves one square at a time."),
}


def checked(board: chess.Board, text: str) -> chess.Move:
    parts = UCI.fullmatch(text)
    if not parts or parts[1] == parts[2]:
        raise Refusal("A chess move is two different squares, such as e2e4 or e7e8q.")
    origin, target = chess.parse_square(parts[1]), chess.parse_square(parts[2])
    moves = list(board.generate_legal_moves(chess.BB_SQUARES[origin]))
    for move in moves:
        if move.uci() == text:
            return move
    near = next((move for move in moves if move.to_square == target), None)
    if near is None:
        raise _obstacle(board, origin, target)
    if near.promotion:
        raise Refusal("Choose what the pawn becomes: a queen, rook, bishop or knight.")
    raise Refusal("Only a pawn that reaches the last rank is promoted.")


def _obstacle(board: chess.Board, origin: chess.Square, target: chess.Square) -> Refusal:
    piece = board.piece_at(origin)
    if piece is None or piece.color != board.turn:
        return Refusal("You have no chess piece on %(square)s.", square=chess.square_name(origin))
    is_king = piece.piece_type == chess.KING
    if is_king and origin == (chess.E1 if board.turn else chess.E8):
        if abs(target - origin) == 2:
            return _castling_obstacle(board, origin, target)
        if target - origin in (3, -4):
            return Refusal("To castle, move the king two squares towards the rook.")
    if board.color_at(target) == board.turn:
        return Refusal("You cannot capture your own piece.")
    reach = board.generate_pseudo_legal_moves(chess.BB_SQUARES[origin], chess.BB_SQUARES[target])
    if any(reach):
        if is_king:
            return Refusal("The king cannot move into check.")
        if board.is_check():
            return Refusal("Your king is in check, and this move does not save it.")
        return Refusal("This move would expose your king to check.")
    alone = chess.Board(None)
    alone.turn = board.turn
    alone.set_piece_at(origin, piece)
    if any(move.to_square == target for move in alone.generate_pseudo_legal_moves()):
        return Refusal("Another piece is in the way.")
    return Refusal(GAITS[piece.piece_type])


def _castling_obstacle(board: chess.Board, king: chess.Square, target: chess.Square) -> Refusal:
    rook = king + 3 if target > king else king - 4
    if not board.castling_rights & chess.BB_SQUARES[rook]:
        return Refusal("You cannot castle once the king or that rook has moved.")
    if chess.between(king, rook) & board.occupied:
        return Refusal("You cannot castle with a piece between the king and the rook.")
    if board.is_check():
        return Refusal("You cannot castle out of check.")
    return Refusal("You cannot castle through or into check.")
