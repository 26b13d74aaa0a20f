"""What `backup` and `restore` refuse. tests/operations has them at work during play."""

import json
import zipfile

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(tmp_path):
    User.objects.create_user("Анна")
    call_command("backup", tmp_path / "good.zip")
    return tmp_path / "good.zip"


def altered(backup, name, change):
    file = backup.with_name("altered.zip")
    with zipfile.ZipFile(backup) as good, zipfile.ZipFile(file, "w") as archive:
        for member in good.namelist():
            content = good.read(member)
            archive.writestr(member, change(content) if member == name else content)
    return file


def relabelled(backup, **fields):
    return altered(backup, "backup.json", lambda label: json.dumps(json.loads(label) | fields))


def cut_short(backup):
    backup.write_bytes(backup.read_bytes()[:-300])
    return backup


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (cut_short, "damaged, or not made by"),
        (lambda backup: backup.with_name("none.zip"), "No such file"),
        (lambda backup: altered(backup, "backup.json", lambda _: "[]"), "not made by"),
        (lambda backup: altered(backup, "database", lambda _: b"x" * 9000), "damaged|failed"),
        (lambda backup: relabelled(backup, format=2), "later release"),
        (lambda backup: relabelled(backup, migrations=["games.9999_next"]), "later release"),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause_and_nothing_is_lost(backup, spoil, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("restore", "--replace", spoil(backup))
    assert User.objects.get().username == "Анна"


def test_a_backup_never_overwrites_a_file(backup):
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", backup)


def test_only_the_oldest_dated_backups_make_room(tmp_path):
    others = ["kon-2001-01-02-000000.zip", "kon-mine.zip"]
    for name in ("kon-2001-01-01-000000.zip", *others):
        (tmp_path / name).touch()
    call_command("backup", tmp_path, "--keep=2")
    (new,) = {path.name for path in tmp_path.iterdir()} - set(others)
    assert zipfile.is_zipfile(tmp_path / new)
    assert all((tmp_path / name).exists() for name in others)
