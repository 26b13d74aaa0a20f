"""Processes for long computations, so that one never holds the event loop or the GIL.

Each lane has its own processes and a fair line. Work that has proved quick never queues behind a
chess bot, and nothing that a table waits for queues behind a review. A job that has begun cannot
be set aside, so large files, stories and the jobs of whoever asks for much have a lane of their
own, which gets only the processor time that the others leave.
"""

import logging
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import Any

from django.conf import settings
from prometheus_client import Counter

from background.database import release_connection
from background.pool_process import PoolProcess
from core.line import Line, NoRoom, Room
from core.work import SITE, THINKING, Payer, current_payer, now

logger = logging.getLogger("kon.pool")
LIMIT_SECONDS = 10.0
QUICK_SECONDS = 0.04
LONGEST_WAIT_SECONDS = 30
NICENESS = {"quick": 5, "slow": 5, "background": 10, "spare": 19}
WAITING = Room(player=8, address=60, everybody=200)
MANY_JOBS = 2
"""With so many waiting in a lane, a payer's next goes to the spare one."""
LATE_SECONDS = 5.0
WARNING_SECONDS = 60.0
LATE_JOBS = Counter("kon_pool_late_jobs", "Jobs that waited over 5 s for a process", ["lane"])

Result = Future[tuple[Any, float]]
"""A job's result, and the processor time that it took."""


class Priority(IntEnum):
    """The order of one payer's jobs. Between payers the ledger decides."""

    MOVE = 0
    DEAL = 1
    HINT = 2
    BACKGROUND = 3
    """What a visitor waits for away from a table: a file, or a move tried in a review."""
    LARGE_FILE = 4
    REVIEW = 5
    STORY = 6
    """A glance for the story in a game's result, which nobody asked for."""


SPARE = (Priority.LARGE_FILE, Priority.STORY)


@dataclass
class _Job:
    call: tuple[Any, ...]
    payer: Payer = SITE
    label: str = ""
    advance: float = 0
    """It is charged on joining the line, so that a burst counts before any of it has run."""
    since: float = field(default_factory=now)
    future: Result = field(default_factory=Future)


class _Lane:
    """Each thread feeds one process, so a process that dies takes only its own job with it."""

    def __init__(self, name: str) -> None:
        self.name, self.is_stopping, self.warned_at = name, False, -WARNING_SECONDS
        self.line: Line[_Job] = Line(THINKING, WAITING)
        self.changed = threading.Condition()
        self.threads = [
            threading.Thread(target=self._feed, name="pool", daemon=True)
            for _process in range(settings.BOT_PROCESSES)
        ]
        for thread in self.threads:
            thread.start()

    def put(self, job: _Job, priority: Priority, may_refuse: bool = False) -> None:
        with self.changed:
            if may_refuse:
                self.line.check_room(job.payer)
            THINKING.charge(job.payer, job.advance)
            self.line.join(job.payer, job, priority)
            self.changed.notify()
        # A future keeps its callbacks, and a cycle would keep the job's arguments and answer.
        job.future.add_done_callback(partial(self._withdraw, weakref.ref(job)))

    def stop(self) -> None:
        with self.changed:
            self.is_stopping = True
            self.changed.notify_all()
        for thread in self.threads:
            thread.join()
        while job := self.line.take():
            job.future.cancel()

    def _withdraw(self, find_job: Callable[[], _Job | None], done: Result) -> None:
        if done.cancelled() and (job := find_job()):
            THINKING.charge(job.payer, -job.advance)
            with self.changed:
                self.line.leave(job.payer, job)

    def _next(self) -> _Job | None:
        with self.changed:
            self.changed.wait_for(lambda: self.is_stopping or self.line.waiting)
            return None if self.is_stopping else self.line.take()

    def _feed(self) -> None:
        process = PoolProcess(min(NICENESS[self.name], settings.MOST_NICENESS))
        while job := self._next():
            if not job.future.set_running_or_notify_cancel():
                continue
            started = now()
            self._note_wait(started - job.since)
            for is_retry in (False, True):
                try:
                    answer, seconds = process.run(*job.call)
                except Exception as error:
                    if isinstance(error, ChildProcessError) and not is_retry:
                        continue
                    # A file that turns out to be bad at its very end was work all the same.
                    THINKING.charge(job.payer, now() - started - job.advance)
                    job.future.set_exception(error)
                else:
                    THINKING.charge(job.payer, seconds - job.advance)
                    _learn(job.label, seconds)
                    job.future.set_result((answer, seconds))
                break
        process.end()

    def _note_wait(self, seconds: float) -> None:
        if seconds > LATE_SECONDS:
            LATE_JOBS.labels(self.name).inc()
            if now() - self.warned_at >= WARNING_SECONDS:
                self.warned_at = now()
                text = "The pool's %s lane is overloaded: a job waited %.0f s"
                logger.warning(text, self.name, seconds)


