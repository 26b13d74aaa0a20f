"""The days of the streak, reaching back over the games that are already stored."""

from datetime import timedelta
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

ONE_SITTING = timedelta(hours=6)


def fill(apps: Any, editor: Any) -> None:
    alias, zone = editor.connection.alias, timezone.get_default_timezone()
    played_day = apps.get_model("ladder", "PlayedDay")
    own = (
        apps.get_model("games", "Move")
        .objects.filter(table=models.OuterRef("table"), actor="person", entry__has_key="move")
        .alias(seat=Cast(KT("entry__seat"), models.IntegerField()))
        .filter(seat=models.OuterRef("index"))
    )
    seats = apps.get_model("games", "Seat").objects.using(alias)
    ended = seats.filter(user__is_active=True, table__ended_at__isnull=False)
    last_move = models.Subquery(own.order_by("-index").values("created_at")[:1])
    days = {
        (user, timezone.localdate(began if moved - began <= ONE_SITTING else moved, zone))
        for user, began, moved in ended.values_list("user", "table__started_at", last_move)
        if began and moved
    }
    rows = [played_day(user_id=user, day=day) for user, day in days]
    played_day.objects.using(alias).bulk_create(rows, batch_size=2000)


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0012_kinds_by_rival"),
        ("games", "0012_private_chat"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]
    operations = [
        migrations.CreateModel(
            name="PlayedDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="played_days",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "day"), name="one_played_day")
                ]
            },
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
