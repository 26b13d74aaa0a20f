"""Clearing away what nobody will come back for. Logs are never deleted."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import PROTECT, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.actions import endings
from games.engine.entries import Act, TableEntry, VoidReason
from games.models import Actor, Seat, Status, Table
from games.tables.editing import editing

INVITATION_LIFE = timedelta(days=3)
UNFINISHED_LIFE = timedelta(days=30)
HELD_LIFE = timedelta(days=365)
"""A device may be playing its game all the while, with no network."""
GUEST_LIFE = timedelta(days=30)
BATCH = 200


def clean_up() -> None:
    now = timezone.now()
    for status, life in ((Status.WAITING, INVITATION_LIFE), (Status.PLAYING, UNFINISHED_LIFE)):
        seen = Seat.objects.filter(table=OuterRef("pk"), seen_at__gte=now - life)
        idle = Table.objects.filter(~Exists(seen), status=status, created_at__lt=now - life)
        # A slow game ends by its own clock, however long nobody looks at it.
        idle = idle.exclude(status=Status.PLAYING, turn_days__isnull=False, paused=False)
        lately = Seat.objects.filter(table=OuterRef("pk"), seen_at__gte=now - HELD_LIFE)
        idle = idle.exclude(Exists(lately), played_seconds__isnull=False)
        for code in idle.values_list("code", flat=True)[:BATCH]:
            with editing(code) as edit:
                if edit.game.solo and edit.playing:
                    edit.log(TableEntry(table=Act.CLOSE), Actor.HOUSE)
                elif edit.policy.on_computer_ladder and edit.playing:
                    endings.withdraw(edit, edit.people[0], Act.LEAVE, Actor.HOUSE)
                else:
                    endings.abort(edit, VoidReason.IDLE)
    never_begun = Q(status=Status.ABORTED, started_at=None, ended_at__lt=now - INVITATION_LIFE)
    empty = Table.objects.filter(never_begun, chat=None).values_list("pk", flat=True)
    Table.objects.filter(pk__in=list(empty[:BATCH])).delete()
    traceless = User.objects.filter(
        # A guest whom a game, a message or a report names is kept.
        *(~Exists(rows) for rows in _traces()),
        is_guest=True,
        banned_until=None,
        last_used__lt=now - GUEST_LIFE,
    )
    User.objects.filter(pk__in=list(traceless.values_list("pk", flat=True)[:BATCH])).delete()
    Session.objects.filter(expire_date__lt=now).delete()


def _traces() -> list[QuerySet[Any]]:
    links = [link for link in User._meta.related_objects if link.on_delete is PROTECT]
    return [
        link.related_model._default_manager.filter(**{link.field.name: OuterRef("pk")})
        for link in links
    ]