_lanes: dict[str, _Lane] = {}
_typical_seconds: dict[str, float] = {}
_lock = threading.Lock()


def enqueue(priority: Priority, label: str, work: Callable[..., Any], *arguments: Any) -> Result:
    """It is never refused, and is charged to the current payer.

    Work of one `label` takes about equally long; without a label it counts as slow.
    """
    return _put(priority, label, (work, *arguments), may_refuse=False)


def result(priority: Priority, label: str, work: Callable[..., Any], *arguments: Any) -> Any:
    """For a request's thread, which gives its database connection back while it waits."""
    release_connection()
    try:
        future = _put(priority, label, (work, *arguments), priority < Priority.REVIEW)
    except NoRoom as full:
        raise full.problem() from None
    try:
        return future.result(LONGEST_WAIT_SECONDS)[0]
    except (TimeoutError, ChildProcessError, CancelledError):
        future.cancel()
        raise NoRoom(is_own_doing=False).problem() from None


def warm_up(load: Callable[[], object]) -> None:
    """Start the processes now, so that the first bot does not wait for Python to load."""
    for name in ("slow", "quick"):
        _lane(name).put(_Job((LONGEST_WAIT_SECONDS, load)), Priority.BACKGROUND)


def stop() -> None:
    with _lock:
        while _lanes:
            _lanes.popitem()[1].stop()


def _put(priority: Priority, label: str, call: tuple[Any, ...], may_refuse: bool) -> Result:
    payer, typical = current_payer(), _typical_seconds.get(label, QUICK_SECONDS)
    name = _lane_for(payer, priority, typical)
    # What runs on the processor time that is left has as long as a visitor waits.
    is_patient = name == "spare" or priority >= Priority.BACKGROUND
    limit = LONGEST_WAIT_SECONDS if is_patient else LIMIT_SECONDS
    job = _Job((limit, *call), payer, label, typical)
    _lane(name).put(job, priority, may_refuse)
    return job.future


def _lane_for(payer: Payer, priority: Priority, typical: float) -> str:
    if priority < Priority.BACKGROUND and typical < QUICK_SECONDS:
        return "quick"
    usual = "background" if priority >= Priority.BACKGROUND else "slow"
    has_many = (lane := _lanes.get(usual)) and lane.line.count(payer) >= MANY_JOBS
    asks_for_much = THINKING.pause(payer) or (has_many and settings.RATE_LIMITS_ON)
    # A review comes in short pieces, and in a second lane it would start a second engine.
    may_move = payer != SITE and priority != Priority.REVIEW
    return "spare" if priority in SPARE or (asks_for_much and may_move) else usual


def _lane(name: str) -> _Lane:
    with _lock:
        if name not in _lanes:
            _lanes[name] = _Lane(name)
        return _lanes[name]


def _learn(label: str, seconds: float) -> None:
    if label:
        # A slow answer counts at once and fades, so one forced move does not make a bot quick.
        _typical_seconds[label] = max(seconds, 0.7 * _typical_seconds.get(label, 0))
