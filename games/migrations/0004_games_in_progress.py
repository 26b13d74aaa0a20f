"""Works out, for the tables that are open, what the new columns would hold by now."""

from typing import Any

from django.db import migrations


def moves_in_force(table: Any) -> list[int]:
    movers = []
    for entry in table.moves.order_by("index").values_list("entry", flat=True):
        if "move" in entry:
            movers.append(entry["seat"])
        elif "chance" in entry:
            movers.clear()
        elif entry["table"] == "undo":
            while movers.pop() != entry["seat"]:
                pass
    return [movers.count(seat) for seat in range(table.seat_count)]


def fill(apps: Any, editor: Any) -> None:
    alias = editor.connection.alias
    seats = apps.get_model("games", "Seat").objects.using(alias)
    tables = apps.get_model("games", "Table").objects.using(alias)
    # Programs have always been seated at the instant pace.
    programs = seats.filter(pace="instant", user__tokens__isnull=False)
    programs.filter(table__status__in=["waiting", "playing"]).update(by_token=True)
    resumable = tables.filter(status="playing") | tables.filter(sealed_until__isnull=False)
    for table in resumable.iterator(200):
        own = table.moves.filter(actor="person", entry__has_key="move")
        movers = {entry["seat"] for entry in own.values_list("entry", flat=True)}
        seats.filter(table=table, index__in=movers).update(has_moved=True)
        tables.filter(pk=table.pk).update(moves_in_force=moves_in_force(table))


class Migration(migrations.Migration):
    dependencies = [("games", "0003_clock_and_policy"), ("accounts", "0001_initial")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
