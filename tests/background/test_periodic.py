"""Jobs that repeat."""

import asyncio
import threading

import pytest
from django.db import OperationalError

from background import periodic
from tests.harness.site import wait_until

PATIENCE = 30


@pytest.fixture(autouse=True)
async def no_other_jobs(monkeypatch):
    monkeypatch.setattr(periodic, "_seconds", {})
    yield
    await periodic.stop()


async def happens(runs, times=1):
    return all([await asyncio.to_thread(runs.acquire, timeout=PATIENCE) for _ in range(times)])


async def test_slow_jobs_delay_no_other_and_never_overlap_themselves():
    let_go, runs, begun = threading.Event(), threading.Semaphore(0), []
    for number in range(3):
        periodic.register(lambda n=number: (begun.append(n), let_go.wait(2 * PATIENCE)), 0.001)
    periodic.register(runs.release, 0.001)
    periodic.start()
    try:
        await asyncio.to_thread(wait_until, lambda: len(begun) >= 3, PATIENCE, "the slow jobs")
        assert await happens(runs, 5)
        assert sorted(begun) == [0, 1, 2]
    finally:
        let_go.set()


async def test_a_job_can_be_hurried_from_another_thread():
    runs = threading.Semaphore(0)
    periodic.register(runs.release, 3600)
    periodic.start()
    assert await happens(runs)
    await asyncio.to_thread(periodic.hurry, runs.release)
    assert await happens(runs)


@pytest.mark.parametrize("error", [KeyError, OperationalError])
async def test_a_job_that_fails_runs_again(error):
    runs = threading.Semaphore(0)

    def job():
        runs.release()
        raise error

    periodic.register(job, 0.001)
    periodic.start()
    assert await happens(runs, 2)
