"""Playing the cards of somebody's finished game, and telling them of it."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.callers import Caller
from accounts.models import User
from games.actions.create import Order, create
from games.models import Kind, Status, Table
from games.tables import same_cards
from notifications import kinds
from notifications.inbox import notify

PLAYED = kinds.Kind(
    "same_cards",
    gettext_lazy("A friend has played my cards"),
    lambda said: _("%(sender)s: a result with your cards is in. Compare it with yours.") % said,
)


def start(caller: Caller, original: Table) -> Table:
    """The caller's table with these cards: the one that they already have, or a new one.

    It is practice, so it counts for no rating, statistic or award.
    """
    seats = list(original.seats.all())
    bots = [seat.bot for seat in seats if seat.bot]
    own_seat = next(seat.index for seat in seats if not seat.bot)
    order = Order(original.game, original.seat_count, original.options, bots, own_seat=own_seat)
    with transaction.atomic():
        # Two taps of one player take turns.
        User.objects.lock(caller.user.pk)
        begun = same_cards.own_table(original, caller.user)
        return begun or create(caller, order, kind=Kind.PRACTICE, same_cards=original).table


def tell_host(table: Table, **signal: Any) -> None:
    if table.same_cards and table.status == Status.FINISHED:
        host, friend = (same_cards.attempt_at(each).user for each in (table.same_cards, table))
        url = reverse("same-cards", args=[table.same_cards.code])
        if host != friend:
            notify(host, PLAYED, url, f"same-cards:{table.code}", sender=friend)
