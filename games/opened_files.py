"""Where a file of several games is kept while somebody looks through it.

It is tied to no account: whoever has its random key may read it, for two hours. The pool reads it
from the data folder. PostgreSQL holds it too, for the site's other machines to fetch.
"""

import contextlib
import os
import secrets
import time
import zlib
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from games.models import OpenedFile

KEPT_SECONDS = 2 * 3600
MOST_BYTES = 500_000_000
MOST_FILES = 2_000
PIECE_BYTES = 1_000_000


def is_shared() -> bool:
    return connection.vendor == "postgresql"


def new_path() -> Path:
    _folder().mkdir(mode=0o700, exist_ok=True)
    _forget_copies()
    return _folder() / secrets.token_hex(16)


def share(path: Path) -> None:
    if not is_shared():
        return
    with path.open("rb") as file, transaction.atomic():
        shared = OpenedFile.objects.create(
            key=path.name, size=path.stat().st_size, opened_at=timezone.now()
        )
        while piece := file.read(PIECE_BYTES):
            shared.pieces.create(deflated=zlib.compress(piece, 1))
    _forget_shared()


def find(key: str) -> Path | None:
    if not key.isalnum():
        return None
    path = _folder() / key
    with contextlib.suppress(OSError):
        return path if time.time() - path.stat().st_mtime < KEPT_SECONDS else None
    return _fetch(path) if is_shared() else None


def forget_old() -> None:
    """The oldest go early when the room is used up."""
    _forget_copies()
    if is_shared():
        _forget_shared()


def _fetch(path: Path) -> Path | None:
    fresh = OpenedFile.objects.filter(
        opened_at__gt=timezone.now() - timedelta(seconds=KEPT_SECONDS)
    )
    if not (shared := fresh.filter(key=path.name).first()):
        return None
    draft = new_path()
    try:
        with draft.open("wb") as file:
            for pk in shared.pieces.order_by("pk").values_list("pk", flat=True):
                for piece in shared.pieces.filter(pk=pk):
                    file.write(zlib.decompress(piece.deflated))
        # Another machine may have cleared it away meanwhile.
        if draft.stat().st_size != shared.size:
            return None
        opened = time.time() - (timezone.now() - shared.opened_at).total_seconds()
        os.utime(draft, (opened, opened))
        return draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _forget_copies() -> None:
    kept = []
    for path in _folder().glob("*"):
        with contextlib.suppress(FileNotFoundError):
            status = path.stat()
            kept.append((time.time() - status.st_mtime, status.st_size, path.name))
    for name in _unwanted(kept):
        (_folder() / name).unlink(missing_ok=True)


def _forget_shared() -> None:
    now, rows = timezone.now(), OpenedFile.objects.values_list("opened_at", "size", "key")
    if keys := _unwanted([((now - at).total_seconds(), size, key) for at, size, key in rows]):
        OpenedFile.objects.filter(key__in=keys).delete()


def _unwanted(files: list[tuple[float, int, str]]) -> list[str]:
    """Each file is its age in seconds, its size and its name."""
    names, total = [], 0
    for count, (age, size, name) in enumerate(sorted(files)):
        total += size
        if age >= KEPT_SECONDS or total > MOST_BYTES or count >= MOST_FILES:
            names.append(name)
    return names


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "opened"
