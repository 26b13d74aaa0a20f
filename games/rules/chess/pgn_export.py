"""A record as PGN."""

from games.engine import portable, records
from games.engine.game import Json
from games.rules.chess.state import ChessState, opening_board


def write(record: Json, about: Json) -> str:
    match = records.outcome(record)
    state: ChessState = match.state
    tags = portable.occasion(about) | {"Round": "-"} | portable.players_and_result(match, about)
    if state["options"]["fen"].strip():
        tags |= {"SetUp": "1", "FEN": opening_board(state["options"]["fen"]).fen()}
    return portable.text(tags | portable.termination(record, match), _numbered(state))


def _numbered(state: ChessState) -> list[str]:
    first = 2 * state["first"]["number"] + state["first"]["seat"]
    words = []
    for ply, move in enumerate(state["moves"], first):
        if ply % 2 == 0 or ply == first:
            words.append(f"{ply // 2}{'...' if ply % 2 else '.'}")
        words.append(move)
    return words
