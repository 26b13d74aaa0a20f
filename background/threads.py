"""Blocking work for the event loop, on a few lasting threads that slow work cannot use up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import connections

T = TypeVar("T")


class Threads:
    """Work waits in a line, where it costs nothing, and `count` pieces run at once.

    More would only compete with moves for the GIL, and each new thread opens its own connections.
    Work that outlasts `patience` seconds keeps its thread, and the line moves on with another.
    """

    def __init__(self, name: str, count: int, patience: float | None) -> None:
        self.name, self.count, self.patience = name, count, patience
        self.places = asyncio.Semaphore(count)
        self.idle: list[ThreadPoolExecutor] = []
        self.busy: set[asyncio.Future[Any]] = set()

    async def run(self, work: Callable[[], T]) -> T:
        async with self.places:
            thread = self.idle.pop() if self.idle else ThreadPoolExecutor(1, self.name)
            answer = self._submit(thread, work)
            answer.add_done_callback(lambda _done: self._put_back(thread))
            await asyncio.wait([answer], timeout=self.patience)
        return await asyncio.shield(answer)

    async def close(self) -> None:
        """Wait for the work under way, and end every thread."""
        while self.busy or self.idle:
            while self.idle:
                self._end(self.idle.pop())
            await asyncio.wait(self.busy)
        # A semaphore stays bound to its event loop, and the next use may be on another.
        self.places = asyncio.Semaphore(self.count)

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
