"""A solitaire's variant names only the options that differ from their defaults."""

from typing import Any

import orjson
from django.db import migrations

DEFAULTS = {"draw": 1, "winnable": False, "suits": 1, "level": "easy"}


def shorten(apps: Any, editor: Any) -> None:
    for model in ("Entry", "Tally"):
        rows = apps.get_model("ladder", model).objects.using(editor.connection.alias)
        for old in set(rows.exclude(variant="").values_list("variant", flat=True).distinct()):
            chosen = {name: v for name, v in orjson.loads(old).items() if v != DEFAULTS.get(name)}
            rows.filter(variant=old).update(variant=orjson.dumps(chosen).decode())


class Migration(migrations.Migration):
    dependencies = [("ladder", "0009_hand_over_search")]
    operations = [migrations.RunPython(shorten)]
