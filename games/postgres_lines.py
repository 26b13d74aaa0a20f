"""A few connections to PostgreSQL that the event loop uses itself, for the statements of a move.

Handing a move to a thread and back, and psycopg's cursors, cost more than the move does.
"""

import asyncio
import itertools
import re
from collections.abc import Sequence
from typing import NoReturn

import psycopg
from django.db import connection
from django.db.utils import DatabaseErrorWrapper
from psycopg.errors import error_from_result
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGresult

from background import database

MOST_LINES = 4
# These statements find rows by their keys, however small a table was when it was last analysed.
SET_UP = "SET timezone = 'UTC'; SET enable_seqscan = off; SET plan_cache_mode = force_generic_plan"


class Line:
    """One connection, which runs one prepared statement at a time."""

    def __init__(self, opened: psycopg.AsyncConnection) -> None:
        self.opened, self.raw, self.socket = opened, opened.pgconn, opened.fileno()
        self.loop = asyncio.get_running_loop()
        self.names: dict[str, bytes] = {}
        self.answer: asyncio.Future[PGresult] | None = None
        self.result: PGresult | None = None
        self.is_open = True
        # Reading while idle too is how a restart of the database is noticed before the next move.
        self.loop.add_reader(self.socket, self._read)

    async def fetch(self, statement: str, values: Sequence[str | None]) -> bytes | None:
        if statement not in self.names:
            name, numbers = f"move{len(self.names)}".encode(), itertools.count(1)
            numbered = re.sub("%s", lambda _place: f"${next(numbers)}", statement)
            self.raw.send_prepare(name, numbered.encode())
            await self._answer()
            self.names[statement] = name
        encoded = [None if value is None else value.encode() for value in values]
        self.raw.send_query_prepared(self.names[statement], encoded)
        result = await self._answer()
        return result.get_value(0, 0) if result.ntuples else None

    async def _answer(self) -> PGresult:
        self.answer = answer = self.loop.create_future()
        if self.raw.flush():
            self.loop.add_writer(self.socket, self._write_rest)
        result = await answer
        if result.status == ExecStatus.FATAL_ERROR:
            raise error_from_result(result)
        return result

    def _write_rest(self) -> None:
        try:
            if not self.raw.flush():
                self.loop.remove_writer(self.socket)
        except psycopg.Error as error:
            self._fail(error)

    def _read(self) -> None:
        try:
            self.raw.consume_input()
            while self.answer and not self.raw.is_busy():
                if result := self.raw.get_result():
                    self.result = result
                    continue
                if self.result and not self.answer.done():
                    self.answer.set_result(self.result)
                self.answer = self.result = None
        except psycopg.Error as error:
            self._fail(error)

    def _fail(self, error: psycopg.Error) -> None:
        if self.answer and not self.answer.done():
            self.answer.set_exception(error)
        self.close()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self.loop.remove_reader(self.socket)
            self.loop.remove_writer(self.socket)
            self.raw.finish()


class Lines:
    def __init__(self) -> None:
        self.idle: list[Line] = []
        self.room = asyncio.Semaphore(MOST_LINES)

    async def fetch(self, statement: str, values: Sequence[str | None]) -> bytes | None:
        """The first value that the statement gives, once it is committed. Errors are Django's."""
        async with self.room:
            line = None
            try:
                line = self._idle_line() or await _connect()
                value = await line.fetch(statement, values)
            except BaseException as error:
                if line:
                    line.close()
                _raise_for_django(error)
            assert line is not None
            self.idle.append(line)
            return value

    def _idle_line(self) -> Line | None:
        while self.idle:
            if (line := self.idle.pop()).is_open:
                return line
        return None

    def close(self) -> None:
        while self.idle:
            self.idle.pop().close()


async def _connect() -> Line:
    opened = await psycopg.AsyncConnection.connect(**database.libpq_parameters(), autocommit=True)
    await opened.execute(SET_UP)
    return Line(opened)


def _raise_for_django(error: BaseException) -> NoReturn:
    try:
        with DatabaseErrorWrapper(connection):
            raise error
    except database.AWAY as away:
        database.note_failure(away)
        raise
