"""Routes for load balancers and Prometheus."""

import os
import secrets
import shutil
import threading
from concurrent.futures import Future
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    REGISTRY,
    CollectorRegistry,
    generate_latest,
    multiprocess,
)

from background import database, queue
from games.models import Pulse, Status, Table
from games.tables import outages
from konsite.machines import membership

PATIENCE_SECONDS = 2
STALE_PULSE = timedelta(seconds=3)
LEAST_FREE_BYTES = 16 * 1024 * 1024


class _DatabaseProbe:
    """It asks on a thread, one question at a time, as a database that hangs has no time-out."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.answer: Future[bool] | None = None

    def passes(self) -> bool:
        with self.lock:
            if self.answer is None or self.answer.done():
                self.answer = Future()
                threading.Thread(target=self._ask, args=(self.answer,), daemon=True).start()
            answer = self.answer
        try:
            return answer.result(PATIENCE_SECONDS)
        except TimeoutError:
            return False

    def _ask(self, answer: Future[bool]) -> None:
        works = False
        try:
            # A fresh pulse proves that workers can write. Only without one does the probe try.
            if Pulse.objects.filter(at__lt=timezone.now() - STALE_PULSE).exists():
                outages.take_pulse()
            works = True
        except (DatabaseError, InterfaceError) as error:
            database.note_failure(error)
        finally:
            database.close_connection()
            answer.set_result(works)


_probe = _DatabaseProbe()


def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"alive": True})


def ready(request: HttpRequest) -> HttpResponse:
    """Play goes on without Redis, only later between workers, so that is no reason for a 503."""
    parts = {"database": _probe.passes()}
    if not _disk_has_room():
        parts["disk"] = False
    status = 200 if all(parts.values()) else 503
    if settings.REDIS_URL:
        parts["redis"] = _redis_answers()
    return JsonResponse(parts, status=status)


def _disk_has_room() -> bool:
    if database.was_just_full():
        return False
    if connection.vendor != "sqlite":
        return True
    folder = Path(connection.settings_dict["NAME"]).parent
    return folder.is_dir() and shutil.disk_usage(folder).free >= LEAST_FREE_BYTES


def _redis_answers() -> bool:
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=1, retry=None) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False


def metrics(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "").encode(errors="replace")
    if not settings.METRICS_TOKEN or not secrets.compare_digest(
        given, f"Bearer {settings.METRICS_TOKEN}".encode()
    ):
        return HttpResponse("Not found.", "text/plain", 404)
    if not _probe.passes():
        return HttpResponse("The database is away.", "text/plain", 503)
    workers = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        workers = CollectorRegistry()
        multiprocess.MultiProcessCollector(workers)
    overdue = Table.objects.filter(wake_at__lt=timezone.now() - timedelta(seconds=5))
    site = {
        "kon_tables_playing": (
            "Games in progress",
            Table.objects.filter(status=Status.PLAYING, paused=False),
        ),
        "kon_tables_overdue": ("Tables whose deadline passed over 5 s ago", overdue),
        "kon_games_uncounted": (
            "Ended games that the ladder has not seen",
            Table.objects.filter(counted=False),
        ),
        "kon_tasks_overdue": ("Tasks and mail that have waited over 5 minutes", queue.overdue()),
        "kon_machines": ("Machines that serve this PostgreSQL database", membership.running()),
        "kon_machines_apart": (
            "Machines that find another one on a different Redis or key",
            membership.running().filter(is_apart=True),
        ),
    }
    lines = "".join(
        f"# HELP {name} {text}\n# TYPE {name} gauge\n{name} {rows.count()}\n"
        for name, (text, rows) in site.items()
    )
    return HttpResponse(generate_latest(workers) + lines.encode(), CONTENT_TYPE_LATEST)


ROUTES = {"/healthz": alive, "/readyz": ready, "/metrics": metrics}
