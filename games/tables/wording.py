"""A game's messages, `{"text", "details"}`, in the reader's language."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext, pgettext

from games.engine.game import Json

COURT_CARD = re.compile(r"\b[JQKA]\b")
SUIT = re.compile("[♠♥♦♣]")


def sentences(messages: Iterable[Json]) -> str:
    """Details are numbers and cards, such as `−6`, `10♥` or `J, Q, K`; never a user's text."""
    return " ".join(
        gettext(message["text"]) % {name: local(v) for name, v in message["details"].items()}
        for message in messages
    )


def local(detail: object) -> str:
    letters = {
        "J": pgettext("card index", "J"),
        "Q": pgettext("card index", "Q"),
        "K": pgettext("card index", "K"),
        "A": pgettext("card index", "A"),
    }
    text = COURT_CARD.sub(lambda found: letters[found[0]], str(detail).replace("-", "−"))
    # The selector keeps phones from drawing a suit as an emoji.
    return SUIT.sub("\\g<0>\ufe0e", text)
