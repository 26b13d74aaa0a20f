"""The state of a game of chess, and how a move changes and ends it."""

import hashlib
from collections.abc import Iterable
from typing import TypedDict

import chess

from games.engine.events import Event
from games.engine.options import Options
from games.engine.texts import Refusal


class Result(TypedDict):
    """The reason is `checkmate`, `stalemate`, `material`, `repetition` or `no_progress`."""

    winner: int | None
    reason: str


class ChessState(TypedDict):
    options: Options
    fen: str
    turn: int
    first: dict[str, int]
    """The `number` and `seat` of the first move, which a FEN may set."""
    moves: list[str]
    """In standard algebraic notation."""
    seen: list[str]
    """Digests of the positions since the last capture or pawn move."""
    taken: list[str]
    """By seat, the letters of the pieces that it has captured."""
    last: Event | None
    result: Result | None


def seat_of(colour: chess.Color) -> int:
    return 0 if colour == chess.WHITE else 1


def opening_board(fen: str) -> chess.Board:
    try:
        board = chess.Board(fen.strip() or chess.STARTING_FEN)
    except ValueError:
        raise Refusal(
            "This is not a FEN: it needs eight ranks of eight squares, then the side to move, castling, en passant and the counters."  # noqa: E501
        ) from None
    # Position editors leave these two fields stale, and the pieces show what is meant.
    board.castling_rights = board.clean_castling_rights()
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    board.promoted = chess.BB_EMPTY
    if any(len(board.pieces(chess.KING, colour)) != 1 for colour in (chess.WHITE, chess.BLACK)):
        raise Refusal("Each side needs exactly one king.")
    faults = board.status()
    if faults & chess.STATUS_PAWNS_ON_BACKRANK:
        raise Refusal("A pawn cannot stand on the first or last rank.")
    if faults & chess.STATUS_OPPOSITE_CHECK:
        raise Refusal("The side that is not to move cannot be in check.")
    if any(chess.popcount(board.occupied_co[colour]) > 16 for colour in (chess.WHITE, chess.BLACK)):
        raise Refusal("A side has at most 16 pieces and pawns.")
    if max(board.halfmove_clock, board.fullmove_number) > 9999:
        raise Refusal("A move counter in the FEN is too large.")
    return board


def replayed(options: Options, moves: Iterable[str]) -> chess.Board:
    """The board with its history, by which repetitions are told."""
    board = opening_board(options["fen"])
    for notation in moves:
        board.push_san(notation)
    return board


def repetition_limit(options: Options) -> int:
    return 5 if options["play_on"] else 3


def idle_limit(options: Options) -> int:
    """So many plies with no capture and no move of a pawn are a draw."""
    return 150 if options["play_on"] else 100


def refuse_unreachable(board: chess.Board) -> None:
    """Positions that can be played from, but that no game could have led to."""
    for colour in chess.COLORS:
        pawns, knights, _bishops, rooks, queens = (
            len(board.pieces(kind, colour)) for kind in chess.PIECE_TYPES[:5]
        )
        bishops = board.pieces(chess.BISHOP, colour)
        light = len(bishops & chess.BB_LIGHT_SQUARES)
        surplus = (knights - 2, rooks - 2, queens - 1, light - 1, len(bishops) - light - 1)
        if pawns > 8:
            raise Refusal("A side has at most 8 pawns.")
        if pawns + sum(max(0, extra) for extra in surplus) > 8:
            raise Refusal("A side has more pieces than its missing pawns could have become.")
    if not _is_possible_check(board):
        raise Refusal("No move could have given this check.")


def is_reachable(board: chess.Board) -> bool:
    try:
        refuse_unreachable(board)
    except Refusal:
        return False
    return True


def _is_possible_check(board: chess.Board) -> bool:
    """In a double check one is discovered, and so comes along a line that the other is not on."""
    [king] = board.pieces(chess.KING, board.turn)
    checkers = board.attackers(not board.turn, king)
    if len(checkers) != 2:
        return len(checkers) < 2
    one, other = checkers
    is_discovered = checkers & (board.bishops | board.rooks | board.queens)
    return bool(is_discovered) and not chess.BB_RAYS[one][king] & chess.BB_SQUARES[other]


def start(options: Options) -> ChessState:
    board = opening_board(options["fen"])
    state = ChessState(
        options=options,
        fen="",
        turn=0,
        first={"number": board.fullmove_number, "seat": seat_of(board.turn)},
        moves=[],
        seen=[],
        taken=["", ""],
        last=None,
        result=None,
    )
    _arrive(state, board)
    return state


def advance(state: ChessState, board: chess.Board, move: chess.Move) -> list[Event]:
    """Make a legal move, on the state and on the board that shows it."""
    seat, mover = state["turn"], board.piece_at(move.from_square)
    origin, target = chess.square_name(move.from_square), chess.square_name(move.to_square)
    victim_at = target[0] + origin[1] if board.is_en_passant(move) else target
    victim = board.piece_at(chess.parse_square(victim_at))
    rook = None
    if board.is_castling(move):
        rook = [file + origin[1] for file in ("hf" if target[0] == "g" else "ad")]
    notation = board.san_and_push(move)
    event: Event = {
        "type": "move",
        "seat": seat,
        "piece": str(mover),
        "path": [origin, target],
        "captured": [{"square": victim_at, "piece": str(victim)}] if victim else [],
        "promoted": str(board.piece_at(move.to_square)) if move.promotion else None,
        "rook": rook,
        "check": board.is_check(),
        "notation": notation,
    }
    state["moves"].append(notation)
    state["taken"][seat] += str(victim) if victim else ""
    state["last"] = event
    _arrive(state, board)
    return [event, {"type": "end", **state["result"]}] if state["result"] else [event]


def _arrive(state: ChessState, board: chess.Board) -> None:
    # X-FEN keeps the square of a pinned en passant capture, so that its refusal can say why.
    state["fen"], state["turn"] = board.fen(en_passant="xfen"), seat_of(board.turn)
    if not board.halfmove_clock:
        state["seen"] = []
    position = state["fen"].rsplit(" ", 2)[0] if board.ep_square is None else board.epd()
    state["seen"].append(hashlib.blake2b(position.encode(), digest_size=6).hexdigest())
    state["result"] = _result(state, board)


def _result(state: ChessState, board: chess.Board) -> Result | None:
    if not any(board.generate_legal_moves()):
        if board.is_check():
            return Result(winner=1 - state["turn"], reason="checkmate")
        return Result(winner=None, reason="stalemate")
    if board.is_insufficient_material():
        return Result(winner=None, reason="material")
    if state["seen"].count(state["seen"][-1]) >= repetition_limit(state["options"]):
        return Result(winner=None, reason="repetition")
    if board.halfmove_clock >= idle_limit(state["options"]):
        return Result(winner=None, reason="no_progress")
    return None
