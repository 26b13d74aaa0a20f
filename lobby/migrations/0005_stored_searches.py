"""Stored searches keep their terms. It stands alone, as PostgreSQL cannot alter a table in the
transaction that changed its rows.
"""

from typing import Any

from django.db import migrations

BOARD_GAMES = ("chess", "draughts", "nardy", "ugolki")


def keep_terms(apps: Any, schema_editor: Any) -> None:
    for search in apps.get_model("lobby", "Search").objects.using(schema_editor.connection.alias):
        search.games, search.ratings = [search.game], {search.game: search.rating}
        search.ranked_only = not search.open_to_guests
        # An empty clock meant the usual one, and now means any.
        if search.game in BOARD_GAMES and not search.clock:
            search.clock = "10+5"
        search.proposal = {
            "game": search.game,
            "preset": search.preset,
            "clock": search.clock,
            "people": search.call_size,
            "bots": 0,
            "ranked": search.call_is_ranked,
            "host": None,
        }
        search.save()


class Migration(migrations.Migration):
    dependencies = [("lobby", "0004_search_for_everybody")]

    operations = [migrations.RunPython(keep_terms)]
