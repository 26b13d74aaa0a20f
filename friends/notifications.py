"""Notifications of a challenge and of its answer."""

from collections.abc import Mapping
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy
from django.utils.translation import gettext as _

from friends import challenges
from games.actions.invitations import LIFE
from games.engine import registry
from games.models import Answer, Invitation, Occasion, table_path
from games.tables.editing import Edit
from notifications.inbox import notify, withdraw
from notifications.kinds import Kind
from notifications.models import Notification
from realtime import online


def _in_words(said: Mapping[str, Any]) -> str:
    return {
        "challenge": _("%(game)s: %(sender)s challenges you."),
        "rematch": _("%(game)s: %(sender)s offers a rematch."),
        "recall": _("%(game)s: %(sender)s is ready to play, and waits for you."),
        "accepted": _("%(game)s: %(rival)s accepts your challenge."),
        "declined": _("%(game)s: %(rival)s declines your challenge."),
        "expired": _("%(game)s: your challenge has expired with no answer from %(rival)s."),
    }[said["news"]] % {**said, "game": gettext(registry.find(said["game"]).title)}


def _sees_challenge(item: Notification) -> bool:
    """The front page and the friends' page list it, and a result offers its rematch."""
    paths = [item.url, reverse("home"), reverse("friends"), item.arguments.get("result")]
    return any(path and online.is_looking(item.user_id, path) for path in paths)


def _sees_table(item: Notification) -> bool:
    return online.is_looking(item.user_id, item.url)


LABEL = gettext_lazy("A challenge and its answer")
CHALLENGE = Kind(
    "challenge",
    LABEL,
    _in_words,
    mail=True,
    looking=_sees_challenge,
    needs_action=True,
    fresh_for=LIFE,
)
ANSWER = Kind("challenge_answer", LABEL, _in_words, mail=True, looking=_sees_table)


def tell(edit: Edit, invitation: Invitation, **signal: Any) -> None:
    # A player who is invited to a table again has a new row, which replaces the old one.
    prefix = f"challenge:{edit.table.code}:"
    withdraw(invitation.user_id, prefix=prefix)
    if invitation.answer == Answer.OPEN:
        _tell_invited(edit, invitation, f"{prefix}{invitation.pk}")
    elif invitation.answer != Answer.WITHDRAWN:
        _tell_host(edit, invitation)


def _tell_invited(edit: Edit, invitation: Invitation, key: str) -> None:
    user, sender, table = invitation.user, invitation.sender, edit.table
    said = {"game": table.game, "news": invitation.occasion}
    if invitation.occasion == Occasion.REMATCH:
        if not challenges.welcomes(user, sender):
            return
        said["result"] = table_path(table.previous.code)
    notify(user, CHALLENGE, table.get_absolute_url(), key, sender=sender, arguments=said)


def _tell_host(edit: Edit, invitation: Invitation) -> None:
    table, rival = edit.table, invitation.user
    host = next((seat.user for seat in edit.people if seat.user_id == table.creator_id), None)
    # A rematch that nobody took up is no news.
    is_idle = (invitation.occasion, invitation.answer) == (Occasion.REMATCH, Answer.EXPIRED)
    if host is None or host == rival or is_idle or host.blocks.filter(blocked=rival).exists():
        return
    key = f"answer:{invitation.pk}:{invitation.answer}"
    said = {"game": table.game, "news": invitation.answer}
    notify(host, ANSWER, table.get_absolute_url(), key, players={"rival": rival}, arguments=said)
