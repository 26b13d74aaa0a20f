"""Several workers on one listening socket, each replaced when it dies or hangs."""

import logging
import multiprocessing
import os
import signal
import socket
import time
from collections.abc import Callable
from ctypes import c_bool
from multiprocessing.connection import wait

import django
from django.core.management import CommandError

from background import processes
from konsite.cli import tolerate_any_console

logger = logging.getLogger("kon.supervisor")
Work = Callable[[socket.socket], None]
PING_SECONDS = 0.5
MOST_MISSED_PINGS = 40
"""Pings are counted, not seconds, so a machine that was suspended keeps its workers."""
MOST_MISSED_WHILE_STARTING = 240
GOODBYE_SECONDS = 10


def serve_site(listener: socket.socket) -> None:
    from konsite import asgi, server

    server.run(listener, asgi.application)


class _Worker:
    def __init__(self, listener: socket.socket, work: Work) -> None:
        context = multiprocessing.get_context("spawn")
        self.answered, self.has_served, self.missed = context.RawValue(c_bool), False, 0
        self.process = context.Process(target=_work, args=(listener, work, self.answered))
        self.process.start()
        logger.info("Worker %s started", self.process.pid)

    def is_well(self) -> bool:
        """One that is not has ended by the time this returns."""
        alive = self.process.is_alive() and not wait([self.process.sentinel], 0)
        self.missed += 1
        if self.answered.value:
            self.answered.value, self.has_served, self.missed = False, True, 0
        hung = self.missed > (MOST_MISSED_PINGS if self.has_served else MOST_MISSED_WHILE_STARTING)
        if alive and not hung:
            return True
        # A process that is ending is given a moment, so that its own status is kept.
        self.process.join(0 if hung else GOODBYE_SECONDS)
        self.process.kill()
        self.process.join()
        fate = "hung, and was killed" if hung else f"ended with status {self.process.exitcode}"
        # One that somebody else killed says nothing about the next one's chances.
        if not self.has_served and (hung or self.process.exitcode not in (-9, -signal.SIGTERM)):
            raise CommandError(f"Worker {self.process.pid} could not start: it {fate}.")
        logger.warning("Worker %s %s", self.process.pid, fate)
        return False


def run(listener: socket.socket, count: int, work: Work = serve_site) -> None:
    stops: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, _frame: stops.append(received))
    workers = [_Worker(listener, work) for _ in range(count)]
    try:
        while not stops:
            wait([w.process.sentinel for w in workers], PING_SECONDS)
            for index, worker in enumerate(workers):
                if not stops and not worker.is_well():
                    workers[index] = _Worker(listener, work)
    finally:
        for worker in workers:
            worker.process.terminate()
        deadline = time.monotonic() + GOODBYE_SECONDS
        for worker in workers:
            worker.process.join(max(0, deadline - time.monotonic()))
            worker.process.kill()


def _work(listener: socket.socket, work: Work, answered: c_bool) -> None:
    processes.ping_answered = answered
    processes.end_with_parent()
    tolerate_any_console()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "konsite.settings")
    django.setup()
    work(listener)
