"""Accuracy is now a harmonic mean, and a profile must show the same figure as the review."""

from typing import Any

from django.db import migrations

from games.analysis import report


def work_out_again(apps: Any, _schema_editor: Any) -> None:
    rows = apps.get_model("games", "Accuracy").objects
    ready = apps.get_model("games", "Analysis").objects.filter(ready=True).exclude(table=None)
    for pk in list(ready.values_list("pk", flat=True)):
        analysis = ready.get(pk=pk)
        for row in rows.filter(seat__table=analysis.table_id).select_related("seat"):
            row.percent = report.accuracy(analysis.marks, row.seat.index)
            row.save(update_fields=["percent"])


class Migration(migrations.Migration):
    dependencies = [("games", "0014_same_cards")]

    operations = [migrations.RunPython(work_out_again, migrations.RunPython.noop)]
