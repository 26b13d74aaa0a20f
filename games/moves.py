"""A move that came over a socket."""

import asyncio
import contextlib
from datetime import datetime

from django.conf import settings
from django.core.exceptions import SynchronousOnlyOperation
from django.utils import timezone

from accounts.callers import Caller
from games.actions import move, timeouts
from games.postgres_lines import Lines
from games.tables import sql
from games.tables.editing import Edit
from realtime import database


class Mover:
    """On PostgreSQL an ordinary move is made on the event loop, with one read and one write.

    Any other is made afresh on a thread: one that ends the game, meets a time-out or another's
    change, or must read more. The last shows itself, as Django refuses queries on the loop.
    """

    def __init__(self) -> None:
        self.lines = Lines() if sql.on_postgres() and not settings.BEHIND_PGBOUNCER else None

    async def move(self, code: str, caller: Caller, seq: int, text: str) -> Edit:
        asked_at = timezone.now()
        if self.lines:
            with contextlib.suppress(SynchronousOnlyOperation):
                if edit := await _at_once(self.lines, code, caller, seq, text, asked_at):
                    return edit
        return await database.run(move.move, code, caller, seq, text, asked_at)

    def close(self) -> None:
        if self.lines:
            self.lines.close()


async def _at_once(
    lines: Lines, code: str, caller: Caller, seq: int, text: str, asked_at: datetime
) -> Edit | None:
    answer = await lines.fetch(sql.READ_AS_JSON, [code])
    if answer is None:
        return None
    edit = Edit.of(sql.rows_of_json(answer))
    edit.asked_at(asked_at)
    if timeouts.overdue(edit):
        return None
    move.play(edit, caller, seq, text)
    writing = edit.settle()
    if writing.concerns_others:
        return None
    # The loop would otherwise stand idle while PostgreSQL writes to its disk.
    asyncio.get_running_loop().call_soon(edit.draft_frames)
    if not await lines.fetch(*sql.conditional_write(*writing.unless_changed)):
        return None
    edit.tell(writing)
    return edit
