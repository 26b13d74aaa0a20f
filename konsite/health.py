"""Routes for load balancers and Prometheus."""

import os
import secrets
from datetime import timedelta

import redis
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    REGISTRY,
    CollectorRegistry,
    generate_latest,
    multiprocess,
)

from games.models import Pulse, Status, Table


def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"alive": True})


def ready(request: HttpRequest) -> HttpResponse:
    """Play goes on without Redis, only later between workers, so that is no reason for a 503."""
    parts = {"database": _database_answers()}
    if settings.REDIS_URL:
        parts["redis"] = _redis_answers()
    return JsonResponse(parts, status=200 if parts["database"] else 503)


def _database_answers() -> bool:
    try:
        Pulse.objects.exists()
    except (OperationalError, InterfaceError):
        return False
    return True


def _redis_answers() -> bool:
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
        raise Http404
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
    }
    lines = "".join(
        f"# HELP {name} {text}\n# TYPE {name} gauge\n{name} {rows.count()}\n"
        for name, (text, rows) in site.items()
    )
    return HttpResponse(generate_latest(workers) + lines.encode(), CONTENT_TYPE_LATEST)
