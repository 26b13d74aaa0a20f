"""A record as PDN."""

import textwrap

from games.engine import records
from games.engine.game import Json
from games.rules.draughts import fen

RESULTS = {(1, 2): "1-0", (2, 1): "0-1", (1, 1): "1/2-1/2"}
RUSSIAN_DRAUGHTS = "25"


def write(record: Json, about: Json) -> str:
    match = records.outcome(record)
    state, places = match.state, about.get("places") or match.due.places
    result = RESULTS[places[0], places[1]] if places else "*"
    white, black = about.get("names") or ("?", "?")
    tags = {
        "Event": "Kon",
        "Site": about.get("url") or "?",
        "Date": str(about.get("date") or "????.??.??")[:10].replace("-", "."),
        "White": white or "?",
        "Black": black or "?",
        "Result": result,
        "GameType": RUSSIAN_DRAUGHTS,
    }
    if state["options"]["fen"].strip():
        tags["FEN"] = fen.write(*fen.read(state["options"]["fen"]))
    words = ["1..."] if state["first"]["seat"] and state["moves"] else []
    for ply, move in enumerate(state["moves"], 2 + state["first"]["seat"]):
        words.append(move if ply % 2 else f"{ply // 2}. {move}")
    header = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    moves = textwrap.fill(" ".join([*words, result]), 79, break_on_hyphens=False)
    return f"{header}\n{moves}\n"


def _escaped(value: str) -> str:
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
