"""The processes that think."""

import gc
import os
import weakref
from concurrent.futures import Future

import pytest
from django.db import connection

from background import pool
from background.pool import Priority
from core.problems import Problem
from tests.faulty_bots import crash_once, swallow_system_errors, wait_for_file


@pytest.fixture(autouse=True)
def own_processes():
    pool.stop()
    yield
    pool.stop()


def test_urgent_work_goes_first_and_never_waits_for_a_review(tmp_path):
    gates, done = [tmp_path / "review", tmp_path / "bot"], []
    review = pool.enqueue(Priority.BACKGROUND, "", wait_for_file, gates[0])
    pool.enqueue(Priority.MOVE, "", wait_for_file, gates[1])
    jobs = [pool.enqueue(p, "", int, p) for p in (Priority.HINT, Priority.DEAL, Priority.MOVE)]
    for job in jobs:
        job.add_done_callback(lambda thought: done.append(thought.result()[0]))
    gates[1].touch()
    pool.result(Priority.HINT, "", int)
    assert (done, review.done()) == ([Priority.MOVE, Priority.DEAL, Priority.HINT], False)
    gates[0].touch()
    review.result()


def test_a_killed_process_costs_one_retry_and_no_other_job(tmp_path):
    jobs = [pool.enqueue(Priority.MOVE, "", crash_once, tmp_path / "crashed") for _ in range(10)]
    assert [job.result()[0] for job in jobs] == ["e2e4"] * 10


def test_a_job_that_a_shutdown_cancels_is_refused_as_busy(monkeypatch):
    cancelled = Future()
    cancelled.cancel()
    monkeypatch.setattr(pool, "_put", lambda *_job: cancelled)
    with pytest.raises(Problem) as refusal:
        pool.result(Priority.LARGE_FILE, "", os.getpid)
    assert refusal.value.status == 503


def test_no_lane_yields_more_than_the_owner_allows(settings):
    settings.MOST_NICENESS = 1
    assert pool.result(Priority.LARGE_FILE, "", os.nice, 0) == min(os.nice(0) + 1, 19)


@pytest.mark.skipif(not hasattr(os, "SCHED_IDLE"), reason="only Linux has it")
def test_stories_run_only_on_an_idle_core_and_other_reviews_do_not(settings):
    settings.MOST_NICENESS = 19
    assert pool.result(Priority.STORY, "", os.sched_getscheduler, 0) == os.SCHED_IDLE
    assert pool.result(Priority.REVIEW, "", os.sched_getscheduler, 0) == os.sched_getscheduler(0)


@pytest.mark.django_db(transaction=True)
def test_a_request_gives_back_a_scarce_connection_while_it_waits():
    connection.ensure_connection()
    assert pool.result(Priority.HINT, "", os.getpid) != os.getpid()
    assert (connection.connection is None) == (connection.vendor == "postgresql")


def test_a_job_that_is_done_is_freed_without_a_collection():
    argument = set()
    given = weakref.ref(argument)
    gc.disable()
    try:
        pool.result(Priority.HINT, "", len, argument)
        del argument
        pool.stop()
        assert given() is None
    finally:
        gc.enable()


def test_a_job_that_overruns_is_stopped_and_the_next_gets_a_fresh_process(monkeypatch):
    first = pool.result(Priority.HINT, "", os.getpid)
    with monkeypatch.context() as hurried:
        hurried.setattr(pool, "LIMIT_SECONDS", 0.1)
        job = pool.enqueue(Priority.HINT, "", swallow_system_errors)
    with pytest.raises(TimeoutError, match="took more than"):
        job.result()
    assert pool.result(Priority.HINT, "", os.getpid) != first


def test_a_jobs_error_comes_with_its_traceback_and_the_process_goes_on():
    pid = pool.result(Priority.HINT, "", os.getpid)
    with pytest.raises(AttributeError) as failure:
        pool.result(Priority.HINT, "", wait_for_file, None)
    assert "in wait_for_file" in failure.value.__notes__[0]
    with pytest.raises(TypeError, match="pickle"):
        pool.result(Priority.HINT, "", memoryview, b"an answer that cannot be sent")
    assert pool.result(Priority.HINT, "", os.getpid) == pid
