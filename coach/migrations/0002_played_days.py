"""The puzzles that were already answered count for the streak."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def fill(apps: Any, editor: Any) -> None:
    alias, zone = editor.connection.alias, timezone.get_default_timezone()
    played_day = apps.get_model("ladder", "PlayedDay")
    attempts = apps.get_model("coach", "Attempt").objects.using(alias)
    days = {
        (user, timezone.localdate(at, zone)) for user, at in attempts.values_list("user", "made_at")
    }
    rows = [played_day(user_id=user, day=day) for user, day in days]
    played_day.objects.using(alias).bulk_create(rows, batch_size=2000, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("coach", "0001_initial"), ("ladder", "0013_played_days")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
