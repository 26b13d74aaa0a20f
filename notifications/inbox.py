"""What other apps call: `notify` and `withdraw`. See docs/internals/notifications.md."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Left
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import Block, User
from core.prepared import Prepared
from notifications import delivery
from notifications.kinds import KINDS, Kind
from notifications.models import Device, Mention, Notification
from realtime import pages

SENDER_CAPS = ((10, 3600), (30, 86_400))
"""One player causes another at most so many notifications in so many seconds."""
LIFE = timedelta(days=60)
WITHDRAWN_LIFE = timedelta(days=15)
PAGE = 30
MOST_ON_BELL = 100
BATCH = 500


@transaction.atomic
def notify(
    user: User,
    kind: Kind,
    url: str,
    key: str,
    *,
    sender: User | None = None,
    players: Mapping[str, User] | None = None,
    arguments: Mapping[str, Any] | None = None,
) -> Notification | None:
    """Put an item in the user's inbox, as part of the caller's transaction.

    A key is used once for each user, even after it is withdrawn. Give a `sender` when another
    player chose to cause this: blocks and the cap then apply, and the words get their name as
    `sender`. Nothing is made for a repeat, a block or the cap, and the sender must not be told.
    """
    if KINDS.get(kind.name) is not kind:
        raise ValueError(f"The kind of notification {kind.name!r} is not declared.")
    if not (url.startswith("/") and url_has_allowed_host_and_scheme(url, None)):
        raise ValueError(f"A notification leads to a path of this site, not to {url!r}.")
    if not user.is_active or (sender and not _may_send(sender, user)):
        return None
    fields = {"kind": kind.name, "url": url, "sender": sender, "arguments": dict(arguments or {})}
    item, created = Notification.objects.get_or_create(
        user=user, key=key, defaults=fields | {"created_at": timezone.now()}
    )
    if not created:
        return None
    named = dict(players or {}) | ({"sender": sender} if sender else {})
    Mention.objects.bulk_create(
        Mention(notification=item, role=role, player=player) for role, player in named.items()
    )
    delivery.begin(item)
    pages.state_changed(user.pk, "bell")
    return item


def _may_send(sender: User, user: User) -> bool:
    if Block.objects.filter(blocker=user, blocked=sender).exists():
        return False
    # Guests cost nothing to make, so all of them count as one sender.
    by = {"sender__is_guest": True} if sender.is_guest else {"sender": sender}
    sent, now = Notification.objects.filter(user=user, **by), timezone.now()
    return all(
        sent.filter(created_at__gt=now - timedelta(seconds=seconds)).count() < most
        for most, seconds in SENDER_CAPS
    )


def withdraw(user: User | int, key: str = "", *, prefix: str = "") -> None:
    """Take back the item with this key, or all whose keys begin so. What is unsent stays so."""
    if bool(key) == bool(prefix):
        raise ValueError("Give either a key or a prefix.")
    user_id = user if isinstance(user, int) else user.pk
    items = Notification.objects.filter(withdrawn=False)
    # On SQLite `startswith` ignores case, and tables' codes do not.
    by_prefix = items.alias(start=Left("key", len(prefix) or 1)).filter(start=prefix)
    change(user_id, items.filter(key=key) if key else by_prefix, withdrawn=True)


def mark_read(user: User, ids: Collection[int]) -> None:
    change(user.pk, Notification.objects.filter(pk__in=ids, read=False), read=True)


def change(user_id: int, items: QuerySet[Notification], **fields: bool) -> None:
    own = items.filter(user=user_id)
    # Most calls find nothing, and those should not wait for SQLite's one writer.
    if own.exists():
        own.update(held=False, **fields)
        pages.state_changed(user_id, "bell")


def page(user: User, before: int | None = None) -> tuple[list[Notification], int | None]:
    """The newest items, and the `before` of the next page if there is one."""
    items = Notification.objects.filter(user=user).standing().with_players().order_by("-pk")
    found = list((items.filter(pk__lt=before) if before else items)[: PAGE + 1])
    return found[:PAGE], found[PAGE - 1].pk if len(found) > PAGE else None


@Prepared
def _unread(user: Any) -> QuerySet[Notification, Any]:
    unread = Notification.objects.filter(user=user, withdrawn=False, read=False)
    return unread.order_by("-pk").values_list("pk", "kind", "url")[:MOST_ON_BELL]


def bell(user: User) -> dict[str, Any]:
    """The unread items, each with the page that reads it by being opened, if one does."""
    return {
        "unread": [
            {"id": pk, "read_at": None if KINDS[kind].needs_action else url}
            for pk, kind, url in _unread(user.pk)
            if kind in KINDS
        ]
    }


def prune() -> None:
    now = timezone.now()
    for old in (
        Notification.objects.filter(created_at__lt=now - LIFE),
        Notification.objects.filter(created_at__lt=now - WITHDRAWN_LIFE, withdrawn=True),
        # Its session has run out by now, which is as good as signing out.
        Device.objects.filter(renewed_at__lt=now - timedelta(seconds=settings.SESSION_COOKIE_AGE)),
    ):
        while batch := list(old.values_list("pk", flat=True)[:BATCH]):
            old.filter(pk__in=batch).delete()
