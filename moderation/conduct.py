"""Time out of the ranked queue for leaving and stalling. It has nothing to do with ratings."""

import math
from collections import Counter
from datetime import timedelta

from django.utils import timezone

from games.engine.texts import N_
from games.models import Pulse, Table
from moderation import sanctions
from moderation.models import Conduct, Measure, Sanction

TIME_OUT = [timedelta(minutes=minutes) for minutes in (2, 10, 30, 120, 720, 1440, 4320)]
FORGIVEN_A_GAME = 0.2
TIMEOUTS_THAT_STALL = 3
STALLED_FLAG = timedelta(minutes=3)
LEFT = N_("Leaving a ranked game.")
STALLED = N_("Stalling in a ranked game.")


def judge(table: Table) -> None:
    offences = _offences(table)
    # Whoever was cut off by the site's own outage may look like a leaver.
    excused = Pulse.objects.filter(
        outage_ended_at__gte=table.started_at or table.created_at
    ).exists()
    for seat in table.seats.filter(user__is_active=True).select_related("user"):
        conduct, _new = Conduct.objects.select_for_update().get_or_create(user=seat.user)
        if seat.index not in offences:
            conduct.strikes = max(
                0.0, round(conduct.strikes - FORGIVEN_A_GAME * (seat.place is not None), 1)
            )
        elif not excused:
            conduct.strikes = min(len(TIME_OUT), conduct.strikes + 1)
            until = timezone.now() + TIME_OUT[math.floor(conduct.strikes) - 1]
            sanctions.impose(
                Sanction(
                    measure=Measure.BAR,
                    target=seat.user,
                    table=table,
                    reason=offences[seat.index],
                    until=until,
                )
            )
        conduct.save()


def _offences(table: Table) -> dict[int, str]:
    log = list(table.moves.order_by("index").values_list("entry", "created_at"))
    offences: dict[int, str] = {}
    timeouts: Counter[int] = Counter()
    for (_earlier, since), (entry, at) in zip([(None, table.started_at), *log], log, strict=False):
        kind = entry.get("table")
        if kind == "timeout":
            timeouts[entry["seat"]] += 1
        elif kind == "abort" and "blame" in entry:
            offences[entry["blame"]] = LEFT
        # Resigning to one rival is good manners; among several it spoils the others' game.
        elif kind == "leave" or (kind == "resign" and table.seat_count > 2):
            offences[entry["seat"]] = LEFT
        elif kind == "flag" and since and at - since >= STALLED_FLAG:
            offences[entry["seat"]] = STALLED
    return {
        seat: STALLED for seat, count in timeouts.items() if count >= TIMEOUTS_THAT_STALL
    } | offences
