"""The archive: a ZIP file of `backup.json`, `database`, and the keys of the data folder."""

import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from konsite.backups import databases

FORMAT = 1
LABEL, DATABASE = "backup.json", "database"
KEYS = ("secret-key", "push-key")
REPLACED = "before-restore"
REPLACED_LIFE = timedelta(days=14)


@dataclass(frozen=True)
class Label:
    format: int
    taken_at: str
    vendor: str
    migrations: list[str]


def usual_folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def new_name(prefix: str, ago: timedelta = timedelta()) -> str:
    return f"{prefix}-{timezone.now() - ago:%Y-%m-%d-%H%M%S}.zip"


def prune_replaced() -> None:
    """What a restore replaced holds players' data, so it lasts no longer than nightly backups."""
    for file in usual_folder().glob(f"{REPLACED}-????-??-??-??????*.zip"):
        if file.name < new_name(REPLACED, REPLACED_LIFE):
            file.unlink()


def write(file: Path) -> None:
    applied = sorted(map(".".join, MigrationRecorder(connection).applied_migrations()))
    if not applied:
        raise CommandError(f"There is no site in {connection.settings_dict['NAME']} to back up.")
    label = Label(FORMAT, timezone.now().isoformat(timespec="seconds"), connection.vendor, applied)
    with _new_archive(file) as (archive, folder):
        databases.dump(folder / DATABASE)
        archive.writestr(LABEL, json.dumps(asdict(label), indent=1))
        archive.write(folder / DATABASE, DATABASE)


def write_damaged(file: Path) -> None:
    """SQLite's files as they are, from which a tool may yet recover something."""
    with _new_archive(file) as (archive, _folder):
        for path in filter(Path.exists, databases.sqlite_files()):
            archive.write(path, path.name)


@contextmanager
def _new_archive(file: Path) -> Iterator[tuple[zipfile.ZipFile, Path]]:
    """With a folder to work in. The file appears only when whole, and only its owner reads it."""
    if file.exists():
        raise CommandError(f"{file} exists already.")
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as output:
            with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                yield archive, Path(folder)
                for key in _keys_in(settings.DATA_DIR):
                    archive.write(key, key.name)
            output.flush()
            os.fsync(output.fileno())
        draft.replace(file)


@contextmanager
def opened(file: Path) -> Iterator[tuple[Label, Path]]:
    """Its label, and a folder with the rest, all of it checked."""
    with tempfile.TemporaryDirectory(prefix="restore-", dir=settings.DATA_DIR) as folder:
        try:
            with zipfile.ZipFile(file) as archive:
                label = _label(json.loads(archive.read(LABEL)))
                for name in (DATABASE, *set(KEYS).intersection(archive.namelist())):
                    archive.extract(name, folder)
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
            raise CommandError(f"{file} is damaged, or not made by `backup`: {error}") from None
        yield label, Path(folder)


def install_keys(folder: Path) -> None:
    """Sessions, reset links and push subscriptions work only with the keys that made them."""
    for key in _keys_in(folder):
        key.chmod(0o600)
        key.replace(settings.DATA_DIR / key.name)


def _keys_in(folder: Path) -> list[Path]:
    return [folder / name for name in KEYS if (folder / name).is_file()]


def _label(fields: dict[str, object]) -> Label:
    later = CommandError("This backup was made by a later release. Upgrade the site first.")
    if fields["format"] != FORMAT:
        raise later
    label = Label(**fields)  # type: ignore[arg-type]
    on_disk = MigrationLoader(None).disk_migrations or {}
    known = [*on_disk, *(old for migration in on_disk.values() for old in migration.replaces)]
    if set(label.migrations) - set(map(".".join, known)):
        raise later
    return label
