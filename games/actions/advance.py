"""What a table does by itself when its time comes. The row lock makes each step happen once."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone

from games import metrics, outages, timing
from games.actions.endings import withdraw
from games.editing import Edit, editing
from games.engine import workshop
from games.engine.texts import Refusal
from games.models import Actor, Seat, Table

logger = logging.getLogger("kon.bots")
LEASE = timedelta(seconds=4)
"""A worker that stops renewing its claim on a bot's turn loses it after this long."""
STAND_IN_LEVEL = "medium"
MISSES_TO_STAND_IN = 2
MISSES_TO_LEAVE = 3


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


def advance(code: str) -> Job | None:
    with editing(code) as edit:
        table, step = edit.table, timing.next_step(edit)
        if table.wake_at is None or table.wake_at > edit.now:
            edit.leased = True
            return None
        if step is None or step.at > edit.now:
            return None
        if step.what in ("timeout", "prompt") and outages.recovering():
            table.wake_at, edit.leased = edit.now + timedelta(seconds=1), True
            return None
        if _deserted(edit, step):
            table.paused = edit.changed = True
            return None
        job = _take(edit, step)
        if job:
            table.wake_at, edit.leased = edit.now + LEASE, True
        return job


def renew(job: Job) -> None:
    unchanged = Table.objects.filter(
        code=job.code, position__length=job.length, wake_at__isnull=False
    )
    unchanged.update(wake_at=timezone.now() + LEASE)


def finish(job: Job, answer: Any) -> None:
    """Log what the thinking gave, or a safe move if that is None or illegal."""
    with editing(job.code) as edit:
        if not edit.playing or edit.length != job.length:
            edit.leased = True
        elif job.seat is not None:
            _bot_move(edit, edit.seats[job.seat], answer)
        elif answer is not None:
            edit.log(answer, Actor.HOUSE)
        else:
            edit.log({"table": "abort"}, Actor.HOUSE)


def _deserted(edit: Edit, step: timing.Step) -> bool:
    """Nobody is there to see the table go on. A clock that must end the game still runs."""
    if edit.table.is_ranked:
        return False
    if step.seat and step.what == "timeout" and not edit.game.has_stand_ins:
        # Friends wait for a host who is still away sharing the link.
        return not edit.is_present(step.seat) and not edit.match.position["moves"][step.seat.index]
    return not any(edit.is_present(seat) for seat in edit.people)


def _take(edit: Edit, step: timing.Step) -> Job | None:
    table, seat = edit.table, step.seat
    if seat is None:
        if edit.deal():
            return None
        arguments = (table.game, table.rules, edit.match.position, table.seed)
        return Job(table.code, edit.length, None, f"{table.game} deal", workshop.pick, arguments)
    if step.what == "bot":
        return _bot_job(edit, seat)
    if step.what == "prompt":
        edit.log({"seat": seat.index, "move": step.move}, Actor.PERSON)
    elif step.what == "absence":
        _stand_in(edit, seat)
    else:
        _time_out(edit, seat)
    return None


def _bot_job(edit: Edit, seat: Seat) -> Job:
    table, bot = edit.table, seat.bot or STAND_IN_LEVEL
    view, legal = edit.match.view(seat.index), edit.match.legal(seat.index)
    seed = workshop.daily_seed(table.seed, view) if table.day else None
    arguments = (table.game, table.rules, bot, view, legal, seed)
    paced = not table.rushed and timing.BOT_SECONDS[timing.pace(edit)] > 0
    return Job(
        table.code,
        edit.length,
        seat.index,
        f"{table.game} {bot}",
        workshop.choose,
        arguments,
        paced,
    )


def _bot_move(edit: Edit, seat: Seat, move: str | None) -> None:
    actor = Actor.BOT if seat.bot else Actor.STAND_IN
    if move is not None:
        try:
            edit.log({"seat": seat.index, "move": move}, actor)
        except Refusal as refusal:
            logger.error("A bot at %s chose %r: %s", edit.table.code, move, refusal)
        else:
            return
    metrics.BOT_FAILURES.inc()
    _safe_move(edit, seat, actor)


def _safe_move(edit: Edit, seat: Seat, actor: Actor) -> None:
    move = edit.game.safe_move(edit.match.view(seat.index), edit.match.legal(seat.index))
    edit.log({"seat": seat.index, "move": move}, actor)


def _time_out(edit: Edit, seat: Seat) -> None:
    if not edit.game.has_stand_ins:
        withdraw(edit, seat, "flag", Actor.CLOCK)
        return
    seat.misses += 1
    edit.log({"table": "timeout", "seat": seat.index}, Actor.CLOCK)
    if edit.table.is_ranked:
        if seat.misses >= MISSES_TO_LEAVE or not edit.match.position["moves"][seat.index]:
            withdraw(edit, seat, "leave", Actor.CLOCK)
            return
    elif seat.misses >= MISSES_TO_STAND_IN or not edit.is_present(seat):
        _stand_in(edit, seat)
        return
    _safe_move(edit, seat, Actor.CLOCK)


def _stand_in(edit: Edit, seat: Seat) -> None:
    seat.stand_in = True
    edit.log({"table": "standin", "seat": seat.index}, Actor.CLOCK)
