"""Making and keeping analyses. One is a chain of short tasks, each of which stores its piece."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django_tasks import TaskContext, task

from accounts.models import User
from background import pool
from background.database import AWAY
from background.pool import Priority
from background.retries import TryAgain
from core import work
from core.prepared import Prepared
from core.problems import Problem
from games.analysis import glance, marks, report, review_queue
from games.analysis.subjects import Subject
from games.engine.game import Json
from games.models import Accuracy, Analysis, Table
from games.tables import history, privacy
from realtime import pages

PIECE_SECONDS = 1.0
"""A file or a tried move waits behind at most one piece."""
PRIORITY, PRIORITY_PAST_ALLOWANCE = -50, -60
ATTEMPTS = 10
"""With growing pauses, a review outwaits a quarter of an hour of overload."""
STALLED_AFTER = timedelta(minutes=15)
RETRY_AFTER = timedelta(minutes=1)
FAILED_JUDGE_RESTS = timedelta(hours=1)
FILES_KEPT = timedelta(days=2)


@Prepared
def _by_key(key: Any) -> QuerySet[Analysis]:
    return Analysis.objects.filter(key=key)


def find(subject: Subject) -> Analysis | None:
    return _by_key.first(subject.key)


def ask_for(subject: Subject, who: object, for_story: bool = False) -> Analysis:
    """The game's analysis, which is begun, or begun again for a better judge, if need be.

    Only beginning one takes a place of `who`, a user's id or an address, in the queue.
    """
    if subject.game.judge() is None:
        raise Problem("not_found", _("This game has no review."))
    analysis, now = find(subject), timezone.now()
    is_outdated = bool(analysis and _is_outdated(analysis, subject))
    if analysis and not is_outdated and not _has_stopped(analysis):
        return analysis
    try:
        waiting = _under_way(now - STALLED_AFTER)
        review_queue.take_place(subject.key, who, waiting, for_story)
    except Problem:
        if analysis and analysis.ready:
            return analysis
        raise
    changes: Json = {"failed": False, "advanced_at": now}
    changes["record"] = None if subject.table else subject.record
    if is_outdated:
        changes |= {"ready": False, "done": 0, "marks": []}
    with transaction.atomic():
        fresh = changes | {"table": subject.table, "total": len(subject.record["log"])}
        analysis, _new = Analysis.objects.update_or_create(changes, fresh, key=subject.key)
        _enqueue(analysis)
    return analysis


def check_reader(key: str, user: User | None) -> None:
    club = Analysis.objects.filter(key=key).values_list("table__club", flat=True).first()
    privacy.check_viewer(club, user)


def progress(key: str) -> Json:
    """What a page is told while it waits."""
    found = Analysis.objects.filter(key=key).defer("record", "judge", "marks").first()
    if found is None:
        raise Problem("not_found", _("This game has no review."))
    failed = found.failed or _has_stopped(found)
    return {"done": found.done, "total": found.total, "ready": found.ready, "failed": failed}


@task(priority=PRIORITY, takes_context=True)
def judge_piece(context: TaskContext, pk: int, start: int) -> None:
    """It does nothing unless the analysis stands at `start`, so running it twice is harmless."""
    unchanged = Analysis.objects.filter(pk=pk, done=start, ready=False)
    if (analysis := unchanged.first()) is None:
        return
    table, is_glance = analysis.table, glance.is_glance(analysis.key)
    record: Any = history.record(table) if table else analysis.record
    priority = Priority.STORY if is_glance else Priority.REVIEW
    try:
        with work.billing(work.THINKING, review_queue.payer_of(analysis.key)):
            piece = pool.result(priority, "", marks.piece, record, start, PIECE_SECONDS, is_glance)
    except AWAY:
        raise
    except Exception as error:
        # A busy pool may clear, and a judge's own fault will not.
        if isinstance(error, Problem) and context.attempt < ATTEMPTS:
            raise TryAgain(repr(error), ATTEMPTS) from error
        unchanged.update(failed=True, advanced_at=timezone.now())
        pages.topic_changed(f"review:{analysis.key}")
        raise
    with transaction.atomic():
        if unchanged.update(**_with(analysis, piece, record)):
            _follow_up(analysis)
    pages.topic_changed(f"review:{analysis.key}")


def forget_files() -> None:
    Analysis.objects.filter(table=None, advanced_at__lt=timezone.now() - FILES_KEPT).delete()


def _enqueue(analysis: Analysis) -> None:
    is_past = work.THINKING.pause(review_queue.payer_of(analysis.key))
    priority = PRIORITY_PAST_ALLOWANCE if is_past else PRIORITY
    # Glances have threads of their own, so that they cannot hold all those of reviews.
    queue = "stories" if glance.is_glance(analysis.key) else "default"
    judge_piece.using(priority=priority, queue_name=queue).enqueue(analysis.pk, analysis.done)


@Prepared
def _under_way(since: Any) -> QuerySet[Analysis, str]:
    waiting = Analysis.objects.filter(ready=False, failed=False, advanced_at__gt=since)
    return waiting.values_list("key", flat=True)


def _has_stopped(analysis: Analysis) -> bool:
    patience = RETRY_AFTER if analysis.failed else STALLED_AFTER
    return not analysis.ready and timezone.now() - analysis.advanced_at >= patience


def _is_outdated(analysis: Analysis, subject: Subject) -> bool:
    if not (analysis.ready and analysis.judge):
        return False
    judge, stored = marks.judge_of(subject.record), analysis.judge
    if judge.name == stored["name"]:
        return bool(judge.version > stored["version"])
    # A judge that is installed but failed must not have the review made again at every look.
    has_failed = stored.get("instead_of") == judge.name
    is_resting = has_failed and timezone.now() - analysis.advanced_at < FAILED_JUDGE_RESTS
    return stored["name"] in judge.supersedes and not is_resting


def _with(analysis: Analysis, piece: marks.Piece, record: Json) -> Json:
    """Add the piece, and return the fields to store."""
    # After a restart the judge may be another, and two judges' figures do not mix.
    is_same_judge = not analysis.marks or analysis.judge == piece.judge
    analysis.marks = [*analysis.marks, *piece.marks] if is_same_judge else []
    analysis.done = len(analysis.marks)
    analysis.ready = analysis.done >= analysis.total
    changes = {name: getattr(analysis, name) for name in ("marks", "done", "ready")}
    changes |= {"judge": piece.judge, "advanced_at": timezone.now()}
    if analysis.ready:
        changes["record"] = None
        if (meant := marks.judge_of(record).name) != piece.judge["name"]:
            changes["judge"] = piece.judge | {"instead_of": meant}
    return changes


def _follow_up(analysis: Analysis) -> None:
    if not analysis.ready:
        # It joins the back of the queue, so a long game holds up no short one.
        _enqueue(analysis)
    elif analysis.table:
        _keep_accuracy(analysis.table, analysis.marks)


def _keep_accuracy(table: Table, judged: list[marks.Mark]) -> None:
    for seat in table.seats.exclude(user=None):
        if (percent := report.accuracy(judged, seat.index)) is not None:
            Accuracy.objects.update_or_create({"percent": percent}, seat=seat)
