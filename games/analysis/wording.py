"""A seat's review in the reader's language."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext, pgettext

from games.engine.game import Json
from games.engine.review import Words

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
            told[f"{which}_text"] = say(spelled, names)
    if "reason" in move:
        fitting = [
            s for s in move["reason"] if is_own or not ADDRESSES_THE_PLAYER.search(s["text"])
        ]
        told["reason"] = " ".join(say(sentence, names) for sentence in fitting)
    return told


def say(words: Words, names: Sequence[str]) -> str:
    details = {name: _with_local_cards(str(value)) for name, value in words["details"].items()}
    if "seat" in details:
        details["seat"] = names[words["details"]["seat"]]
    return gettext(words["text"]) % details


def _with_local_cards(text: str) -> str:
    letters = {
        "J": pgettext("card index", "J"),
        "Q": pgettext("card index", "Q"),
        "K": pgettext("card index", "K"),
        "A": pgettext("card index", "A"),
    }
    return re.sub("[JQKA](?=[♠♥♦♣])", lambda letter: letters[letter[0]], text)
