"""Moving this process's clock, so that the site's own code writes its past."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, tzinfo
from unittest import mock

from django.db import transaction
from django.utils import timezone

from games.jobs import ended_games


class Clock:
    def __init__(self, now: datetime) -> None:
        self.now = now

    def wait(self, seconds: float) -> None:
        self.now += timedelta(seconds=seconds)


@contextmanager
def at(moment: datetime) -> Iterator[Clock]:
    """One transaction, or a running server would find the games half played and overdue."""
    clock = Clock(moment)

    class Shifted(datetime):
        @classmethod
        def now(cls, tz: tzinfo | None = None) -> datetime:  # type: ignore[override]
            # No two rows share a moment, so lists keep their order.
            clock.wait(0.001)
            return clock.now.astimezone(tz)

    # The models' defaults hold `timezone.now` itself, so it is what that reads that must change.
    with mock.patch.object(timezone, "datetime", Shifted), transaction.atomic():
        yield clock
        ended_games.count_ended_games()
