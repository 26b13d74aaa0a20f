"""The demo players' moves, which pass the same checks and enter the same log as anybody's.

Moving this process's clock lets the site's own code write its past.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, tzinfo
from random import Random
from unittest import mock

from django.db import transaction
from django.utils import timezone

from accounts.callers import Caller
from games.actions import endings, move
from games.engine.entries import MoveEntry
from games.jobs import ended_games, pool_jobs
from games.models import Actor, Seat, Table
from games.tables import schedule
from games.tables.editing import Edit, editing
from games.tables.snapshot import Snapshot
from konsite.demo import cast

LONGEST_GAME = 600
"""In entries. Whoever is to move then resigns, as at a solitaire that is stuck."""


class Clock:
    def __init__(self, now: datetime) -> None:
        self.now = now

    def wait(self, seconds: float) -> None:
        self.now += timedelta(seconds=seconds)


@contextmanager
def back_at(moment: datetime) -> Iterator[Clock]:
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


def choose(snapshot: Snapshot, seat: Seat, rng: Random) -> str:
    game, match = snapshot.game, snapshot.match
    level = cast.level_of(seat.user) if seat.user else seat.bot
    # Strong bots think for too long where nothing is hidden.
    level = level if game.has_secrets else "easy"
    return game.bot_move(level, match.view(seat.index), match.legal(seat.index), rng)


def play_out(table: Table, clock: Clock, rng: Random) -> None:
    """A whole game in one edit, which is many times quicker than saving each move."""
    with editing(table.code) as edit:
        while not edit.match.over and not _is_left_to_bots(edit):
            clock.wait(rng.uniform(0.5, 2.5))
            edit.now = clock.now
            _step(edit, rng)


def _is_left_to_bots(edit: Edit) -> bool:
    return edit.policy.ends_with_its_people and schedule.only_bots_play(edit)


def _step(edit: Edit, rng: Random) -> None:
    table = edit.table
    if edit.match.due.chance is not None:
        if not edit.deal():
            deal = pool_jobs.pick(table.game, table.rules, edit.match.position, table.seed)
            edit.log(deal, Actor.HOUSE)
        return
    seat = rng.choice(edit.due_seats)
    if seat.user is None or edit.run_by_bot(seat):
        edit.log(MoveEntry(seat=seat.index, move=choose(edit, seat, rng)), Actor.BOT)
    elif edit.length > LONGEST_GAME or not edit.match.legal(seat.index):
        endings.resign(edit, seat)
    else:
        move.play(edit, Caller(seat.user), table.seq, choose(edit, seat, rng))


def answer(code: str, rng: Random) -> bool:
    """Make one move at a live table, if a demo player is due there."""
    snapshot = Snapshot.read(code)
    for seat in snapshot.due_seats if snapshot.playing else ():
        if seat.user and seat.user.is_demo and not snapshot.run_by_bot(seat):
            move.move(code, Caller(seat.user), snapshot.table.seq, choose(snapshot, seat, rng))
            return True
    return False
