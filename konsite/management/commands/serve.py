import contextlib
import os
import shutil
import socket
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connection

from backoffice import announcements
from games.tables import outages
from konsite import supervisor
from konsite.machines import start_lock
from konsite.machines.membership import Member


class Command(BaseCommand):
    help = "Migrate, then serve pages, static files and sockets."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="over 1: PostgreSQL and Redis")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        check_workers(workers)
        with alone_on_sqlite():
            listener = listen(host, port)
            with join_site(f"{socket.gethostname()}:{listener.getsockname()[1]}"):
                self._serve(listener, host, workers)

    def _serve(self, listener: socket.socket, host: str, workers: int) -> None:
        collect_static()
        shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        name = "Кон" if "Кон".encode(sys.stdout.encoding or "ascii", "ignore") else "Kon"
        self.stdout.write(f"{name}: http://{shown}:{listener.getsockname()[1]}/ (Ctrl+C stops it)")
        if shown != host and ":" not in shown:
            self.stdout.write("To invite phones, open it by this machine's network address.")
        self.stdout.flush()
        if workers == 1:
            supervisor.serve_site(listener)
            return
        connection.close_pool()  # type: ignore[attr-defined]
        with tempfile.TemporaryDirectory(prefix="metrics-", dir=settings.DATA_DIR) as folder:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            supervisor.run(listener, workers)


def join_site(name: str) -> contextlib.AbstractContextManager[None]:
    """Migrate. On PostgreSQL, this machine is one of the site's for the length of the block."""
    member = Member(name) if connection.vendor == "postgresql" else None
    try:
        with start_lock.held() if member else contextlib.nullcontext():
            call_command("migrate", verbosity=0, skip_checks=True)
            member.join() if member else announcements.end_warning()
            outages.take_pulse()
    except OperationalError as error:
        raise CommandError(f"The database cannot be reached: {error}") from None
    connection.close()
    return member.beating() if member else contextlib.nullcontext()


@contextlib.contextmanager
def alone_on_sqlite() -> Iterator[None]:
    """Two servers would not hear of each other's moves. The lock ends with its process."""
    if connection.vendor != "sqlite":
        yield
        return
    file = Path(connection.settings_dict["NAME"]).resolve()
    with contextlib.ExitStack() as held:
        try:
            # An empty database, as SQLite knows how to lock a file on every system.
            lock = held.enter_context(contextlib.closing(sqlite3.connect(f"{file}.lock", 1)))
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise CommandError(f"Cannot open {file}.lock: {error}.") from None
            raise CommandError(
                f"Another `serve` is already using {file}. Stop it, or give this one "
                "a KON_DATA_DIR of its own."
            ) from None
        yield


def check_workers(workers: int) -> None:
    if workers < 1:
        raise CommandError("--workers must be 1 or more.")
    if workers > 1 and not settings.REDIS_URL:
        raise CommandError("Several workers need REDIS_URL, to tell each other of moves.")
    if workers > 1 and connection.vendor != "postgresql":
        raise CommandError(
            "Several workers need PostgreSQL in DATABASE_URL: SQLite has one writer."
        )
    if settings.SITE_URL.startswith("https") and not settings.TRUSTED_PROXIES:
        raise CommandError("An https KON_URL needs a proxy that ends TLS: set KON_PROXIES=1.")


def listen(host: str, port: int) -> socket.socket:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        # Each socket is a file, and the usual soft limit is 1,024.
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=4096)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}") from None


def collect_static() -> None:
    done = settings.STATIC_ROOT / ".collected"
    if not done.exists():
        call_command("collectstatic", interactive=False, verbosity=0, skip_checks=True)
        done.touch()
        by_age = sorted(settings.STATIC_ROOT.parent.iterdir(), key=os.path.getmtime)
        # Pages opened before an upgrade still ask for the files of the release before.
        for old in by_age[:-2]:
            shutil.rmtree(old, ignore_errors=True)
