"""The README's command in a clone of its own, whose one requirement is a local wheel."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest
from packaging.requirements import Requirement

from konsite import bootstrap

MANAGE = """
import sys
{before}
from starter import bootstrap
bootstrap.ensure_packages()
import kon_probe
print("served from", sys.prefix)
"""
WHEEL = {
    "kon_probe.py": "",
    "kon_probe-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: kon-probe\nVersion: 1\n",
    "kon_probe-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "kon_probe-1.dist-info/RECORD": "",
}


@pytest.fixture
def serve(tmp_path):
    (tmp_path / "starter").mkdir()
    shutil.copy(bootstrap.__file__, tmp_path / "starter")
    (tmp_path / "requirements.txt").write_text("# A comment.\nkon-probe>=1\n")
    with zipfile.ZipFile(tmp_path / "kon_probe-1-py3-none-any.whl", "w") as wheel:
        for name, content in WHEEL.items():
            wheel.writestr(name, content)
    offline = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}

    def run(before=""):
        (tmp_path / "manage.py").write_text(MANAGE.format(before=before))
        command = [sys.executable, "manage.py", "serve"]
        return subprocess.run(command, cwd=tmp_path, env=offline, capture_output=True, text=True)

    return run


@pytest.mark.slow
def test_the_command_works_after_it_was_stopped_while_creating_the_environment(serve, tmp_path):
    folder = tmp_path / ".venv"
    # As the last release left it: a copied interpreter, and the beginning of pip.
    venv.create(folder, symlinks=False)
    (next(folder.glob("**/site-packages")) / "pip").mkdir()
    interrupt = "import venv\ndef stop(*a, **k): raise KeyboardInterrupt\nvenv.create = stop"
    assert serve(interrupt).stderr.endswith("Run the same command again to go on.\n")
    assert serve().stdout == f"served from {folder.resolve()}\n"
    assert (folder / "bin/python").is_symlink()
    assert serve().stderr == ""


def test_a_python_without_ensurepip_names_the_package_and_leaves_nothing(serve, tmp_path):
    done = serve("sys.modules['ensurepip'] = None")
    assert done.returncode == 1
    assert "apt install python3-venv" in done.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize(("machine", "allowed"), [("x86_64", False), ("arm64", True)])
def test_an_intel_mac_gets_a_cryptography_that_has_a_wheel(machine, allowed):
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    lines = (bootstrap.ROOT / "requirements.txt").read_text().splitlines()
    wanted = [Requirement(line) for line in lines if line.startswith("cryptography")]
    holding = [r.specifier for r in wanted if not r.marker or r.marker.evaluate(mac)]
    assert all("48.0.1" in versions for versions in holding)
    assert all("49.0.0" in versions for versions in holding) == allowed
