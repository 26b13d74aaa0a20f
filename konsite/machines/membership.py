"""A machine joins its site, and keeps comparing itself with the others.

Addresses of one Redis can be spelt in many ways, so they are not compared. Each machine leaves a
mark in its Redis instead, and looks there for the marks of the rest.
"""

import contextlib
import logging
import secrets
import threading
import time
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError
from django.db import Error
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from background import database
from backoffice import announcements
from core.types import Json
from games.engine import registry
from konsite.machines import keys
from konsite.models import Machine
from notifications import keys as push_keys
from realtime.online import cache_is_away

logger = logging.getLogger("kon.machines")
BEAT_SECONDS = 2
GONE_AFTER = timedelta(seconds=6)
MARK_SECONDS = 60
MUST_MATCH = {
    "secret": "has another secret key. Set the same KON_SECRET_KEY on every machine, or on none",
    "push": "has another push key. Set the same KON_PUSH_KEY on every machine, or on none",
}
SHOULD_MATCH = {
    "url": "another KON_URL",
    "release": "another release",
    "mail": "another KON_SMTP_URL",
    "limits": "another KON_RATE_LIMITS",
    "bots": "other bots (see KON_STOCKFISH)",
}


def running() -> QuerySet[Machine]:
    return Machine.objects.filter(seen_at__gt=timezone.now() - GONE_AFTER)


def own_traits() -> Json:
    return {
        "secret": salted_hmac("machine", "", algorithm="sha256").hexdigest()[:16],
        "push": push_keys.public_key(),
        "redis": bool(settings.REDIS_URL),
        "url": settings.SITE_URL,
        "release": settings.STATIC_VERSION,
        "mail": [settings.EMAIL_DELIVERY_BACKEND, settings.EMAIL_HOST],
        "limits": settings.RATE_LIMITS_ON,
        "bots": {game.name: list(game.all_levels) for game in registry.every()},
    }


class Member:
    """This `serve`, as one of the site's machines."""

    def __init__(self, name: str) -> None:
        self.row = Machine(code=secrets.token_hex(8), name=name)
        # Machines that seem to be apart, each with its `seen_at` when that was first noticed.
        self.suspected: dict[str, datetime] = {}
        self.said: list[str] = []

    def join(self) -> None:
        """Under the start lock. A machine that would split the site is refused."""
        keys.take_the_sites()
        self.row.traits = own_traits()
        while not (faults := self._faults()) and self.suspected:
            time.sleep(0.2)
        if faults:
            raise CommandError(f"This machine cannot join the site. {' '.join(faults)}")
        keys.offer_own()
        for other in self._others():
            logger.info("Joining %s", other)
            for trait, words in SHOULD_MATCH.items():
                if other.traits.get(trait) != self.row.traits[trait]:
                    logger.warning("The machine %s has %s", other, words)
        Machine.objects.filter(seen_at__lt=timezone.now() - timedelta(hours=1)).delete()
        self.row.started_for = announcements.restart_due().values_list("at", flat=True).first()
        self.beat()

    def beat(self) -> None:
        faults = self._faults()
        if faults and faults != self.said:
            logger.error("The site is split. %s", " ".join(faults))
        self.said, self.row.is_apart, self.row.seen_at = faults, bool(faults), timezone.now()
        self.row.save()
        # The warning of a restart stands until no machine is left that has yet to restart.
        if (at := self.row.started_for) and not running().exclude(started_for=at).exists():
            announcements.restart_due().filter(at=at).delete()
            self.row.started_for = None

    def leave(self) -> None:
        Machine.objects.filter(pk=self.row.code).delete()

    @contextlib.contextmanager
    def beating(self) -> Iterator[None]:
        stopped = threading.Event()

        def keep_beating() -> None:
            database.leave_pool()
            while not stopped.wait(BEAT_SECONDS):
                try:
                    self.beat()
                except Error:
                    # The workers say that the database is away.
                    database.close_connection()
            with contextlib.suppress(Error):
                self.leave()

        thread = threading.Thread(target=keep_beating, name="machine", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join(BEAT_SECONDS)

    def _others(self) -> list[Machine]:
        return list(running().exclude(pk=self.row.code).order_by("name"))

    def _faults(self) -> list[str]:
        """One counts once its machine has beaten again: the row may be that of a killed one, and
        a Redis that has just restarted has no marks.
        """
        cache.set(f"machine:{self.row.code}", True, MARK_SECONDS)
        self.row.reaches_redis = self.row.traits["redis"] and not cache_is_away()
        found = {other: fault for other in self._others() if (fault := self._fault(other))}
        self.suspected = {o.code: self.suspected.get(o.code, o.seen_at) for o in found}
        return [
            f"The machine {other} {fault}."
            for other, fault in found.items()
            if other.seen_at != self.suspected[other.code]
        ]

    def _fault(self, other: Machine) -> str:
        for trait, words in MUST_MATCH.items():
            if other.traits[trait] != self.row.traits[trait]:
                return words
        if not (self.row.traits["redis"] and other.traits["redis"]):
            return "serves this database too, so both need REDIS_URL to tell each other of moves"
        if other.reaches_redis and not self.row.reaches_redis:
            return "reaches its Redis, and this one does not. Check REDIS_URL"
        if other.reaches_redis and not cache.get(f"machine:{other.code}"):
            return (
                "uses another Redis. On every machine REDIS_URL must name the same server and "
                "number, and DATABASE_URL the same name of a database"
            )
        return ""
