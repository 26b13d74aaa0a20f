"""One command on a fresh clone: install the missing packages into `.venv` and go on there."""

import os
import re
import shutil
import subprocess
import sys
import venv
from importlib import metadata, util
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
    inside = Path(sys.prefix).resolve() == VENV.resolve()
    if (command == "referee" and not _stamps()) or (not inside and _all_present(requirements)):
        return
    try:
        if not _is_usable():
            _create()
        if inside:
            _install(requirements)
            return
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command again to go on.")
    arguments = [str(PYTHON), *sys.argv]
    if os.name == "nt":
        sys.exit(subprocess.call(arguments))
    os.execv(PYTHON, arguments)


def _stamps() -> list[Path]:
    return list(VENV.glob("installed-*"))


def _is_usable() -> bool:
    """Until something has been installed in it, it may be what an interrupted attempt left."""
    if _stamps():
        return PYTHON.exists()
    try:
        asked = subprocess.run([PYTHON, "-I", "-m", "pip", "install", "-h"], capture_output=True)
    except OSError:
        return False
    return asked.returncode == 0


def _create() -> None:
    """It mends a broken one, and keeps any packages that are there."""
    if util.find_spec("ensurepip") is None:
        sys.exit(
            "This Python cannot put pip into a virtual environment. On Debian and Ubuntu, run "
            "`sudo apt install python3-venv`, and then this command again."
        )
    print(f"Creating {VENV} …", file=sys.stderr)
    for file in (*_stamps(), *VENV.glob("bin/python*")):
        file.unlink()
    for folder in (*VENV.glob("**/site-packages/pip"), *VENV.glob("**/site-packages/pip-[0-9]*")):
        shutil.rmtree(folder)
    try:
        # A copy of an interpreter such as uv's does not find its shared library.
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{VENV} could not be created: {error}")


def _lines(requirements: Path) -> list[str]:
    lines = []
    for line in requirements.read_text().splitlines():
        lines += _lines(ROOT / line[3:]) if line.startswith("-r ") else [line]
    return [line for line in lines if line and not line.startswith("#")]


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
        # An older wheel is better than a newer source that needs a compiler.
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--prefer-binary"]
        if subprocess.call([*pip, "-r", str(requirements)], stdout=sys.stderr):
            sys.exit("The packages could not be installed; pip's reason is above.")
        stamp.write_text(wanted)
