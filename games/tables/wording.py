"""A game's messages, `{"text", "details"}`, in the reader's language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext, pgettext

COURT_CARD = re.compile(r"\b[JQKA]\b")
MINUS = re.compile(r"(?<!\w)-(?=\d)")
SUIT = re.compile("[♠♥♦♣]")


def sentences(messages: Iterable[Mapping[str, Any]], names: Sequence[str] = ()) -> str:
    """Details are numbers, moves and cards, such as `−6`, `10♥` or `J, Q, K`; never a user's text.

    The detail `seat` stands for that one of the `names`.
    """
    return " ".join(
        gettext(message["text"])
        % {
            name: names[detail] if name == "seat" else local(detail)
            for name, detail in message["details"].items()
        }
        for message in messages
    )


def local(detail: object) -> str:
    letters = {
        "J": pgettext("card index", "J"),
        "Q": pgettext("card index", "Q"),
        "K": pgettext("card index", "K"),
        "A": pgettext("card index", "A"),
    }
    text = COURT_CARD.sub(lambda found: letters[found[0]], MINUS.sub("−", str(detail)))
    # The selector keeps phones from drawing a suit as an emoji.
    return SUIT.sub("\\g<0>\ufe0e", text)
