"""The search's models come from the ladder. Their tables stay as they are."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

ID = {"auto_created": True, "primary_key": True, "serialize": False, "verbose_name": "ID"}
ENDINGS = [("seated", "Found a game"), ("gave_up", "Gave up"), ("switched", "Chose another game")]
CASCADE, SET_NULL = django.db.models.deletion.CASCADE, django.db.models.deletion.SET_NULL
USER = settings.AUTH_USER_MODEL


class Migration(migrations.Migration):
    dependencies = [("lobby", "0001_initial"), ("ladder", "0009_hand_over_search")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    "Search",
                    [
                        ("id", models.BigAutoField(**ID)),
                        ("user", models.OneToOneField(USER, CASCADE, related_name="search")),
                        ("game", models.CharField(max_length=16)),
                        ("preset", models.CharField(max_length=16)),
                        ("seats", models.PositiveSmallIntegerField()),
                        ("clock", models.CharField(blank=True, default="", max_length=8)),
                        ("rating", models.IntegerField()),
                        ("rival", models.ForeignKey(USER, SET_NULL, null=True, related_name="+")),
                        ("open_to_guests", models.BooleanField(default=True)),
                        ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("call", models.CharField(blank=True, default="", max_length=16)),
                        ("call_size", models.PositiveSmallIntegerField(default=0)),
                        ("call_is_ranked", models.BooleanField(default=True)),
                        ("called_at", models.DateTimeField(null=True)),
                        ("notified", models.BooleanField(default=False)),
                        (
                            "table",
                            models.ForeignKey("games.table", CASCADE, null=True, related_name="+"),
                        ),
                    ],
                    options={"db_table": "ladder_ticket"},
                ),
                migrations.CreateModel(
                    "EndedSearch",
                    [
                        ("id", models.BigAutoField(**ID)),
                        ("ended_at", models.DateTimeField(db_index=True)),
                        ("seconds", models.PositiveIntegerField()),
                        ("end", models.CharField(choices=ENDINGS, max_length=8)),
                    ],
                    options={"db_table": "ladder_wait"},
                ),
            ]
        ),
    ]
