"""A supervisor with a worker that misbehaves in the named way the first time that it starts."""

import os
import signal
import socket
import sys
import time
from pathlib import Path

import django

from background import processes
from konsite import supervisor


def work(listener):
    fault, first_time = sys.argv[1], not (mark := Path(sys.argv[2])).exists()
    mark.touch()
    if fault == "fails to start":
        sys.exit(3)
    if fault == "is killed while starting" and first_time:
        os.kill(os.getpid(), signal.SIGKILL)
    processes.answer_ping()
    if not first_time:
        os.kill(os.getppid(), signal.SIGTERM)
    elif fault == "dies":
        sys.exit(3)
    time.sleep(600)


django.setup = lambda: None
if __name__ == "__main__":
    supervisor.PING_SECONDS, supervisor.MOST_MISSED_WHILE_STARTING = 0.01, 100_000
    if sys.argv[1] != "hangs":
        supervisor.MOST_MISSED_PINGS = 100_000
    supervisor.run(socket.create_server(("127.0.0.1", 0)), 1, work)
