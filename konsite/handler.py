"""Django's pages under ASGI, on a few threads that last.

Django's own handler gives each request a new thread, and so a new connection to SQLite and to
Redis. A crowd's threads then compete for the GIL, whoever holds SQLite's write lock holds it ever
longer, and moves stand still. Here requests wait in a line, where they cost nothing.
"""

import asyncio
import io
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils import translation

from background import database, precedence
from background.threads import Threads
from core import problems, work
from core.line import NoRoom, Room
from core.problems import Problem
from konsite import errors, health
from konsite.payers import Payers

THREADS = 3
PATIENCE_SECONDS = 0.3
MOST_THREADS = Room(player=4, address=12, everybody=24)
"""With those that slow requests have kept."""
REFUSAL_SECONDS = 1.0
"""A refusal is held this long, so that a client that asks again at once costs little."""


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = Threads("requests", THREADS, PATIENCE_SECONDS, MOST_THREADS)
        self.payers = Payers()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = scope.get("stored_body") or await self.read_body(receive)
            response = await self._answer(scope, body)
        except RequestAborted:
            return
        except NoRoom as full:
            await asyncio.sleep(REFUSAL_SECONDS)
            response = await asyncio.to_thread(self._refuse, scope, full.problem)
        except OSError as error:
            # A large body is kept on disk.
            if not database.is_disk_full(error):
                raise
            response = await asyncio.to_thread(self._refuse, scope, problems.disk_full)
        await self.send_response(response, send)

    def pause_of(self, scope: dict[str, Any]) -> float:
        return work.REQUESTS.pause(self.payers.expect(scope)[1])

    async def _answer(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        respond = partial(self._respond, scope, body)
        # A probe must answer however long the line is.
        if scope["path"] in health.ROUTES:
            return await asyncio.to_thread(respond)
        mark, expected = self.payers.expect(scope)
        bill = work.Bill(work.REQUESTS, expected)
        try:
            response = await self.threads.run(partial(_billed, bill, respond), expected)
        except NoRoom:
            body.close()
            raise
        if bill.payer != expected:
            self.payers.learn(mark, bill.payer)
        return response

    def _refuse(self, scope: dict[str, Any], reason: Callable[[], Problem]) -> HttpResponseBase:
        """It runs no middleware, and reads no session."""
        request, refusal = self.create_request(scope, io.BytesIO())
        if request is None:
            assert refusal is not None
            return refusal
        with translation.override(translation.get_language_from_request(request)):
            return errors.respond(request, reason(), knows_visitor=False)

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        """It runs to its end, and returns its connection, even if the client has left."""
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            try:
                if isinstance(response, StreamingHttpResponse) and not response.is_async:
                    response.streaming_content = _one_by_one(list(response))
            finally:
                response.close()
        return response


def _billed(bill: work.Bill, respond: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    with connection.execute_wrapper(precedence.before_query):
        return bill.run(respond)


async def _one_by_one(parts: list[bytes]) -> AsyncIterator[bytes]:
    for part in parts:
        yield part
