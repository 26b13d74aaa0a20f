"""A program written against a released main keeps working."""

import importlib
import subprocess
import sys
from pathlib import Path

import pytest

from compat.names import MODULES
from tests.harness.site import ROOT

HERE = Path(__file__).parent


def breaks(lines):
    # In a process of its own, as importing the server installs Twisted's reactor.
    command = [sys.executable, HERE / "names.py", "check"]
    done = subprocess.run(command, input=lines, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip().splitlines()


@pytest.mark.parametrize("release", sorted(path.name for path in HERE.glob("*.names")))
def test_every_released_name_takes_its_released_arguments(release):
    listed = (HERE / release).read_text()
    assert listed
    assert breaks(listed) == []


def test_the_check_notices_a_lost_name_and_a_renamed_argument():
    assert len(breaks("games.models nowhere\ngames.models table_path key\n")) == 2


@pytest.mark.parametrize(("released", "today"), MODULES.items())
def test_a_moved_module_is_the_same_object(released, today):
    assert importlib.import_module(released) is importlib.import_module(today)


def test_a_moved_command_still_runs_by_its_released_name():
    command = [sys.executable, "-m", "benchmarks.kon_training", "--help"]
    assert "--steps" in subprocess.check_output(command, cwd=ROOT, text=True)
