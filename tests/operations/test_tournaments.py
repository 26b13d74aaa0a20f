"""A tournament on two real workers."""

import asyncio

from benchmarks.tournament import Evening, faults_of


def test_an_evening_runs_to_its_end_on_two_workers_through_a_killed_one(workers):
    shown = asyncio.run(Evening(workers, think=0).run(count=7, rounds=3, seconds=240))
    assert faults_of(shown, 7, 3) == []
    assert workers[0].process.returncode is not None
    assert "Traceback" not in workers[1].log.read_text()
