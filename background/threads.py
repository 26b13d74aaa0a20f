"""Blocking work for the event loop, on a few lasting threads that slow work cannot use up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import connections

from background.turns import Turns
from core.line import Room
from core.work import REQUESTS, SITE, Payer

T = TypeVar("T")


class Threads:
    """Work waits in a fair line, where it costs nothing, and `count` pieces run at once.

    More would only compete with moves for the GIL, and each new thread opens its own connections.
    Work that outlasts `patience` seconds keeps its thread, and the line moves on with another,
    up to the `most` threads.
    """

    def __init__(
        self, name: str, count: int, patience: float | None, most: Room | None = None
    ) -> None:
        self.name, self.count, self.patience = name, count, patience
        self.turns = Turns(REQUESTS, most or Room(), count)
        self.idle: list[ThreadPoolExecutor] = []
        self.busy: set[asyncio.Future[Any]] = set()

    async def run(self, work: Callable[[], T], payer: Payer = SITE) -> T:
        turn = await self.turns.take(payer)
        thread = self.idle.pop() if self.idle else ThreadPoolExecutor(1, self.name)
        try:
            answer = self._submit(thread, work)
        except RuntimeError:  # The system gives no more threads.
            turn.end()
            raise
        answer.add_done_callback(lambda _done: self._put_back(thread))
        answer.add_done_callback(lambda _done: turn.end())
        try:
            await asyncio.wait([answer], timeout=self.patience)
        finally:
            if not answer.done():
                turn.step_aside()
        return await asyncio.shield(answer)

    async def close(self) -> None:
        """Wait for the work under way, and end every thread."""
        while self.busy or self.idle:
            while self.idle:
                self._end(self.idle.pop())
            await asyncio.wait(self.busy)

    def _submit(self, thread: ThreadPoolExecutor, work: Callable[[], T]) -> asyncio.Future[T]:
        answer = asyncio.wrap_future(thread.submit(work))
        self.busy.add(answer)
        answer.add_done_callback(self.busy.discard)
        return answer

    def _put_back(self, thread: ThreadPoolExecutor) -> None:
        # One spare keeps work that is often slow from opening a connection each time.
        if len(self.idle) <= self.count:
            self.idle.append(thread)
        else:
            self._end(thread)

    def _end(self, thread: ThreadPoolExecutor) -> None:
        self._submit(thread, connections.close_all)
        thread.shutdown(wait=False)
