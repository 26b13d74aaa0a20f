"""Bounded process pools for thinking, so that it never holds the event loop or the GIL.

Work that has proved quick has a pool of its own, and never queues behind a chess bot.
"""

import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.problems import Problem
from games.engine import registry, workshop

LIMIT_SECONDS = 10.0
QUICK_SECONDS = 0.08
LONGEST_WAIT_SECONDS = 30

_pools: dict[bool, ProcessPoolExecutor] = {}
_typical_seconds: dict[str, float] = {}
_lock = threading.Lock()


def submit(label: str, work: Callable[..., Any], *arguments: Any) -> Future[tuple[Any, float]]:
    """Work of one `label` takes about equally long; without a label it counts as slow."""
    quick = bool(label) and _typical_seconds.get(label, QUICK_SECONDS) < QUICK_SECONDS
    future = _submit(quick, work, *arguments)
    future.add_done_callback(lambda done: _learn(label, done))
    return future


def wait_for(label: str, work: Callable[..., Any], *arguments: Any) -> Any:
    """For a request's thread."""
    future = submit(label, work, *arguments)
    try:
        return future.result(LONGEST_WAIT_SECONDS)[0]
    except (TimeoutError, BrokenProcessPool):
        future.cancel()
        raise Problem("unavailable", _("The computer is busy. Try again in a moment."), 5) from None


def warm_up() -> None:
    """Start the processes now, so that the first bot does not wait for Python to load."""
    for quick in (False, True):
        _submit(quick, registry.names)


def stop() -> None:
    with _lock:
        while _pools:
            _pools.popitem()[1].shutdown(cancel_futures=True)


def _submit(quick: bool, work: Callable[..., Any], *arguments: Any) -> Future[tuple[Any, float]]:
    with _lock:
        try:
            return _pool(quick).submit(workshop.timed, LIMIT_SECONDS, work, *arguments)
        except BrokenProcessPool:
            del _pools[quick]
            return _pool(quick).submit(workshop.timed, LIMIT_SECONDS, work, *arguments)


def _pool(quick: bool) -> ProcessPoolExecutor:
    if quick not in _pools:
        context = multiprocessing.get_context("spawn")
        _pools[quick] = ProcessPoolExecutor(settings.BOT_PROCESSES, context, workshop.open_up)
    return _pools[quick]


def _learn(label: str, done: Future[tuple[Any, float]]) -> None:
    if not done.cancelled() and done.exception() is None:
        seconds = done.result()[1]
        # A slow answer counts at once and fades, so one forced move does not make a bot quick.
        _typical_seconds[label] = max(seconds, 0.7 * _typical_seconds.get(label, 0))
