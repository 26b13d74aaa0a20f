"""The pool is shared fairly."""

import os
from pathlib import Path

import pytest

from background import pool
from background.pool import Priority
from core import work
from core.line import Room
from core.problems import Problem
from core.work import THINKING, Payer
from tests.faulty_bots import end_the_engine, leave_an_engine_running, wait_for_file

GREEDY, OTHER = Payer("greedy", "home"), Payer("other", "far")


@pytest.fixture
def gate(tmp_path):
    pool.stop()
    yield tmp_path / "gate"
    (tmp_path / "gate").touch()
    pool.stop()


def enqueue(payer, priority, *call):
    with work.billing(THINKING, payer):
        return pool.enqueue(priority, "", *call)


def result(payer, priority, *call):
    with work.billing(THINKING, payer):
        return pool.result(priority, "", *call)


def test_thirty_tables_and_large_files_hold_up_nobody_elses_hint_or_game(gate):
    THINKING.charge(GREEDY, 2000)
    jobs = [enqueue(GREEDY, Priority.MOVE, wait_for_file, gate) for _table in range(30)]
    jobs.append(enqueue(OTHER, Priority.LARGE_FILE, wait_for_file, gate))
    assert result(OTHER, Priority.HINT, int, "1") == result(OTHER, Priority.BACKGROUND, int, "1")
    assert not any(job.done() for job in jobs)
    with pytest.raises(Problem) as refusal:
        result(GREEDY, Priority.HINT, int)
    assert refusal.value.status == 429
    gate.touch()
    assert [job.result()[0] for job in jobs] == [None] * 31


def test_a_burst_counts_before_any_of_it_has_run(gate):
    enqueue(work.SITE, Priority.MOVE, wait_for_file, gate)
    burst = [enqueue(GREEDY, Priority.MOVE, os.getpid) for _table in range(pool.MANY_JOBS + 1)]
    spare = burst[-1].result()[0]
    hint, order = enqueue(OTHER, Priority.HINT, os.getpid), []
    for job in (burst[0], hint):
        job.add_done_callback(order.append)
    gate.touch()
    assert burst[-2].result()[0] != spare
    assert order[0] is hint


def test_a_flood_of_reviews_starts_no_second_process_and_so_no_second_engine():
    THINKING.charge(GREEDY, 2000)
    assert result(GREEDY, Priority.REVIEW, os.getpid) == result(OTHER, Priority.REVIEW, os.getpid)


def test_an_overloaded_pool_says_so_and_still_takes_bots(gate, monkeypatch):
    monkeypatch.setattr(pool, "WAITING", Room(everybody=0))
    with pytest.raises(Problem) as refusal:
        result(OTHER, Priority.HINT, int)
    assert (refusal.value.status, refusal.value.retry_after) == (503, 5)
    assert enqueue(OTHER, Priority.MOVE, int).result()[0] == 0


@pytest.mark.skipif(not Path("/proc/thread-self/children").exists(), reason="only Linux tells")
def test_an_engine_that_outlives_its_job_is_charged_to_that_job_and_not_the_next(gate):
    result(GREEDY, Priority.REVIEW, leave_an_engine_running)
    result(OTHER, Priority.REVIEW, end_the_engine)
    assert THINKING.accounts[GREEDY.who][0] > 0.4 > THINKING.accounts[OTHER.who][0]
