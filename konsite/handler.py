"""Django's pages under ASGI, on a few threads that last.

Django's own handler gives each request a new thread, and so a new connection to SQLite and to
Redis. A crowd's threads then compete for the GIL, whoever holds SQLite's write lock holds it ever
longer, and moves stand still. Here requests wait in a line, where they cost nothing.
"""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from background.threads import Threads
from konsite import health

THREADS = 3
PATIENCE_SECONDS = 0.3


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = Threads("requests", THREADS, PATIENCE_SECONDS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            respond = partial(self._respond, scope, await self.read_body(receive))
        except RequestAborted:
            return
        # A probe must answer however long the line is.
        run = asyncio.to_thread if scope["path"] in health.ROUTES else self.threads.run
        await self.send_response(await run(respond), send)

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


async def _one_by_one(parts: list[bytes]) -> AsyncIterator[bytes]:
    for part in parts:
        yield part
