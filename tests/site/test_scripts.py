"""The scripts' own unit tests, which need Node and no browser."""

import os
import shutil
import subprocess

import pytest

from tests.harness.site import ROOT


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("tests/js/*.test.js")))
@pytest.mark.slow
def test_script(name):
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node is not installed")
    command = ["node", "--import", "./tests/js/page.js", "--test", f"tests/js/{name}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
