"""Nobody loses time while the site is down.

Workers take a pulse every second. The first to find a gap moves every clock on by it.
"""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Pulse, Seat, Status, Table
from games.sitting import ABSENT_AFTER

logger = logging.getLogger("kon.outages")
LONGEST_GAP = timedelta(seconds=3)
TIME_TO_RECONNECT = timedelta(seconds=10)


def take_pulse() -> None:
    now = timezone.now()
    if Pulse.objects.filter(at__gte=now - LONGEST_GAP).update(at=now):
        return
    with transaction.atomic():
        pulse, _first = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
        now = timezone.now()
        gap = now - pulse.at
        if gap > LONGEST_GAP:
            logger.info("The site was down for %.0f s; clocks are moved on", gap.total_seconds())
            playing = Table.objects.filter(status=Status.PLAYING)
            stopped = playing.filter(turn_started__lte=pulse.at + LONGEST_GAP)
            stopped.update(turn_started=F("turn_started") + gap)
            seen = Seat.objects.filter(table__in=playing, seen_at__gte=pulse.at - ABSENT_AFTER)
            seen.update(seen_at=now)
            pulse.outage_ended_at = now
        pulse.at = now
        pulse.save()


def recovering() -> bool:
    """Whether players may still be on their way back, so that no clock may run out yet."""
    now = timezone.now()
    pulse = Pulse.objects.first()
    if pulse is None:
        return False
    just_ended = pulse.outage_ended_at and now - pulse.outage_ended_at < TIME_TO_RECONNECT
    return bool(just_ended) or now - pulse.at > LONGEST_GAP
