"""Table chat: who may say what, and who hears it."""

import unicodedata
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import abuse, callers, limits
from accounts.callers import Caller
from accounts.models import Block, User
from accounts.problems import Problem
from games import broadcast
from games.engine.game import Json
from games.models import ChatLine, Table
from games.sitting import Sitting

LONGEST_MESSAGE = 200
SHOWN_LINES = 100
PHRASES = {
    "hello": gettext_lazy("Hello!"),
    "luck": gettext_lazy("Good luck!"),
    "nice": gettext_lazy("Nice move!"),
    "oops": gettext_lazy("Oops!"),
    "thanks": gettext_lazy("Thanks for the game!"),
    "again": gettext_lazy("One more?"),
}


@dataclass(frozen=True)
class Ears:
    """What one listener does not hear."""

    blocked: frozenset[int] = frozenset()
    registered: bool = False

    def hears_spectators(self, seated: bool, live: bool, ranked: bool) -> bool:
        # A ranked player must not listen in from a private window.
        return not live or (not seated and (self.registered or not ranked))

    @classmethod
    def of(cls, caller: Caller | None) -> "Ears":
        if caller is None:
            return cls()
        blocked = Block.objects.filter(blocker=caller.user).values_list("blocked", flat=True)
        return cls(frozenset(blocked), not caller.user.is_guest)

    def filter(self, message: Json, seated: bool) -> Json | None:
        """The frame that a chat broadcast becomes for this listener, if any."""
        if message["type"] == "chat_hidden":
            return {"type": "chat", "lines": [], "hidden": [message["id"]]}
        apart = not self.hears_spectators(seated, message["live"], message["ranked"])
        if message["user"] in self.blocked or (apart and message["line"]["spectator"]):
            return None
        return {"type": "chat", "lines": [message["line"]]}


def say(code: str, caller: Caller, phrase: object, text: object) -> None:
    sitting = Sitting.read(code)
    sitting.check_viewer(caller)
    # Read afresh: a sanction must hold even if its broadcast was lost.
    user = User.objects.get(pk=caller.user.pk)
    callers.refuse_banned(user)
    if user.is_muted or not user.is_active:
        raise Problem("forbidden", _("Chat is closed to you for now. The notices page says why."))
    if phrase is not None:
        if not isinstance(phrase, str) or phrase not in PHRASES:
            raise Problem("bad_request", _("There is no such quick phrase."))
        words = {"phrase": phrase}
    elif user.is_guest:
        raise Problem("forbidden", _("Guests may use the quick phrases only."))
    else:
        words = {"text": _cleaned(text)}
    limits.spend("chat", user.pk)
    spectator = sitting.own_seat(user) is None
    _announce(
        ChatLine.objects.create(table=sitting.table, user=user, by_spectator=spectator, **words)
    )


def heard(table: Table, seated: bool, ears: Ears) -> list[Json]:
    lines = table.chat.filter(hidden=False).exclude(user__in=ears.blocked).select_related("user")
    if not ears.hears_spectators(seated, table.is_open, table.is_ranked):
        lines = lines.filter(by_spectator=False)
    return [_shown(line) for line in reversed(lines.order_by("-pk")[:SHOWN_LINES])]


def set_hidden(line: ChatLine, hidden: bool) -> None:
    line.hidden = hidden
    line.save(update_fields=["hidden"])
    if hidden:
        _send(line, {"type": "chat_hidden", "id": line.pk})
    else:
        _announce(line)


def _cleaned(text: object) -> str:
    if isinstance(text, str) and len(text) > LONGEST_MESSAGE:
        raise Problem(
            "too_large", _("A message is at most %(size)s characters.") % {"size": LONGEST_MESSAGE}
        )
    words = " ".join(text.split()) if isinstance(text, str) else ""
    # The joiner stays: emoji are built with it.
    kept = (c for c in words if c == "\u200d" or not unicodedata.category(c).startswith("C"))
    if not (cleaned := "".join(kept).strip()):
        raise Problem("bad_request", _("The message is empty."))
    return cleaned


def _shown(line: ChatLine) -> Json:
    return {
        "id": line.pk,
        "name": line.user.name,
        "guest": line.user.is_guest,
        "spectator": line.by_spectator,
        "phrase": line.phrase or None,
        "text": abuse.masked(line.text),
    }


def _announce(line: ChatLine) -> None:
    room = {"live": line.table.is_open, "ranked": line.table.is_ranked}
    _send(line, {"type": "chat", "user": line.user_id, "line": _shown(line), **room})


def _send(line: ChatLine, message: Json) -> None:
    transaction.on_commit(lambda: broadcast.send(broadcast.group_of(line.table.code), message))
