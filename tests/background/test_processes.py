"""The supervisor's workers, and commands in a process of their own."""

import subprocess
import sys

import pytest

from tests.harness import migrated
from tests.harness.site import ROOT, Site

pytestmark = pytest.mark.slow
REBUILD = """
import os
from ladder import updates
from ladder.models import LadderState
os.chdir(os.environ["KON_DATA_DIR"])
LadderState.objects.update_or_create(defaults={"rebuilds_wanted": 1, "counted_through": 10**6})
updates.keep_up()
print(LadderState.objects.get().settled)
"""


@pytest.mark.parametrize(
    ("fault", "status", "said"),
    [
        ("hangs", 0, "hung, and was killed"),
        ("dies", 0, "ended with status 3"),
        ("is killed while starting", 0, "ended with status -9"),
        ("fails to start", 1, "could not start: it ended with status 3"),
    ],
)
def test_a_worker_is_replaced_unless_it_cannot_start(tmp_path, fault, status, said):
    command = [sys.executable, "-m", "tests.background.workers", fault, tmp_path / "mark"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (done.returncode, said in done.stderr) == (status, True), done.stderr


@pytest.mark.slow
def test_a_large_ladder_is_rebuilt_from_any_folder(tmp_path):
    migrated.copy_to(tmp_path / "kon.sqlite3")
    assert Site(tmp_path).python(REBUILD).endswith("0 rows differed.\nTrue")
