"""Child processes. Each imports this module, so it loads Django only where that is needed."""

import contextlib
import gc
import glob
import multiprocessing
import os
import platform
import signal
import threading
import time
from collections.abc import Callable
from ctypes import CDLL, c_bool
from pathlib import Path
from types import FrameType
from typing import Any

IDLE_NICENESS = 19
"""A process of this niceness runs only on a core that nothing else wants."""

GLIBC = CDLL(None) if platform.libc_ver()[0] == "glibc" else None

ping_answered = c_bool()
"""In a supervised worker it is shared with the supervisor, which pings by clearing it."""


def answer_ping() -> None:
    """A worker calls it several times a second from its event loop, once it serves."""
    ping_answered.value = True


def end_with_parent() -> None:
    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, args=(multiprocessing.parent_process(),), daemon=True).start()


def prepare(niceness: int) -> None:
    end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A search makes many objects and no cycles.
    gc.set_threshold(20_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with contextlib.suppress(AttributeError, OSError):
        # Thinking yields the processor to the workers that carry people's moves.
        os.nice(niceness)
        if niceness >= IDLE_NICENESS:
            # Linux would let even the nicest process finish its slice before a woken worker runs.
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _processor_time() -> float:
    """With that of the programs that a job ran, such as a chess engine."""
    running, spent = _time_of_running_programs(), os.times()
    return time.process_time() + running + spent.children_user + spent.children_system


def _time_of_running_programs() -> float:
    """An engine outlives its job, and would be charged to whoever's job runs when it ends."""
    seconds = 0.0
    try:
        # Most jobs start no program, and this says so more cheaply than /proc. It reaps none.
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except (AttributeError, ChildProcessError):
        return seconds
    for thread in glob.glob("/proc/self/task/*/children"):
        with contextlib.suppress(OSError):
            for pid in Path(thread).read_text().split():
                seconds += seconds_used(int(pid))
    return seconds


def seconds_used(pid: int) -> float:
    """A process's processor time on Linux, with that of its children that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


class _Overrun(BaseException):
    """TimeoutError is an OSError, which an import or a job may swallow."""


def timed(seconds: float, work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """The result and the processor time it took, or TimeoutError after `seconds`."""

    def overrun(number: int, frame: FrameType | None) -> None:
        raise _Overrun

    can_interrupt = hasattr(signal, "setitimer")
    if can_interrupt:
        signal.signal(signal.SIGALRM, overrun)
        signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        started = _processor_time()
        return work(*arguments), _processor_time() - started
    except _Overrun:
        raise TimeoutError(f"{work.__name__} took more than {seconds} s") from None
    finally:
        if can_interrupt:
            signal.setitimer(signal.ITIMER_REAL, 0)


def run_command(*arguments: str) -> None:
    """Run a management command that would hold the GIL for long, and wait for it.

    A spawned process has this one's import path, so it starts from any folder.
    """
    process = multiprocessing.get_context("spawn").Process(
        target=_command, args=arguments, daemon=True
    )
    process.start()
    process.join()


def stop_all() -> None:
    """A thread that waits for a command would otherwise keep this process from ending."""
    for child in multiprocessing.active_children():
        child.terminate()


def _command(*arguments: str) -> None:
    from django.core.management import execute_from_command_line

    prepare(niceness=10)
    execute_from_command_line(["kon", *arguments])
