from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobby", "0003_plain_names"), ("tournaments", "0001_initial")]

    operations = [
        migrations.RenameField("search", "call", "question"),
        migrations.RenameField("search", "called_at", "asked_at"),
        migrations.AddField("search", "games", models.JSONField(default=list)),
        migrations.AddField("search", "ratings", models.JSONField(default=dict)),
        migrations.AddField("search", "proposal", models.JSONField(default=dict)),
        migrations.AddField("search", "ranked_only", models.BooleanField(default=False)),
        migrations.AddField("search", "with_bots", models.BooleanField(null=True)),
        migrations.AddField(
            "callrequest", "arrival", models.CharField(blank=True, default="", max_length=32)
        ),
        migrations.CreateModel(
            "GatheringReminder",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        settings.AUTH_USER_MODEL, models.CASCADE, related_name="gathering_reminder"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        "tournaments.tournament", models.CASCADE, null=True, related_name="+"
                    ),
                ),
                ("starts_at", models.DateTimeField()),
            ],
        ),
    ]
