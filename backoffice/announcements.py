"""The page socket's topic `announcements`, which also carries the warning of a restart.

Each worker reads them every few seconds and serves its pages from memory. So pages cost no
queries, a start or an end needs no timer, and a command can reach a server that has no Redis.
"""

import zlib
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.forms import model_to_dict
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from core.prepared import Prepared
from core.problems import Problem
from core.types import Json
from owner.models import Announcement, Restart
from realtime import pages

TOPIC = "announcements"
READ_SECONDS = 3
USUAL_WARNING_MINUTES, LONGEST_WARNING_MINUTES = 5, 120
OVERDUE = timedelta(minutes=10)
"""A warning whose restart never came is dropped after this."""


class InForce(NamedTuple):
    restart: Json | None
    announcements: list[Json]


_known: InForce | None = None


def warn_of_restart(minutes: int) -> None:
    if not 1 <= minutes <= LONGEST_WARNING_MINUTES:
        message = _("A warning is given from 1 to %(most)s minutes ahead.")
        raise Problem("bad_request", message % {"most": LONGEST_WARNING_MINUTES})
    Restart.objects.update_or_create({"at": timezone.now() + timedelta(minutes=minutes)}, pk=1)


def end_warning() -> None:
    Restart.objects.all().delete()


@Prepared
def _restarts(since: Any) -> QuerySet[Restart]:
    return Restart.objects.filter(at__gt=since)


@Prepared
def _shown(now: Any) -> QuerySet[Announcement]:
    return Announcement.objects.filter(starts_at__lte=now, ends_at__gt=now).order_by("-starts_at")


def restart_due() -> QuerySet[Restart]:
    return _restarts.build(timezone.now() - OVERDUE)


def on_show() -> QuerySet[Announcement]:
    """The newest first."""
    return _shown.build(timezone.now())


def keep_up() -> None:
    global _known
    before, _known = _known, _read()
    if before not in (None, _known):
        pages.topic_changed(TOPIC)


def _read() -> InForce:
    now = timezone.now()
    restart = _restarts.first(now - OVERDUE)
    return InForce({"at": restart.at} if restart else None, list(map(model_to_dict, _shown(now))))


def snapshot(key: str) -> Json:
    """The most urgent first. The words come from here, so that no page carries them in vain."""
    restart, announcements = _known or _read()
    shown = [*map(_warning, [restart] if restart else []), *map(_announced, announcements)]
    words = {"close": _("Close"), "more": _("Learn more"), "dismiss": _("Got it")}
    return {"announcements": shown, "words": words} if shown else {"announcements": []}


def _warning(restart: Json) -> Json:
    at = restart["at"].timestamp()
    return {
        "id": f"restart-{at:.0f}",
        "title": _("The site restarts"),
        "text": _("Games are kept, and clocks stop while the site is away."),
        "brief": [_("Restart"), _("Games are kept")],
        "at": at,
        "within": _("in %(time)s"),
        "due": _("any moment now"),
        "until": at + OVERDUE.total_seconds(),
    }


def _announced(row: Json) -> Json:
    language = "en" if get_language() == "en" and row["text_en"] else "ru"
    # New words are shown again to those who dismissed the old ones.
    version = zlib.crc32(f"{row['text']}\n{row['text_en']}\n{row['link']}".encode())
    return {
        "id": f"{row['id']}-{version}",
        "title": _("Announcement"),
        "text": row["text_en" if language == "en" else "text"],
        "language": language,
        "link": row["link"],
        "until": row["ends_at"].timestamp(),
    }


def with_time(shared: Json, viewer: pages.Viewer) -> Json:
    """The site's clock as the frame is sent, since a device's own may be wrong."""
    return shared | {"now": timezone.now().timestamp()} if shared[TOPIC] else shared
