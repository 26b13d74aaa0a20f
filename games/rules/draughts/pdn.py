"""A record as PDN, by the writing rules of PDN 3.0."""

import itertools

from games.engine import portable, records
from games.engine.game import Json
from games.rules.draughts import fen
from games.rules.draughts.board import RAYS, Move, after, legal

RUSSIAN_DRAUGHTS = "25"


def write(record: Json, about: Json) -> str:
    match = records.outcome(record)
    state = match.state
    tags = portable.occasion(about) | portable.players_and_result(match, about)
    tags["GameType"] = RUSSIAN_DRAUGHTS
    if state["options"]["fen"].strip():
        tags["FEN"] = fen.write(*fen.read(state["options"]["fen"]))
    board, seat = fen.read(state["options"]["fen"])
    words = ["1..."] if seat and state["moves"] else []
    for ply, played in enumerate(state["moves"], 2 + seat):
        moves = {str(move): move for move in legal(board, ply % 2)}
        word = str(_as_written(board, moves[played], list(moves.values())))
        words.append(word if ply % 2 else f"{ply // 2}. {word}")
        board = after(board, moves[played])
    return portable.text(tags | portable.termination(record, match), words, "*")


def _as_written(board: str, move: Move, moves: list[Move]) -> Move:
    """Only the ends, unless another capture shares them."""
    ends = move.path[0], move.path[-1]
    alike = {after(board, other) for other in moves if (other.path[0], other.path[-1]) == ends}
    if len(alike) == 1:
        return move._replace(path=ends)
    # A king that goes straight on is written as landing just behind the piece that it took.
    path = list(move.path)
    for hop, (victim, following) in enumerate(itertools.pairwise(move.taken), 1):
        ray = next(ray for ray in RAYS[victim] if path[hop] in ray)
        if following in ray:
            path[hop] = ray[0]
    return move._replace(path=tuple(path))
