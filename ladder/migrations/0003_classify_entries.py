"""Gives counted games the ladder and the variant that the first release's presets gave them."""

from typing import Any

import orjson
from django.db import migrations

FOR_ONE = ("klondike", "spider", "sudoku")


def class_of(game: str, kind: str, options: dict[str, Any]) -> tuple[str, str]:
    ladder = game if kind == "ranked" else ""
    if ladder == "nardy" and options["variant"] != "long":
        ladder = f"nardy-{options['variant']}"
    return ladder, orjson.dumps(options, option=orjson.OPT_SORT_KEYS).decode() * (game in FOR_ONE)


def classify(apps: Any, editor: Any) -> None:
    entries = apps.get_model("ladder", "Entry").objects.using(editor.connection.alias)
    rows = entries.order_by("pk").values_list("pk", "table__game", "table__kind", "table__options")
    after = 0
    while chunk := list(rows.filter(pk__gt=after)[:5000]):
        classes: dict[tuple[str, str], list[int]] = {}
        for pk, *game in chunk:
            classes.setdefault(class_of(*game), []).append(pk)
        for (ladder, variant), pks in classes.items():
            entries.filter(pk__in=pks).update(ladder=ladder, variant=variant)
        after = chunk[-1][0]


class Migration(migrations.Migration):
    dependencies = [("ladder", "0002_entry_class")]
    operations = [migrations.RunPython(classify, migrations.RunPython.noop)]
