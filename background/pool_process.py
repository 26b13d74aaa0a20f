"""One process of the pool, which does one job at a time.

A `ProcessPoolExecutor` passes every job through two more threads, which costs more than most
bots' moves do.
"""

import gc
import multiprocessing
import pickle
import sys
import time
import traceback
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from background import processes

LARGE_JOB_SECONDS = 0.2


class PoolProcess:
    """It starts with its first job, and again with the first after it has ended."""

    def __init__(self, niceness: int) -> None:
        self.niceness = niceness
        self.running: tuple[BaseProcess, Connection] | None = None

    def run(self, *call: Any) -> tuple[Any, float]:
        """As `processes.timed`, or `ChildProcessError` if the process dies."""
        question = pickle.dumps(call)
        try:
            _process, pipe = self.running = self.running or self._start()
            pipe.send_bytes(question)
            reply = pipe.recv_bytes()
        except (EOFError, OSError) as lost:
            self.end()
            raise ChildProcessError("A process of the pool has died") from lost
        answer = pickle.loads(reply)
        if not isinstance(answer, Exception):
            return answer[0], answer[1]
        if isinstance(answer, TimeoutError):
            # A job that was cut short may have left a module half loaded.
            self.end()
        raise answer

    def end(self) -> None:
        if self.running:
            (process, pipe), self.running = self.running, None
            pipe.close()
            process.join()

    def _start(self) -> tuple[BaseProcess, Connection]:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_serve, args=(theirs, self.niceness), daemon=True)
            process.start()
        return process, ours


def _serve(pipe: Connection, niceness: int) -> None:
    processes.prepare(niceness)
    loaded = 0
    try:
        while True:
            question, started = pipe.recv_bytes(), time.process_time()
            pipe.send_bytes(_reply(question))
            if time.process_time() - started > LARGE_JOB_SECONDS:
                _give_memory_back(is_newly_loaded=len(sys.modules) > loaded)
                loaded = len(sys.modules)
    except (EOFError, ConnectionError):
        return


def _give_memory_back(is_newly_loaded: bool) -> None:
    """Otherwise a process stays as large as its largest job has made it."""
    # A full collection also empties Python's lists of spare objects, which pin whole arenas.
    gc.collect()
    if is_newly_loaded:
        gc.freeze()
    if processes.GLIBC:
        processes.GLIBC.malloc_trim(0)


def _reply(question: bytes) -> bytes:
    try:
        return pickle.dumps(processes.timed(*pickle.loads(question)))
    except Exception as error:
        # Pickling drops the traceback, and keeps the notes.
        error.add_note(traceback.format_exc())
        return pickle.dumps(error)
