"""What a table does by itself when its time comes. The row lock makes each step happen once."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from random import SystemRandom
from typing import Any

from django.utils import timezone

from background.pool import Priority
from core import work
from games import metrics
from games.actions import endings, timeouts
from games.engine.entries import Act, MoveEntry, TableEntry, VoidReason
from games.engine.texts import Refusal
from games.jobs import pool_jobs
from games.models import Actor, Seat, Table
from games.tables import schedule
from games.tables.editing import Edit, editing
from games.tables.schedule import Step, Task
from games.tables.snapshot import Snapshot

logger = logging.getLogger("kon.bots")
LEASE = timedelta(seconds=4)
"""A worker that stops renewing its claim on a bot's turn loses it after this long."""


@dataclass(frozen=True)
class Job:
    """Thinking to do away from the lock: a bot's move, or with no seat a picked deal."""

    code: str
    length: int
    seat: int | None
    label: str
    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    paced: bool = False

    @property
    def priority(self) -> Priority:
        return Priority.DEAL if self.seat is None else Priority.MOVE


def advance(code: str) -> Job | None:
    with editing(code, playing=True) as edit:
        work.identify(payer_of(edit))
        edit.mark_missing()
        step = schedule.next_step_of(edit)
        if step is None or step.at > edit.now:
            return None
        if not _deserted(edit, step):
            job = _take(edit, step)
            if job:
                edit.table.lease_until = edit.now + LEASE
            return job
        if schedule.only_bots_play(edit):
            edit.log(TableEntry(table=Act.CLOSE), Actor.HOUSE)
        else:
            edit.table.paused = True
        return None


def foreseen(saved: Snapshot) -> Job | None:
    """The bot's thinking that `advance` will give next, unless the table changes first.

    Begun from here it needs no edit of its own, and has no lease until it is renewed.
    """
    step = schedule.next_step_of(saved)
    if not (step and step.what == Task.BOT and step.seat) or saved.table.lease_until:
        return None
    is_instant = _bot_of(saved, step.seat) in saved.game.instant_bots
    return None if is_instant or _deserted(saved, step) else _bot_job(saved, step.seat)


def renew(job: Job) -> None:
    held = Table.objects.filter(code=job.code, position__length=job.length)
    held.update(lease_until=timezone.now() + LEASE)


def finish(job: Job, answer: Any) -> None:
    """Log what the thinking gave, or a safe move if that is None or illegal."""
    with editing(job.code, playing=True) as edit:
        if not edit.playing or edit.length != job.length:
            return
        if job.seat is not None:
            _bot_move(edit, edit.seats[job.seat], answer)
        elif answer is not None:
            edit.log(answer, Actor.HOUSE)
        else:
            endings.abort(edit, VoidReason.NO_DEAL)


def payer_of(snapshot: Snapshot) -> int | None:
    """Whose share the table's bots and deals come out of: its creator's, while they sit at it."""
    users, creator = [seat.user_id for seat in snapshot.people], snapshot.table.creator_id
    return users[0] if users and creator not in users else creator


def _deserted(snapshot: Snapshot, step: Step) -> bool:
    """Nobody is there to see the table go on. A clock that must end the game still runs."""
    if not snapshot.policy.pauses or (step.what == Task.TIMEOUT and timeouts.is_final(snapshot)):
        return False
    is_watched = any(map(snapshot.is_present, snapshot.people))
    return not is_watched and not schedule.is_played_out(snapshot)


def _take(edit: Edit, step: Step) -> Job | None:
    table, seat = edit.table, step.seat
    if seat is None:
        if edit.deal():
            return None
        arguments = (table.game, table.rules, edit.match.position, table.seed)
        return Job(table.code, edit.length, None, f"{table.game} deal", pool_jobs.pick, arguments)
    if step.what == Task.BOT:
        job = _bot_job(edit, seat)
        if _bot_of(edit, seat) not in edit.game.instant_bots:
            return job
        _bot_move(edit, seat, _choice(job))
    elif step.what == Task.PROMPT:
        edit.log(MoveEntry(seat=seat.index, move=step.move), Actor.AUTO)
    else:
        timeouts.run_out(edit, seat)
    return None


def _bot_of(snapshot: Snapshot, seat: Seat) -> str:
    return seat.bot or snapshot.game.usual_level


def _choice(job: Job) -> str | None:
    try:
        return str(job.work(*job.arguments))
    except Exception:
        logger.exception("The %s failed at table %s", job.label, job.code)
        return None


def _bot_job(snapshot: Snapshot, seat: Seat) -> Job:
    # A blend's level is drawn here, because the job's label tells the pool how long it will take.
    table, bot = snapshot.table, snapshot.game.plays_as(_bot_of(snapshot, seat), SystemRandom())
    view, legal = snapshot.match.view(seat.index), snapshot.match.legal(seat.index)
    seed = pool_jobs.daily_seed(table.seed, view) if table.day else None
    arguments = (table.game, table.rules, bot, view, legal, seed)
    paced = not table.rushed and schedule.BOT_SECONDS[schedule.pace_of(snapshot)] > 0
    label = f"{table.game} {bot}"
    return Job(table.code, snapshot.length, seat.index, label, pool_jobs.choose, arguments, paced)


def _bot_move(edit: Edit, seat: Seat, move: str | None) -> None:
    actor = Actor.BOT if seat.bot else Actor.STAND_IN
    if move is not None:
        try:
            edit.log(MoveEntry(seat=seat.index, move=move), actor)
        except Refusal as refusal:
            logger.error("A bot at %s chose %r: %s", edit.table.code, move, refusal)
        else:
            return
    metrics.BOT_FAILURES.inc()
    timeouts.safe_move(edit, seat, actor)
