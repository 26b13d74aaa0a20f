"""A seat's review in the reader's language."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext

from games.engine.game import Json
from games.tables.wording import sentences

ADDRESSES_THE_PLAYER = re.compile(r"\byou(rs?|rself)?\b", re.IGNORECASE)


def worded(report: Json, names: Sequence[str], is_own: bool) -> Json:
    judge = report["judge"] | {"title": gettext(report["judge"]["title"])}
    moves = [worded_move(move, names, is_own) for move in report["moves"]]
    return report | {"judge": judge, "own": is_own, "moves": moves}


def worded_move(move: Json, names: Sequence[str], is_own: bool = True) -> Json:
    """A move is told by `text`, or else by its `notation`, which the board knows how to draw."""
    told = dict(move)
    for which in ("move", "best"):
        spelled = told.pop(f"{which}_words", None)
        if isinstance(spelled, str):
            told[f"{which}_notation"] = spelled
        elif spelled:
            told[f"{which}_text"] = sentences([spelled], names)
    if "reason" in move:
        fitting = [
            s for s in move["reason"] if is_own or not ADDRESSES_THE_PLAYER.search(s["text"])
        ]
        told["reason"] = sentences(fitting, names)
    return told
