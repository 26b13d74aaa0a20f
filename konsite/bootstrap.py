"""One command on a fresh clone: install the missing packages into `.venv` and go on there."""

import os
import re
import subprocess
import sys
import venv
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
REQUIREMENTS = {"serve": "requirements.txt", "test": "requirements-dev.txt"}


def ensure_packages() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the message for those who need it
        sys.exit("Kon needs Python 3.11 or newer.")
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    requirements = ROOT / REQUIREMENTS.get(command, "requirements.txt")
    if command == "referee" and not PYTHON.exists():
        return
    if Path(sys.prefix).resolve() == VENV:
        _install(requirements)
    elif not _all_present(requirements):
        if not PYTHON.exists():
            print(f"Creating {VENV} …", file=sys.stderr)
            venv.create(VENV, with_pip=True)
        arguments = [str(PYTHON), *sys.argv]
        if os.name == "nt":
            sys.exit(subprocess.call(arguments))
        os.execv(PYTHON, arguments)


def _lines(requirements: Path) -> list[str]:
    lines = []
    for line in requirements.read_text().splitlines():
        lines += _lines(ROOT / line[3:]) if line.startswith("-r ") else [line]
    return lines


def _all_present(requirements: Path) -> bool:
    try:
        for line in _lines(requirements):
            metadata.version(re.split(r"[\[<>=]", line)[0])
    except metadata.PackageNotFoundError:
        return False
    return True


def _install(requirements: Path) -> None:
    # The stamp makes a pull that changes the requirements install them too.
    stamp, wanted = VENV / f"installed-{requirements.name}", "\n".join(_lines(requirements))
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing {requirements.name} …", file=sys.stderr)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "-r", str(requirements)]
        if subprocess.call(pip, stdout=sys.stderr):
            sys.exit("The packages could not be installed; pip's reason is above.")
        stamp.write_text(wanted)
