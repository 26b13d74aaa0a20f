import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Book",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("counted_through", models.BigIntegerField(default=0)),
                ("rebuilds_wanted", models.PositiveIntegerField(default=0)),
                ("rebuilds_done", models.PositiveIntegerField(default=0)),
                ("rebuilder", models.CharField(blank=True, max_length=32)),
                ("rebuilding_until", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Acquaintance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ladder", models.CharField(max_length=32)),
                ("first", models.BigIntegerField()),
                ("second", models.BigIntegerField()),
                ("meetings", models.FloatField()),
                ("met_at", models.FloatField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("first", "second", "ladder"), name="one_pair")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("closing_index", models.PositiveIntegerField()),
                ("annulled", models.BooleanField(default=False)),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entry",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=16)),
                ("preset", models.CharField(max_length=16)),
                ("seats", models.PositiveSmallIntegerField()),
                ("rating", models.IntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("called_at", models.DateTimeField(null=True)),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.table",
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ticket",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ladder", models.CharField(max_length=32, verbose_name="ladder")),
                ("period", models.CharField(blank=True, max_length=7, verbose_name="month")),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("shown", models.IntegerField(verbose_name="rating")),
                ("provisional", models.BooleanField(verbose_name="provisional")),
                ("standing", models.IntegerField()),
                ("games", models.PositiveIntegerField(verbose_name="games")),
                ("wins", models.PositiveIntegerField(verbose_name="wins")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "ladder",
                "verbose_name_plural": "ratings",
                "indexes": [
                    models.Index(
                        fields=["ladder", "period", "-standing", "user"], name="ladder_order"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("ladder", "period", "user"), name="one_rating")
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=16)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("casual", "Friendly"),
                            ("ranked", "Ranked"),
                            ("daily", "Game of the day"),
                            ("practice", "Practice"),
                        ],
                        max_length=8,
                    ),
                ),
                ("ladder", models.CharField(blank=True, max_length=32)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        choices=[("win", "Win"), ("draw", "Draw"), ("loss", "Loss")], max_length=4
                    ),
                ),
                ("left", models.BooleanField()),
                ("rating", models.IntegerField(null=True)),
                ("change", models.IntegerField(null=True)),
                ("day", models.IntegerField(null=True)),
                ("score", models.IntegerField(null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="ladder.entry",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["user", "-entry"], name="results_of_user"),
                    models.Index(
                        condition=models.Q(("day__isnull", False)),
                        fields=["game", "day", "-score"],
                        name="results_of_day",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("entry", "user"), name="one_result")
                ],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=16)),
                ("variant", models.CharField(blank=True, max_length=100)),
                ("played", models.PositiveIntegerField()),
                ("won", models.PositiveIntegerField()),
                ("drawn", models.PositiveIntegerField()),
                ("streak", models.PositiveIntegerField()),
                ("best_streak", models.PositiveIntegerField()),
                ("best_seconds", models.PositiveIntegerField(null=True)),
                ("fewest_moves", models.PositiveIntegerField(null=True)),
                ("figures", models.JSONField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "game", "variant"), name="one_tally")
                ],
            },
        ),
    ]
