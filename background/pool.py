"""Processes for long computations, so that one never holds the event loop or the GIL.

There are three lanes, and within each the most urgent job goes first. Work that has proved quick
never queues behind a chess bot, and nothing that a table waits for queues behind a review.
"""

import itertools
import multiprocessing
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from background import processes
from background.database import release_connection
from core.problems import Problem

LIMIT_SECONDS = 10.0
QUICK_SECONDS = 0.08
LONGEST_WAIT_SECONDS = 30

Result = Future[tuple[Any, float]]
"""A job's result, and the processor time that it took."""


class Priority(IntEnum):
    MOVE = 0
    DEAL = 1
    HINT = 2
    BACKGROUND = 3
    """What a visitor waits for away from a table: a file, or a move tried in a review."""
    REVIEW = 4


@dataclass(order=True)
class _Job:
    priority: int
    number: int
    call: tuple[Any, ...] = field(compare=False, default=())
    """Empty tells a lane's thread to stop."""
    future: Result = field(compare=False, default_factory=Future)


class _Lane:
    """Each thread feeds one process, so a process that dies takes only its own job with it."""

    def __init__(self, niceness: int) -> None:
        self.niceness = niceness
        self.jobs: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self.threads = [
            threading.Thread(target=self._feed, name="pool", daemon=True)
            for _process in range(settings.BOT_PROCESSES)
        ]
        for thread in self.threads:
            thread.start()

    def stop(self) -> None:
        for _thread in self.threads:
            self.jobs.put(_Job(-1, next(_numbers)))
        for thread in self.threads:
            thread.join()
        while not self.jobs.empty():
            self.jobs.get().future.cancel()

    def _feed(self) -> None:
        process = self._new_process()
        while (job := self.jobs.get()).call:
            if not job.future.set_running_or_notify_cancel():
                continue
            for is_retry in (False, True):
                try:
                    job.future.set_result(process.submit(processes.timed, *job.call).result())
                except BrokenProcessPool as error:
                    process.shutdown()
                    process = self._new_process()
                    if not is_retry:
                        continue
                    job.future.set_exception(error)
                except Exception as error:
                    job.future.set_exception(error)
                break
        process.shutdown()

    def _new_process(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(1, context, processes.prepare, (self.niceness,))


_lanes: dict[str, _Lane] = {}
_typical_seconds: dict[str, float] = {}
_numbers = itertools.count()
_lock = threading.Lock()


def enqueue(priority: Priority, label: str, work: Callable[..., Any], *arguments: Any) -> Result:
    """Work of one `label` takes about equally long; without a label it counts as slow."""
    quick = bool(label) and _typical_seconds.get(label, QUICK_SECONDS) < QUICK_SECONDS
    lane = "background" if priority >= Priority.BACKGROUND else "quick" if quick else "slow"
    future = _put(lane, priority, work, *arguments)
    future.add_done_callback(lambda done: _learn(label, done))
    return future


def result(priority: Priority, label: str, work: Callable[..., Any], *arguments: Any) -> Any:
    """For a request's thread, which gives its database connection back while it waits."""
    release_connection()
    future = enqueue(priority, label, work, *arguments)
    try:
        return future.result(LONGEST_WAIT_SECONDS)[0]
    except (TimeoutError, BrokenProcessPool):
        future.cancel()
        raise Problem("unavailable", _("The computer is busy. Try again in a moment."), 5) from None


def warm_up(load: Callable[[], object]) -> None:
    """Start the processes now, so that the first bot does not wait for Python to load."""
    for lane in ("slow", "quick"):
        _put(lane, Priority.BACKGROUND, load)


def stop() -> None:
    with _lock:
        while _lanes:
            _lanes.popitem()[1].stop()


def _put(lane: str, priority: Priority, work: Callable[..., Any], *arguments: Any) -> Result:
    # A file is read with what processor is left, so it has as long as its visitor waits.
    limit = LONGEST_WAIT_SECONDS if priority == Priority.BACKGROUND else LIMIT_SECONDS
    job = _Job(priority, next(_numbers), (limit, work, *arguments))
    with _lock:
        if lane not in _lanes:
            _lanes[lane] = _Lane(niceness=10 if lane == "background" else 5)
        _lanes[lane].jobs.put(job)
    return job.future


def _learn(label: str, done: Result) -> None:
    if not done.cancelled() and done.exception() is None:
        seconds = done.result()[1]
        # A slow answer counts at once and fades, so one forced move does not make a bot quick.
        _typical_seconds[label] = max(seconds, 0.7 * _typical_seconds.get(label, 0))
