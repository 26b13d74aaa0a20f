"""Why a chess move is worse than the best one, in facts that can be played through on a board."""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

import chess

from games.engine.review import Words, words
from games.engine.search import Comparison
from games.engine.search_judge import ending_reason, moves_to_win, settling
from games.engine.texts import N_
from games.rules.chess import endings
from games.rules.chess.state import ChessState, advance

POINTS = (0, 1, 3, 3, 5, 9, 0)
LONGEST_LINE = 10
COUNTED_MATE = 4
LOSES = {
    chess.PAWN: N_("This loses a pawn: %(line)s."),
    chess.KNIGHT: N_("This loses a knight: %(line)s."),
    chess.BISHOP: N_("This loses a bishop: %(line)s."),
    chess.ROOK: N_("This loses a rook: %(line)s."),
    chess.QUEEN: N_("This loses the queen: %(line)s."),
    None: N_("This loses material: %(line)s."),
}
WINS = {
    chess.PAWN: N_("A pawn could have been won: %(line)s."),
    chess.KNIGHT: N_("A knight could have been won: %(line)s."),
    chess.BISHOP: N_("A bishop could have been won: %(line)s."),
    chess.ROOK: N_("A rook could have been won: %(line)s."),
    chess.QUEEN: N_("The queen could have been won: %(line)s."),
    None: N_("Material could have been won: %(line)s."),
}
DRAWS = {
    "stalemate": N_("This is stalemate, and so a draw."),
    "repetition": N_("This draws by repeating the position."),
}
ALLOWS_MATE = (
    N_("This allows mate at once: %(move)s."),
    N_("This allows mate in %(moves)s moves, beginning with %(move)s."),
    N_("This allows a forced mate, beginning with %(move)s."),
)
MISSES_MATE = (
    N_("There was mate at once: %(move)s."),
    N_("There was mate in %(moves)s moves, beginning with %(move)s."),
    N_("There was a forced mate, beginning with %(move)s."),
)
Line = Sequence[chess.Move]


class Swing(NamedTuple):
    """What a line wins for the side that begins it, and the one piece that this comes to."""

    points: int
    piece: chess.PieceType | None
    moves: str


def explain(
    state: ChessState, board: chess.Board, played: Line, best: Line, found: Comparison[str]
) -> list[Words]:
    after, later = board.copy(), deepcopy(state)
    advance(later, after, played[0])
    reply = after.san(played[1]) if len(played) > 1 else ""
    said = []
    if later["result"] and later["result"]["reason"] in DRAWS:
        said.append(words(DRAWS[later["result"]["reason"]]))
    if reply and (moves := moves_to_win(-found.score)):
        said.append(_mate(ALLOWS_MATE, moves, reply))
    if moves := moves_to_win(found.best_score):
        said.append(_mate(MISSES_MATE, moves, board.san(best[0])))
    if not said and endings.is_tabled(board):
        said = ending_reason(found, board.san(best[0]))
    said = said or _material(_swing(board, played), _swing(board, best))
    if not said and reply:
        said.append(words(N_("The strongest reply is %(move)s."), move=reply))
    return said


def _mate(texts: tuple[str, str, str], moves: int, first: str) -> Words:
    return words(texts[(moves > 1) + (moves > COUNTED_MATE)], moves=moves, move=first)


def _material(played: Swing, best: Swing) -> list[Words]:
    if played.points < min(0, best.points):
        return [words(LOSES[played.piece], line=played.moves)]
    if best.points > max(0, played.points):
        return [words(WINS[best.piece], line=best.moves)]
    return []


def _swing(board: chess.Board, line: Line) -> Swing:
    side, walked = board.turn, board.copy(stack=False)
    leads = [_lead(walked, side)]
    for move in line[:LONGEST_LINE]:
        walked.push(move)
        leads.append(_lead(walked, side))
    balances = [sum(POINTS[kind] * count for kind, count in lead.items()) for lead in leads]
    end = settling(balances)
    changes = {kind: count - leads[0][kind] for kind, count in leads[end].items()}
    changed = [kind for kind, change in changes.items() for _piece in range(abs(change))]
    piece = changed[0] if len(changed) == 1 else None
    return Swing(balances[end] - balances[0], piece, board.variation_san(line[:end]))


def _lead(board: chess.Board, side: chess.Color) -> dict[chess.PieceType, int]:
    return {
        kind: len(board.pieces(kind, side)) - len(board.pieces(kind, not side))
        for kind in chess.PIECE_TYPES
    }
