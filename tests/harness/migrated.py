"""An empty SQLite database with every migration applied, made once, as migrating takes seconds."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def copy_to(target: Path) -> None:
    template = ROOT / ".pytest_cache" / f"migrated-{_fingerprint()}.sqlite3"
    if not template.exists():
        template.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=template.parent) as folder:
            environment = os.environ | {
                "DJANGO_SETTINGS_MODULE": "konsite.settings",
                "DATABASE_URL": f"sqlite:///{folder}/kon.sqlite3",
                "KON_DATA_DIR": folder,
            }
            migrate = [sys.executable, "-m", "konsite", "migrate", "--verbosity=0"]
            subprocess.run(migrate, cwd=ROOT, env=environment, check=True)
            # The last connection to close has folded the write-ahead log into the file.
            Path(folder, "kon.sqlite3").replace(template)
    shutil.copy(template, target)


def _fingerprint() -> str:
    libraries = sorted(
        found.version for found in metadata.distributions() if "django" in found.name.lower()
    )
    migrations = [path.read_bytes() for path in sorted(ROOT.glob("*/migrations/*.py"))]
    return hashlib.sha256(repr((libraries, migrations)).encode()).hexdigest()[:16]
