"""Bots that go wrong. They run in a thinking process, which has no Django."""

import contextlib
import os
import subprocess
import sys
import time

ENGINE = """
import time
while time.process_time() < 0.5:
    pass
print("ready", flush=True)
input()
"""
_engines = []


def overthink(*arguments):
    time.sleep(60)


def crash(*arguments):
    os._exit(1)


def crash_once(mark):
    if not mark.exists():
        mark.touch()
        crash()
    return "e2e4"


def leave_an_engine_running():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    _engines.append(subprocess.Popen([sys.executable, "-c", ENGINE], **pipes))
    _engines[-1].stdout.readline()


def end_the_engine():
    _engines.pop().communicate(b"\n")


def wait_for_file(path):
    while not path.exists():
        time.sleep(0.01)


def swallow_system_errors():
    with contextlib.suppress(OSError):
        time.sleep(600)
