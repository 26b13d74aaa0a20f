"""News that a player had not read when the bell came stays on it."""

from typing import Any

from django.db import migrations


def ring(apps: Any, editor: Any) -> None:
    alias = editor.connection.alias
    readers = apps.get_model("accounts", "User").objects.using(alias).filter(has_news=True)
    item = apps.get_model("notifications", "Notification")
    fields = {"kind": "moderation", "url": "/notices/", "key": "moderation:0"}
    item.objects.using(alias).bulk_create(
        item(user=user, arguments={"notice": 0}, **fields)
        for user in readers.filter(is_active=True)
    )


class Migration(migrations.Migration):
    dependencies = [("moderation", "0004_authors_and_staff"), ("notifications", "0001_initial")]
    operations = [migrations.RunPython(ring, migrations.RunPython.noop)]
