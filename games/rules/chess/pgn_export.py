"""A record as PGN."""

import textwrap

from games.engine import records
from games.engine.game import Json
from games.rules.chess.state import ChessState, opening_board

RESULTS = {(1, 2): "1-0", (2, 1): "0-1", (1, 1): "1/2-1/2"}


def write(record: Json, about: Json) -> str:
    match = records.outcome(record)
    state: ChessState = match.state
    places = about.get("places") or match.due.places
    result = RESULTS[places[0], places[1]] if places else "*"
    white, black = about.get("names") or ("?", "?")
    tags = {
        "Event": "Kon",
        "Site": about.get("url") or "?",
        "Date": str(about.get("date") or "????.??.??")[:10].replace("-", "."),
        "Round": "-",
        "White": white or "?",
        "Black": black or "?",
        "Result": result,
    }
    if state["options"]["fen"].strip():
        tags |= {"SetUp": "1", "FEN": opening_board(state["options"]["fen"]).fen()}
    if any(entry.get("table") == "flag" for entry in record["log"]):
        tags["Termination"] = "time forfeit"
    elif match.position["ending"] in ("leave", "abort"):
        tags["Termination"] = "abandoned"
    header = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    moves = textwrap.fill(" ".join([*_numbered(state), result]), 79, break_on_hyphens=False)
    return f"{header}\n{moves}\n"


def _escaped(value: str) -> str:
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')


def _numbered(state: ChessState) -> list[str]:
    first = 2 * state["first"]["number"] + state["first"]["seat"]
    words = []
    for ply, move in enumerate(state["moves"], first):
        if ply % 2 == 0 or ply == first:
            words.append(f"{ply // 2}{'...' if ply % 2 else '.'}")
        words.append(move)
    return words
