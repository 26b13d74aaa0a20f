"""Where a file of several games is kept while somebody looks through it.

It is tied to no account: whoever has its random key may read it, for two hours.
"""

import contextlib
import secrets
import time
from pathlib import Path

from django.conf import settings

KEPT_SECONDS = 2 * 3600
MOST_BYTES = 500_000_000
MOST_FILES = 2_000


def new_path() -> Path:
    _folder().mkdir(mode=0o700, exist_ok=True)
    forget_old()
    return _folder() / secrets.token_hex(16)


def find(key: str) -> Path | None:
    path = _folder() / key
    with contextlib.suppress(OSError):
        if key.isalnum() and time.time() - path.stat().st_mtime < KEPT_SECONDS:
            return path
    return None


def forget_old() -> None:
    """The oldest go early when the folder is full."""
    kept, size = [], 0
    for path in _folder().glob("*"):
        with contextlib.suppress(FileNotFoundError):
            status = path.stat()
            kept.append((status.st_mtime, status.st_size, path))
    for count, (saved, own_size, path) in enumerate(sorted(kept, reverse=True)):
        size += own_size
        if time.time() - saved >= KEPT_SECONDS or size > MOST_BYTES or count >= MOST_FILES:
            path.unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "opened"
