"""Several workers on one listening socket, each replaced when it dies."""

import logging
import multiprocessing
import multiprocessing.connection
import os
import signal
import socket
import time
from collections.abc import Callable
from types import FrameType

import django

from background.processes import end_with_parent
from konsite.cli import tolerate_any_console

logger = logging.getLogger("kon.supervisor")
Work = Callable[[socket.socket], None]
GOODBYE_SECONDS = 10


def serve_site(listener: socket.socket) -> None:
    from konsite import asgi, server

    server.run(listener, asgi.application)


def run(listener: socket.socket, count: int, work: Work = serve_site) -> None:
    context = multiprocessing.get_context("spawn")
    stopping = False

    def stop(number: int, frame: FrameType | None) -> None:
        nonlocal stopping
        stopping = True

    def start() -> multiprocessing.process.BaseProcess:
        process = context.Process(target=_work, args=(listener, work))
        process.start()
        logger.info("Worker %s started", process.pid)
        return process

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
    workers = [start() for _ in range(count)]
    while not stopping:
        multiprocessing.connection.wait([worker.sentinel for worker in workers], timeout=0.5)
        for index, worker in enumerate(workers):
            if not worker.is_alive() and not stopping:
                logger.warning("Worker %s ended with status %s", worker.pid, worker.exitcode)
                time.sleep(0.2)
                workers[index] = start()
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(GOODBYE_SECONDS)
        worker.kill()


def _work(listener: socket.socket, work: Work) -> None:
    end_with_parent()
    tolerate_any_console()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "konsite.settings")
    django.setup()
    work(listener)
