import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0002_moderators"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="report",
            name="one_open_report",
        ),
        migrations.AddField(
            model_name="appeal",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="appeals",
                to=settings.AUTH_USER_MODEL,
                verbose_name="player",
            ),
        ),
        migrations.AddField(
            model_name="conduct",
            name="carried",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="conduct",
            name="recent",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="notice",
            name="unread",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="report",
            name="target_name",
            field=models.CharField(blank=True, max_length=40, verbose_name="name at the time"),
        ),
        migrations.AlterField(
            model_name="action",
            name="deed",
            field=models.CharField(
                choices=[
                    ("impose", "Imposed"),
                    ("reverse", "Reversed"),
                    ("report_dismissed", "Report dismissed"),
                    ("report_upheld", "Report upheld"),
                    ("appeal_dismissed", "Appeal dismissed"),
                    ("grant", "Rights granted"),
                    ("revoke", "Rights removed"),
                ],
                max_length=20,
                verbose_name="action",
            ),
        ),
        migrations.AlterField(
            model_name="appeal",
            name="sanction",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="appeals",
                to="moderation.sanction",
                verbose_name="sanction",
            ),
        ),
        migrations.AddConstraint(
            model_name="appeal",
            constraint=models.UniqueConstraint(fields=("sanction", "author"), name="one_appeal"),
        ),
    ]
