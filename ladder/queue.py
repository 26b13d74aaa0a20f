"""The ranked queue. Waiting pages poll it, and each poll tries to make a table."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import blocks
from accounts.callers import Caller
from accounts.models import User
from games.actions.create import check_quota, seat_together
from games.actions.seating import check_ranked
from games.engine import registry
from games.engine.game import Game
from games.engine.options import Preset
from ladder import boards, ledger
from ladder.models import ALL_TIME, Rating, Ticket

FRESH = timedelta(seconds=5)
LAPSED = timedelta(minutes=2)
FIRST_RANGE = 100
WIDENING_A_SECOND = 15
TABLE_SIZES = (2, 4)


def enter(caller: Caller, game: Game[Any], preset: Preset, seats: int) -> None:
    check_ranked(caller)
    check_quota(caller)
    rating = Rating.objects.filter(
        user=caller.user, ladder=boards.key_of(game, preset), period=ALL_TIME
    ).first()
    now = timezone.now()
    wish = {"game": game.name, "preset": preset.key, "seats": seats}
    with transaction.atomic():
        Ticket.objects.filter(seen_at__lt=now - LAPSED).delete()
        if not Ticket.objects.filter(user=caller.user, table=None, **wish).update(seen_at=now):
            fields = {
                "rating": rating.shown if rating else ledger.START,
                "created_at": now,
                "seen_at": now,
            }
            Ticket.objects.update_or_create(
                user=caller.user, defaults=wish | fields | {"called_at": None, "table": None}
            )


def leave(user: User) -> None:
    Ticket.objects.filter(user=user, table=None).delete()


def ticket_of(user: User) -> Ticket | None:
    return Ticket.objects.filter(user=user, seen_at__gte=timezone.now() - LAPSED).first()


def waiting() -> QuerySet[Ticket]:
    fresh = Ticket.objects.filter(table=None, seen_at__gte=timezone.now() - FRESH)
    return fresh.select_related("user").order_by("created_at")


def reach(ticket: Ticket, now: datetime) -> int:
    """How far from their own rating the player accepts a rival by now."""
    return FIRST_RANGE + int(WIDENING_A_SECOND * (now - ticket.created_at).total_seconds())


def poll(user: User) -> Ticket | None:
    """Note that the player is still there. The ticket has a `table` once they are seated."""
    own = ticket_of(user)
    if own is None or own.table_id:
        return own
    if user.is_barred or user.is_banned:
        leave(user)
        return None
    with transaction.atomic():
        # One order of locks for every poller.
        pool = Ticket.objects.filter(game=own.game, preset=own.preset, seats=own.seats, table=None)
        tickets = list(pool.select_for_update(of=["self"]).select_related("user").order_by("pk"))
        now = timezone.now()
        if own := next((ticket for ticket in tickets if ticket.user == user), None):
            own.seen_at = now
            own.save(update_fields=["seen_at"])
            _call(_company(own, tickets, now), now)
    return ticket_of(user)


def _company(own: Ticket, tickets: list[Ticket], now: datetime) -> list[Ticket]:
    apart = blocks.kept_apart([ticket.user_id for ticket in tickets])
    company = [own]
    for ticket in sorted(tickets, key=lambda other: (abs(other.rating - own.rating), other.pk)):
        able = (
            now - ticket.seen_at <= FRESH
            and not ticket.user.is_barred
            and not ticket.user.is_banned
        )
        suits = all(
            ticket is not other
            and frozenset((ticket.user_id, other.user_id)) not in apart
            and abs(ticket.rating - other.rating) <= max(reach(ticket, now), reach(other, now))
            for other in company
        )
        if able and suits and len(company) < own.seats:
            company.append(ticket)
    return company if len(company) == own.seats else []


def _call(company: list[Ticket], now: datetime) -> None:
    """Seat the company only when each has polled since it was found: a closed tab never does."""
    if not company:
        return
    tickets = Ticket.objects.filter(pk__in=[ticket.pk for ticket in company])
    calls = [
        ticket.called_at
        for ticket in company
        if ticket.called_at and now - ticket.called_at <= FRESH
    ]
    if len(calls) < len(company):
        tickets.update(called_at=now)
    elif all(ticket.seen_at > max(calls) for ticket in company):
        game = registry.find(company[0].game)
        preset = next(preset for preset in game.presets if preset.key == company[0].preset)
        tickets.update(
            table=seat_together([ticket.user for ticket in company], game, preset.options)
        )
