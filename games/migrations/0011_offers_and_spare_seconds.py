"""A table holds several offers, and a seat's time for reconnecting refills."""

from typing import Any

from django.db import migrations, models


def list_offers(apps: Any, editor: Any) -> None:
    tables = apps.get_model("games", "Table").objects.using(editor.connection.alias)
    for pk, offer in list(tables.filter(offers__isnull=False).values_list("pk", "offers")):
        tables.filter(pk=pk).update(offers=[offer] if offer else [])


class Migration(migrations.Migration):
    dependencies = [("games", "0010_from_search")]
    operations = [
        migrations.RenameField("table", "offer", "offers"),
        migrations.AddField("seat", "spare_seconds", models.PositiveSmallIntegerField(default=30)),
        migrations.RunPython(list_offers),
    ]
