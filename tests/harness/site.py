"""A private copy of the site on loopback, for tests and benchmarks."""

import os
import socket
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Self

import httpx

from tests.harness import migrated

ROOT = Path(__file__).resolve().parents[2]
INHERITED = ("KON_MOST_NICENESS",)
INHERITED_NOT = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
DEFAULT_LIMITS = {"KON_RATE_LIMITS": "on", "KON_WORK_SECONDS": "3"}
"""For a benchmark that wants the limits of a real site."""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_until(condition: Callable[[], object], seconds: float, what: str) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.05)


class Service(ABC):
    """It runs for the length of a `with` block."""

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def stop(self) -> None: ...


class Site(Service):
    def __init__(self, folder: Path, workers: int = 1, **environment: str) -> None:
        self.port, self.workers = free_port(), workers
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder, self.log = folder, folder / f"server-{self.port}.log"
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name in INHERITED or not (name in INHERITED_NOT or name.startswith("KON_"))
        }
        self.environment = inherited | {"KON_DATA_DIR": str(folder), "KON_RATE_LIMITS": "off"}
        # How long work takes depends on the machine, so no test may meet that limit by chance.
        self.environment["KON_WORK_SECONDS"] = "1000000"
        self.environment |= environment | {"PYTHONUNBUFFERED": "1"}
        self.command = [sys.executable, "-m", "konsite", "serve"]
        self.source = ROOT

    def spare_migrating(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        database = self.folder / "kon.sqlite3"
        # Another source, such as a release or an install, runs its own migrations.
        if self.source == ROOT and "DATABASE_URL" not in self.environment and not database.exists():
            migrated.copy_to(database)

    def start(self) -> None:
        self.spare_migrating()
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, f"--port={self.port}", f"--workers={self.workers}"],
                cwd=self.source,
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        wait_until(self._answers, 120, "the site to start")

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"The site did not start:\n{self.log.read_text()}")
        try:
            return httpx.get(f"{self.url}/healthz", timeout=2, verify=False).status_code < 500
        except httpx.TransportError:
            return False

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(15)
        except subprocess.TimeoutExpired:
            self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments: str) -> str:
        """Run a command against this site's database, and return what it printed."""
        command = [sys.executable, "-m", "konsite", *arguments]
        done = subprocess.run(
            command, cwd=self.source, env=self.environment, capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(f"{' '.join(arguments)} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def python(self, code: str) -> str:
        return self.manage("shell", "--verbosity=0", "--command", code).strip()
