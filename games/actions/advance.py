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
LONGEST_RUN = 8
"""So many moves of bots that neither think nor pause may follow one another in an edit."""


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
    is_instant: bool = False
    """It is too small to send away, and is done under the lock."""

    @property
    def priority(self) -> Priority:
        return Priority.DEAL if self.seat is None else Priority.MOVE


@dataclass(frozen=True)
class Answer:
    """What a job gave, for the line of moves. A bot that gave nothing legal makes a safe move."""

    job: Job
    given: Any = None

    @property
    def code(self) -> str:
        return self.job.code

    def alone(self) -> Edit:
        with editing(self.code, playing=True) as edit:
            self.within(edit)
        return edit

    def within(self, edit: Edit) -> bool:
        job = self.job
        if not edit.playing or edit.length != job.length:
            return True
        if job.seat is not None:
            _bot_move(edit, edit.seats[job.seat], _choice(job) if job.is_instant else self.given)
            _run_on(edit)
        elif self.given is not None:
            edit.log(self.given, Actor.HOUSE)
        else:
            endings.abort(edit, VoidReason.NO_DEAL)
        return True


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
    seat = _next_bot(saved)
    return _bot_job(saved, seat) if seat and not saved.table.lease_until else None


def renew(job: Job) -> None:
    held = Table.objects.filter(code=job.code, position__length=job.length)
    held.update(lease_until=timezone.now() + LEASE)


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


def _next_bot(snapshot: Snapshot) -> Seat | None:
    step = schedule.next_step_of(snapshot)
    return step.seat if step and step.what == Task.BOT and not _deserted(snapshot, step) else None


def _run_on(edit: Edit) -> None:
    """An edit costs several times as much as such a move."""
    for _move in range(LONGEST_RUN - 1):
        if schedule.bot_pause(edit):
            return
        edit.follow_on()
        settled = edit.fixed()
        seat = _next_bot(settled)
        # A new round ends a rush, and a board shows only one round's moves in a frame.
        if edit.rounds or seat is None or not _is_instant(settled, seat):
            return
        _bot_move(edit, seat, _choice(_bot_job(settled, seat)))


def _take(edit: Edit, step: Step) -> Job | None:
    table, seat = edit.table, step.seat
    if seat is None:
        if edit.deal():
            return None
        arguments = (table.game, table.rules, edit.match.position, table.seed)
        return Job(table.code, edit.length, None, f"{table.game} deal", pool_jobs.pick, arguments)
    if step.what == Task.BOT:
        job = _bot_job(edit, seat)
        if not job.is_instant:
            return job
        Answer(job).within(edit)
    elif step.what == Task.PROMPT:
        edit.log(MoveEntry(seat=seat.index, move=step.move), Actor.AUTO)
    else:
        timeouts.run_out(edit, seat)
    return None


def _bot_of(snapshot: Snapshot, seat: Seat) -> str:
    return seat.bot or snapshot.game.usual_level


def _is_instant(snapshot: Snapshot, seat: Seat) -> bool:
    return _bot_of(snapshot, seat) in snapshot.game.instant_bots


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
    return Job(
        table.code,
        snapshot.length,
        seat.index,
        f"{table.game} {bot}",
        pool_jobs.choose,
        arguments,
        paced=schedule.bot_pause(snapshot) > 0,
        is_instant=_is_instant(snapshot, seat),
    )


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
