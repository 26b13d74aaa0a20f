"""What the portable notations of two-player games, PGN and PDN, have in common."""

import re
import textwrap
from collections.abc import Sequence

from games.engine.game import Json
from games.engine.match import FLAG_DRAW, Match
from games.engine.movetext import WrittenGame
from games.engine.records import FORMAT
from games.engine.texts import N_, Refusal

RESULTS = {(1, 2): "1-0", (2, 1): "0-1", (1, 1): "1/2-1/2"}
WINNERS = {"10": 0, "20": 0, "01": 1, "02": 1, "1/21/2": None, "½½": None, "1/2": None, "11": None}
"""By result, written without the sign between the two scores."""
FORFEITS = {"+--": "1-0", "+/-": "1-0", "+:-": "1-0", "+-": "1-0"}
FORFEITS |= {signs[::-1]: "0-1" for signs in FORFEITS}
ILLEGAL = N_("Game %(game)s: the move %(move)s is illegal.")
TOO_LATE = N_("Game %(game)s: the move %(move)s comes after the end of the game.")
CONTRADICTION = N_("Game %(game)s: the stated result contradicts the final position.")
BAD_POSITION = N_("Game %(game)s: the FEN tag is not a possible position.")
BAD_PIECES = N_("Game %(game)s: the listed pieces do not make a possible position.")
ANALYSIS_FOLLOWS = N_("The game is shown up to a null move. The rest is analysis.")
DRAWN_EARLIER = N_("The game is shown up to where it is drawn by this site's rules.")
NOTES = (ANALYSIS_FOLLOWS, DRAWN_EARLIER)
"""What a record's `note` may say of the part of a game that is left out."""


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


def termination(record: Json, match: Match) -> dict[str, str]:
    if any(entry.get("table") == "flag" for entry in record["log"]):
        return {"Termination": "time forfeit"}
    if match.position["ending"] in ("leave", "abandon", "no_show", "abort", FLAG_DRAW):
        return {"Termination": "abandoned"}
    return {}


def text(tags: dict[str, str], words: Sequence[str], last: str | None = None) -> str:
    """The moves end with `last`, or else with the result."""
    header = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    moves = textwrap.fill(" ".join([*words, last or tags["Result"]]), 79, break_on_hyphens=False)
    return f"{header}\n{moves}\n"


def bad_position(game: WrittenGame) -> Refusal:
    return Refusal(BAD_POSITION if game.tags.get("fen") else BAD_PIECES, game=game.number)


def stated_result(game: WrittenGame) -> str:
    """A key of `WINNERS`, if the game states a result."""
    after_moves, in_tag = (
        re.sub("[-: ]", "", FORFEITS.get(result, result)) for result in _results(game)
    )
    if after_moves in WINNERS and WINNERS.get(in_tag, WINNERS[after_moves]) != WINNERS[after_moves]:
        raise Refusal(
            "Game %(game)s: the Result tag differs from the result after the moves.",
            game=game.number,
        )
    return after_moves if after_moves in WINNERS else in_tag


def _results(game: WrittenGame) -> list[str]:
    return [(result or "").replace(" ", "") for result in (game.result, game.tags.get("result"))]


def ending(game: WrittenGame, winner: int | None, helpless: Sequence[int] = ()) -> Json:
    """The entry for a result that the position does not show.

    The `helpless` seats have nothing to win with, so a rival's fallen flag gives them a draw.
    """
    words = re.findall(r"\w+", game.tags.get("termination", "").lower())
    forfeited = "forfeit" in words or any(result in FORFEITS for result in _results(game))
    if "time" in words or "timeout" in words:
        kind = "flag"
    elif forfeited or "abandoned" in words or "unplayed" in words:
        kind = "abandon"
    else:
        kind = "resign"
    if winner is not None:
        return {"table": "resign" if winner in helpless else kind, "seat": 1 - winner}
    if helpless and kind != "resign":
        return {"table": kind, "seat": 1 - helpless[0]}
    return {"table": "draw"}


def record(name: str, game: WrittenGame, options: Json, log: list[Json], note: str | None) -> Json:
    # This site's own export names its table, whose game may still be going on.
    table = re.search(r"/t/(\w+)/$", game.tags.get("site", ""))
    return (
        ({"id": table[1]} if table else {})
        | {
            "format": FORMAT,
            "game": name,
            "seats": 2,
            "options": {option: value for option, value in options.items() if value},
            "players": [game.tags.get(side) or "?" for side in ("white", "black")],
            "log": log,
        }
        | ({"note": note} if note else {})
    )


def _escaped(value: str) -> str:
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
