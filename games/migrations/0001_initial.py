import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("outage_ended_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="DailyDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=16)),
                ("day", models.DateField()),
                ("seed", models.CharField(default=games.models.new_seed, max_length=64)),
                ("score_to_beat", models.IntegerField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "day"), name="one_deal_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField(verbose_name="seat")),
                ("bot", models.CharField(blank=True, max_length=16, verbose_name="bot")),
                (
                    "pace",
                    models.CharField(
                        choices=[
                            ("slow", "Unhurried"),
                            ("normal", "Normal"),
                            ("fast", "Brisk"),
                            ("instant", "No pauses"),
                        ],
                        default="normal",
                        max_length=8,
                    ),
                ),
                ("entropy", models.CharField(blank=True, max_length=64)),
                ("seen_at", models.DateTimeField(null=True)),
                ("stand_in", models.BooleanField(default=False)),
                ("misses", models.PositiveSmallIntegerField(default=0)),
                ("ready_after", models.IntegerField(default=-1)),
                ("bank", models.FloatField(null=True)),
                ("wins_before", models.PositiveIntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(null=True, verbose_name="place")),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats at the table",
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rounds", models.JSONField(default=list)),
                ("round_count", models.PositiveIntegerField()),
                ("result", models.JSONField(null=True)),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="review",
                        to="games.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.models.new_code,
                        max_length=12,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                ("game", models.CharField(max_length=16, verbose_name="game")),
                ("rules", models.PositiveSmallIntegerField(default=1)),
                ("options", models.JSONField(default=dict, verbose_name="options")),
                ("seat_count", models.PositiveSmallIntegerField(verbose_name="seats")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("casual", "Friendly"),
                            ("ranked", "Ranked"),
                            ("daily", "Game of the day"),
                            ("practice", "Practice"),
                        ],
                        default="casual",
                        max_length=8,
                        verbose_name="kind",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for players"),
                            ("playing", "In progress"),
                            ("finished", "Finished"),
                            ("aborted", "Aborted"),
                        ],
                        default="waiting",
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                ("listed", models.BooleanField(default=False)),
                ("one_device", models.BooleanField(default=False)),
                ("day", models.DateField(null=True)),
                ("turn_seconds", models.PositiveIntegerField(null=True)),
                ("bank_seconds", models.PositiveIntegerField(null=True)),
                ("increment_seconds", models.PositiveIntegerField(default=0)),
                ("seed", models.CharField(default=games.models.new_seed, max_length=64)),
                ("repeated_deal", models.TextField(blank=True)),
                ("seq", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("started_seq", models.PositiveIntegerField(default=0)),
                ("position", models.JSONField(null=True)),
                ("round", models.IntegerField(default=-1)),
                ("offer", models.JSONField(null=True)),
                ("rushed", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False)),
                ("turn_started", models.DateTimeField(null=True)),
                ("wake_at", models.DateTimeField(null=True)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                ("sealed_until", models.DateTimeField(null=True)),
                ("counted", models.BooleanField(default=True)),
                (
                    "creator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="previous",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "verbose_name_plural": "tables",
            },
        ),
        migrations.AddField(
            model_name="seat",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="games.table",
            ),
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("length", models.PositiveIntegerField()),
                ("position", models.JSONField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveIntegerField(verbose_name="number")),
                ("seq", models.PositiveIntegerField()),
                (
                    "actor",
                    models.CharField(
                        choices=[
                            ("person", "Player"),
                            ("bot", "Bot"),
                            ("stand-in", "Stand-in"),
                            ("clock", "Clock"),
                            ("house", "Site"),
                        ],
                        max_length=8,
                        verbose_name="made by",
                    ),
                ),
                ("entry", models.JSONField(verbose_name="log entry")),
                ("events", models.JSONField()),
                ("delta", models.JSONField()),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="moves",
                        to="games.table",
                        verbose_name="table",
                    ),
                ),
            ],
            options={
                "verbose_name": "move",
                "verbose_name_plural": "moves",
            },
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("by_spectator", models.BooleanField(default=False, verbose_name="by a spectator")),
                (
                    "phrase",
                    models.CharField(blank=True, max_length=16, verbose_name="quick phrase"),
                ),
                ("text", models.CharField(blank=True, max_length=200, verbose_name="text")),
                ("hidden", models.BooleanField(default=False, verbose_name="hidden")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="chat",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="games.table",
                        verbose_name="table",
                    ),
                ),
            ],
            options={
                "verbose_name": "chat message",
                "verbose_name_plural": "chat messages",
            },
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("wake_at__isnull", False)),
                fields=["wake_at"],
                name="tables_due",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["status", "listed"], name="tables_by_status"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("counted", False)), fields=["ended_at"], name="tables_uncounted"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "daily")),
                fields=("game", "day", "creator"),
                name="one_daily_attempt",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "index"), name="one_sitter_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "user"), name="one_seat_a_user"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("table", "length"), name="one_checkpoint"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("table", "index"), name="one_entry_a_place"),
        ),
    ]
