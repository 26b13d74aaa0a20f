"""Accuracy is now a harmonic mean, and a profile must show the same figure as the review.

The formula is a copy of the review's at this release, so that the review's code may change.
"""

from statistics import harmonic_mean
from typing import Any

from django.db import migrations

MISTAKES = ("blunder", "mistake", "inaccuracy")
WORST_ACCURACY = 0.1
DECIDED, DECIDED_WEIGHT = 0.05, 0.1


def accuracy(marks: list[dict[str, Any]], seat: int) -> int | None:
    figures, weights = [], []
    for mark in marks:
        move = mark.get("judged")
        if move and move["seat"] == seat and move["grade"] != "forced":
            chance = mark["chances"][seat] if "chances" in mark else 0.5
            matters = move["grade"] in MISTAKES or DECIDED < chance < 1 - DECIDED
            figures.append(max(WORST_ACCURACY, move["accuracy"]))
            weights.append(1 if matters else DECIDED_WEIGHT)
    return round(100 * harmonic_mean(figures, weights)) if figures else None


def work_out_again(apps: Any, _schema_editor: Any) -> None:
    rows = apps.get_model("games", "Accuracy").objects
    ready = apps.get_model("games", "Analysis").objects.filter(ready=True).exclude(table=None)
    for pk in list(ready.values_list("pk", flat=True)):
        analysis = ready.get(pk=pk)
        for row in rows.filter(seat__table=analysis.table_id).select_related("seat"):
            if (percent := accuracy(analysis.marks, row.seat.index)) is not None:
                row.percent = percent
                row.save(update_fields=["percent"])


class Migration(migrations.Migration):
    dependencies = [("games", "0014_same_cards")]

    operations = [migrations.RunPython(work_out_again, migrations.RunPython.noop)]
