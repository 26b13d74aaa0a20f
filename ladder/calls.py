"""Asking a company whether it will play, and telling its players how their search stands."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Case, Value, When
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from games.engine import registry
from ladder import waits
from ladder.models import Ticket, WaitEnd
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


def begin(companies: Sequence[Sequence[Ticket]], now: datetime, ranked: bool) -> None:
    """One write for all the companies of one size."""
    for size in {len(company) for company in companies}:
        alike = [[ticket.pk for ticket in company] for company in companies if len(company) == size]
        names = Case(*(When(pk__in=ids, then=Value(secrets.token_hex(8))) for ids in alike))
        Ticket.objects.filter(pk__in=[pk for ids in alike for pk in ids], call="").update(
            call=names, call_size=size, call_is_ranked=ranked, called_at=now
        )
    for company in companies:
        tell(company)


def end(tickets: Sequence[Ticket]) -> None:
    """These players go on searching."""
    if tickets:
        asked = Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets], table=None)
        asked.filter(call__in={ticket.call for ticket in tickets}).update(
            call="", called_at=None, notified=False
        )
        tell(tickets)


def drop(tickets: Sequence[Ticket], why: WaitEnd = WaitEnd.GAVE_UP) -> None:
    """These players' searches are over."""
    if tickets:
        if Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets]).delete()[0]:
            waits.note(tickets, why)
        tell(tickets)


def remind(ticket: Ticket) -> None:
    path = reverse("queue", args=[ticket.game])
    notify(ticket.user, RIVAL_FOUND, path, f"rival:{ticket.call}", arguments={"game": ticket.game})
    if not Ticket.objects.filter(pk=ticket.pk, call=ticket.call).update(notified=True):
        withdraw(ticket.user_id, f"rival:{ticket.call}")


def tell(tickets: Sequence[Ticket]) -> None:
    """The tickets are as they were read before the change."""
    for ticket in tickets:
        if ticket.notified:
            withdraw(ticket.user_id, f"rival:{ticket.call}")
        pages.state_changed(ticket.user_id, STATE)
