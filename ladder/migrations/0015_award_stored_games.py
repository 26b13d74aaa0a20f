from typing import Any

from django.db import migrations
from django.db.models import F


def want_rebuild(apps: Any, editor: Any) -> None:
    """The running site starts it, and so awards reach the games that are already stored."""
    alias = editor.connection.alias
    if apps.get_model("ladder", "Entry").objects.using(alias).exists():
        states = apps.get_model("ladder", "LadderState").objects.using(alias)
        states.update(rebuilds_wanted=F("rebuilds_wanted") + 1)


class Migration(migrations.Migration):
    dependencies = [("ladder", "0014_awards")]

    operations = [migrations.RunPython(want_rebuild, migrations.RunPython.noop)]
