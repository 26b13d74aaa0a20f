"""Adapters for what the table layer replaced."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.utils import timezone

from accounts.callers import Caller
from games import signals
from games.engine.game import Json
from games.jobs import pool
from games.models import Kind, Move, Pulse, Seat, Table
from games.tables import availability, broadcast, frames, schedule, sql
from games.tables.availability import Action
from games.tables.denials import refuse
from games.tables.outages import Uptime
from games.tables.policy import POLICIES
from games.tables.snapshot import Snapshot

ABSENCE_SECONDS = 60
OPENING_SECONDS = POLICIES[Kind.CASUAL].opening_seconds
RANKED_OPENING_SECONDS = POLICIES[Kind.RANKED].opening_seconds
MISSES_TO_LEAVE = POLICIES[Kind.RANKED].misses_to_leave
STAND_IN_LEVEL = "medium"


def _of_sitting(today: Callable[[Snapshot], Any]) -> Callable[..., Any]:
    return lambda sitting: today(sitting)


pace = _of_sitting(schedule.pace_of)
next_step = _of_sitting(schedule.next_step_of)
chance_seconds = _of_sitting(schedule.chance_pause)
takes_entropy = _of_sitting(schedule.wants_entropy)
is_picked = _of_sitting(schedule.has_picked_deal)
nobody_in_game = _of_sitting(schedule.only_bots_play)
banks_run = _of_sitting(lambda s: s.table.time_control.has_bank and s.everybody_moved)
hints_allowed = _of_sitting(lambda s: s.game.has_hints and s.policy.hints)
is_ranked = property(lambda table: table.kind == Kind.RANKED)
wins = property(lambda seat: Snapshot.read(seat.table.code).wins_of(seat))


def may_rush(sitting: Snapshot) -> bool:
    can = (availability.allowed(sitting, seat) for seat in sitting.people)
    return sitting.table.rushed or any(Action.RUSH in actions for actions in can)


def allowance(sitting: Snapshot, seat: Seat) -> float | None:
    return sitting.clock.allowance(seat.index)


def shared(sitting: Snapshot) -> Json:
    rematch = sitting.table.rematch
    return {
        **frames.public_part(sitting),
        "players": frames.players(sitting),
        "rematch": rematch.code if rematch else None,
    }


def personal(sitting: Snapshot, own: Seat | None, moves: list[Move]) -> Json:
    return dict(frames.seat_part(sitting, own, moves))


def for_seat(sitting: Snapshot, own: Seat | None, moves: list[Move], origin: str) -> Json:
    return dict(frames.frame_for(sitting, own, moves, origin))


def table_saved(sitting: Snapshot, moves: list[Move], changed: bool) -> None:
    broadcast.saved(sitting, moves, changed)


def table_message(sitting: Snapshot, moves: list[Move]) -> Json:
    return broadcast.frames_message(sitting, moves)


def may_seat_bots(self: Snapshot, seat: Seat) -> bool:
    return self.policy.host_seats_bots and self.table.creator_id == seat.user_id


def require_play(edit: Snapshot, seat: Seat) -> None:
    availability.require(Action.RESIGN, edit, seat)


def check_ranked(caller: Caller) -> None:
    refuse(POLICIES[Kind.RANKED].deny_sitter(caller.user, caller.by_token))


def read(code: str) -> tuple[Table, list[Seat]] | None:
    rows = sql.read_rows(code)
    return (rows.table, rows.seats) if rows else None


def recovering() -> bool:
    until = Uptime.of(Pulse.objects.first(), timezone.now()).recovering_until
    return until is not None and until > timezone.now()


def submit(label: str, work: Callable[..., Any], *arguments: Any) -> pool.Thought:
    return pool.enqueue(pool.Priority.MOVE, label, work, *arguments)


def wait_for(label: str, work: Callable[..., Any], *arguments: Any) -> Any:
    return pool.result(pool.Priority.HINT, label, work, *arguments)


class Outlets:
    """Callbacks for the news of tables."""

    publish: Callable[[str, Json], None] | None = None
    wake: Callable[[str, datetime | None], None] | None = None
    ended: Callable[[], None] | None = None


def _publish(group: str, message: Json) -> bool:
    if Outlets.publish:
        Outlets.publish(group, message)
    return Outlets.publish is not None


def _follow_table(snapshot: Snapshot, **signal: Any) -> None:
    if Outlets.wake:
        Outlets.wake(snapshot.table.code, snapshot.table.wake_at)
    if Outlets.ended and not snapshot.table.counted:
        Outlets.ended()


broadcast.attach(_publish, first=True)
signals.table_saved.connect(_follow_table)
