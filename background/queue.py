"""Claiming, running and pruning the tasks that django-tasks-db stores.

Its own worker takes SQLite's write lock on every poll, and never returns to a task that a
killed process left. Here a poll only reads, and a claim is a lease: while a task is running,
its `run_after` is the moment from which another worker may take it over.
"""

import logging
import os
import socket
import traceback
from collections.abc import Collection
from datetime import timedelta
from typing import Any, cast

from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django_tasks import TaskContext, TaskResult, TaskResultStatus
from django_tasks.utils import normalize_json
from django_tasks_db.models import DBTaskResult, get_date_max

from background.database import AWAY
from background.retries import TryAgain, pause_after
from core.prepared import Prepared

logger = logging.getLogger("kon.tasks")
Changes = dict[str, Any]
Kind = tuple[str, str]
LEASE = timedelta(seconds=15)
LOST = "lost:"
MOST_LOSSES = 5
SUCCESS_KEPT = timedelta(minutes=10)
FAILURE_KEPT = timedelta(days=7)
BATCH = 900


def kind_of(row: DBTaskResult) -> Kind:
    """A task that calls several services gives each a `queue_name`, so each waits alone."""
    return row.task_path, row.queue_name


@Prepared
def _any_due(now: Any) -> QuerySet[DBTaskResult, Any]:
    ready = DBTaskResult.objects.filter(status=TaskResultStatus.READY)
    due = Q(run_after=get_date_max()) | Q(run_after__lte=now)
    return ready.filter(due).order_by().values_list("pk")[:1]


def claim(skipped: Collection[Kind] = ()) -> DBTaskResult | None:
    """The most urgent due task, other than those of the `skipped` kinds."""
    if not _any_due.exists(timezone.now()):
        return None
    wanted = [~Q(task_path=path, queue_name=name) for path, name in skipped]
    while row := DBTaskResult.objects.ready().filter(*wanted).first():
        now = timezone.now()
        changes = {
            "status": TaskResultStatus.RUNNING,
            "started_at": now,
            "run_after": now + LEASE,
            "worker_ids": [*row.worker_ids, f"{socket.gethostname()}:{os.getpid()}"],
        }
        if _unchanged(row).update(**changes):
            vars(row).update(changes)
            return row
    return None


def renew(row: DBTaskResult) -> None:
    _unchanged(row).update(run_after=timezone.now() + LEASE)


def attempt(row: DBTaskResult) -> Changes:
    """Run a claimed task, and return what is to be recorded."""
    try:
        task, result = row.task, cast(TaskResult, row.task_result)
        context = [TaskContext(task_result=result)] if task.takes_context else []
        with translation.override(translation.get_language()):
            value = normalize_json(task.call(*context, *result.args, **result.kwargs))
    except TryAgain as again:
        return _later(row, again)
    except AWAY as error:
        return _later(row, TryAgain(f"The database is away: {error}"))
    except BaseException as error:
        return _failed(row, error)
    return _finished(TaskResultStatus.SUCCESSFUL) | {"return_value": value}


def record(row: DBTaskResult, changes: Changes) -> None:
    _unchanged(row).update(**changes)


def run_due() -> int:
    """Run every due task in this thread, as a test needs, and return their number."""
    count = 0
    while row := claim():
        record(row, attempt(row))
        count += 1
    return count


@Prepared
def _lapsed(now: Any) -> QuerySet[DBTaskResult]:
    return DBTaskResult.objects.filter(status=TaskResultStatus.RUNNING, run_after__lt=now)


def recover() -> None:
    """Give the tasks of workers that died to the others."""
    now = timezone.now()
    for row in _lapsed(now):
        workers = [*row.worker_ids[:-1], LOST + row.worker_ids[-1]]
        changes: Changes = {"status": TaskResultStatus.READY}
        if sum(worker.startswith(LOST) for worker in workers) >= MOST_LOSSES:
            changes = _failed(row, RuntimeError(f"{MOST_LOSSES} workers died while running it."))
        _unchanged(row).filter(run_after__lt=now).update(worker_ids=workers, **changes)


def prune() -> None:
    now = timezone.now()
    old = DBTaskResult.objects.filter(
        Q(status=TaskResultStatus.SUCCESSFUL, finished_at__lt=now - SUCCESS_KEPT)
        | Q(status=TaskResultStatus.FAILED, finished_at__lt=now - FAILURE_KEPT)
    )
    if ids := list(old.order_by().values_list("pk", flat=True)[:BATCH]):
        DBTaskResult.objects.filter(pk__in=ids).delete()


def overdue() -> QuerySet[DBTaskResult]:
    """Tasks that no worker has found time for, or that keep failing."""
    waiting = DBTaskResult.objects.filter(status=TaskResultStatus.READY)
    stuck = DBTaskResult.objects.ready() | waiting.exclude(started_at=None)
    long_ago = timezone.now() - timedelta(minutes=5)
    rows: QuerySet[DBTaskResult] = stuck.filter(enqueued_at__lt=long_ago)
    return rows


def _unchanged(row: DBTaskResult) -> QuerySet[DBTaskResult]:
    """The row, unless another worker has claimed it since it was read."""
    return DBTaskResult.objects.filter(pk=row.pk, status=row.status, started_at=row.started_at)


def _later(row: DBTaskResult, again: TryAgain) -> Changes:
    made = len(row.worker_ids)
    if made >= again.attempts:
        return _failed(row, again)
    logger.warning("Task %s will be tried again after attempt %s: %s", row.task_path, made, again)
    return {"status": TaskResultStatus.READY, "run_after": timezone.now() + pause_after(made)}


def _failed(row: DBTaskResult, error: BaseException) -> Changes:
    logger.error("Task %s failed for good", row.task_path, exc_info=error)
    return _finished(TaskResultStatus.FAILED) | {
        "exception_class_path": f"{type(error).__module__}.{type(error).__qualname__}",
        # Only where it failed: the error's own words may be about a person, and are in the log.
        "traceback": "".join(traceback.format_tb(error.__traceback__)),
    }


def _finished(status: str) -> Changes:
    # Arguments may hold an address or a reset link.
    no_arguments: Changes = {"args": [], "kwargs": {}}
    return {"status": status, "finished_at": timezone.now(), "args_kwargs": no_arguments}
