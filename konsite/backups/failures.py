"""Telling the owner of a dated backup that failed, as nobody watches the nightly one."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.db import Error, transaction

from accounts.models import User
from moderation import news

LONGEST_BACKUP_SECONDS = 3 * 3600


def _note() -> Path:
    """It is empty while a backup is being made, and then holds the cause of a failure."""
    return Path(settings.DATA_DIR) / "unfinished-backup"


@contextlib.contextmanager
def reported() -> Iterator[None]:
    with contextlib.suppress(OSError):
        _note().write_bytes(b"")
    try:
        yield
    except Exception as error:
        try:
            _tell(str(error))
        except Error:
            with contextlib.suppress(OSError):
                _note().write_bytes(str(error).encode())
            raise error from None
        _note().unlink(missing_ok=True)
        raise
    _note().unlink(missing_ok=True)


def report_unheard() -> None:
    """For a backup that was killed, or that could not reach the database to say so itself."""
    with contextlib.suppress(FileNotFoundError):
        cause = _note().read_bytes().decode(errors="replace")
        if cause or time.time() - _note().stat().st_mtime > LONGEST_BACKUP_SECONDS:
            _tell(cause)
            _note().unlink()


@transaction.atomic
def _tell(cause: str) -> None:
    for owner in User.objects.filter(is_superuser=True, is_active=True).order_by("pk"):
        news.tell(owner.pk, "backup_failed" if cause else "backup_stopped", reason=cause[:500])
