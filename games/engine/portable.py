"""What the portable notations of two-player games, PGN and PDN, have in common."""

import textwrap
from collections.abc import Sequence

from games.engine.game import Json
from games.engine.match import Match

RESULTS = {(1, 2): "1-0", (2, 1): "0-1", (1, 1): "1/2-1/2"}


def occasion(about: Json) -> dict[str, str]:
    return {
        "Event": "Kon",
        "Site": about.get("url") or "?",
        "Date": str(about.get("date") or "????.??.??")[:10].replace("-", "."),
    }


def players_and_result(match: Match, about: Json) -> dict[str, str]:
    places = about.get("places") or match.due.places
    white, black = about.get("names") or ("?", "?")
    result = RESULTS[places[0], places[1]] if places else "*"
    return {"White": white or "?", "Black": black or "?", "Result": result}


def text(tags: dict[str, str], words: Sequence[str]) -> str:
    header = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    moves = textwrap.fill(" ".join([*words, tags["Result"]]), 79, break_on_hyphens=False)
    return f"{header}\n{moves}\n"


def _escaped(value: str) -> str:
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
