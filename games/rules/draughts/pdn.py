"""A record as PDN."""

from games.engine import portable, records
from games.engine.game import Json
from games.rules.draughts import fen

RUSSIAN_DRAUGHTS = "25"


def write(record: Json, about: Json) -> str:
    match = records.outcome(record)
    state = match.state
    tags = portable.occasion(about) | portable.players_and_result(match, about)
    tags["GameType"] = RUSSIAN_DRAUGHTS
    if state["options"]["fen"].strip():
        tags["FEN"] = fen.write(*fen.read(state["options"]["fen"]))
    words = ["1..."] if state["first"]["seat"] and state["moves"] else []
    for ply, move in enumerate(state["moves"], 2 + state["first"]["seat"]):
        words.append(move if ply % 2 else f"{ply // 2}. {move}")
    return portable.text(tags, words)
