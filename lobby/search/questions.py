"""Asking a company whether it will play, and telling its players how their search stands."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Case, Value, When
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from games.engine import registry
from lobby.models import Ending, Search
from lobby.search import durations
from notifications.inbox import notify, withdraw
from notifications.kinds import Kind, declare
from realtime import online, pages

ANSWER_WITHIN = timedelta(seconds=25)
STATE = "search"
RIVAL_FOUND = declare(
    Kind(
        "rival_found",
        gettext_lazy("A rival is found"),
        lambda said: (
            gettext("%(game)s: a rival is found. Answer, and the game begins.")
            % {"game": gettext(registry.find(said["game"]).title)}
        ),
        looking=lambda item: online.is_looking(item.user_id),
        needs_action=True,
        fresh_for=ANSWER_WITHIN,
    )
)


def begin(companies: Sequence[Sequence[Search]], now: datetime, ranked: bool) -> None:
    """One write for all the companies of one size."""
    for size in {len(company) for company in companies}:
        alike = [[ticket.pk for ticket in company] for company in companies if len(company) == size]
        names = Case(*(When(pk__in=ids, then=Value(secrets.token_hex(8))) for ids in alike))
        Search.objects.filter(pk__in=[pk for ids in alike for pk in ids], call="").update(
            call=names, call_size=size, call_is_ranked=ranked, called_at=now
        )
    for company in companies:
        tell(company)


def end(tickets: Sequence[Search]) -> None:
    """These players go on searching."""
    if tickets:
        asked = Search.objects.filter(pk__in=[ticket.pk for ticket in tickets], table=None)
        asked.filter(call__in={ticket.call for ticket in tickets}).update(
            call="", called_at=None, notified=False
        )
        tell(tickets)


def drop(tickets: Sequence[Search], why: Ending = Ending.GAVE_UP) -> None:
    """These players' searches are over."""
    if tickets:
        over = Search.objects.filter(pk__in=[ticket.pk for ticket in tickets], table=None)
        if over.delete()[0]:
            durations.note(tickets, why)
        tell(tickets)


def remind(ticket: Search) -> None:
    path = reverse("queue", args=[ticket.game])
    notify(ticket.user, RIVAL_FOUND, path, f"rival:{ticket.call}", arguments={"game": ticket.game})
    if not Search.objects.filter(pk=ticket.pk, call=ticket.call).update(notified=True):
        withdraw(ticket.user_id, f"rival:{ticket.call}")


def tell(tickets: Sequence[Search]) -> None:
    """The tickets are as they were read before the change."""
    for ticket in tickets:
        if ticket.notified:
            withdraw(ticket.user_id, f"rival:{ticket.call}")
        pages.state_changed(ticket.user_id, STATE)
