from typing import Any

from django.db import migrations, models


def entitle_moderators(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    kind, _new = rows("contenttypes.ContentType").get_or_create(
        app_label="tournaments", model="tournament"
    )
    for group in rows("auth.Group").filter(name="Moderators"):
        for verb in ("view", "change"):
            named = {"name": f"Can {verb} tournament"}
            right, _new = rows("auth.Permission").get_or_create(
                content_type=kind, codename=f"{verb}_tournament", defaults=named
            )
            group.permissions.add(right)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
        ("moderation", "0005_unread_news"),
    ]

    operations = [
        migrations.RunPython(entitle_moderators, migrations.RunPython.noop),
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
                    ("tournament_renamed", "Tournament renamed"),
                    ("tournament_cancelled", "Tournament cancelled"),
                ],
                max_length=20,
                verbose_name="action",
            ),
        ),
    ]
