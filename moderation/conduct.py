"""Time out of the search and ranked play for leaving and stalling. It never touches a rating."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone

from games.engine.entries import Act, act_of
from games.engine.texts import N_
from games.models import Actor, Pulse, Table
from games.tables.policy import policy_of
from moderation import sanctions, strikes
from moderation.models import Conduct, Measure, Sanction

TIMEOUTS_THAT_STALL = 3
STALLED_FLAG = timedelta(minutes=3)
LEFT = N_("Leaving a ranked game.")
STALLED = N_("Stalling in a ranked game.")
UNRANKED = {LEFT: N_("Leaving a game with people."), STALLED: N_("Stalling in a game with people.")}


def judge(table: Table) -> None:
    offences, removed = _offences(table)
    # Whoever was cut off by the site's own outage may look like a leaver.
    excused = Pulse.objects.filter(
        outage_ended_at__gte=table.started_at or table.created_at
    ).exists()
    for seat in table.seats.filter(user__is_active=True).select_related("user"):
        conduct, _new = Conduct.objects.select_for_update().get_or_create(user=seat.user)
        if seat.index not in offences:
            if seat.place is not None and seat.index not in removed:
                strikes.forgive(conduct)
        elif not excused:
            offence = offences[seat.index]
            time_out = Sanction(
                measure=Measure.BAR,
                target=seat.user,
                table=table,
                reason=offence if policy_of(table).on_ladder else UNRANKED[offence],
                until=timezone.now() + strikes.next_time_out(conduct),
            )
            strikes.add(conduct, sanctions.impose(time_out))


def _offences(table: Table) -> tuple[dict[int, str], set[int]]:
    """What each seat did wrong, and the seats that the site itself took out of the game."""
    offences: dict[int, str] = {}
    removed: set[int] = set()
    timeouts: Counter[int] = Counter()
    since = table.started_at
    for entry, actor, at in table.moves.order_by("index").values_list(
        "entry", "actor", "created_at"
    ):
        kind = act_of(entry)
        # An aborted game may name a player whom it does not blame.
        seat = entry.get("blame" if kind == Act.ABORT and actor != Actor.HOUSE else "seat")
        if seat is None:
            pass
        elif kind in (Act.RESIGN, Act.ABORT) and actor == Actor.HOUSE:
            removed.add(seat)
        elif kind == Act.TIMEOUT:
            timeouts[seat] += 1
        elif (
            kind in (Act.ABORT, Act.LEAVE, Act.ABANDON)
            or (kind == Act.FLAG and entry.get("absent"))
            # Resigning to one rival is good manners; among several it spoils the others' game.
            or (kind == Act.RESIGN and table.seat_count > 2)
        ):
            offences[seat] = LEFT
        elif kind == Act.FLAG and since and at - since >= STALLED_FLAG:
            offences[seat] = STALLED
        since = at
    stalled = {seat: STALLED for seat, count in timeouts.items() if count >= TIMEOUTS_THAT_STALL}
    return stalled | offences, removed
