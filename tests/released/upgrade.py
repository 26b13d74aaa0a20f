"""Runs inside a site that was upgraded from a released database, through `Site.python`."""

from random import Random

from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client

from accounts.callers import Caller
from games.actions import acts, presence
from games.actions.move import move
from games.engine import registry
from games.jobs import ended_games
from games.models import Review, Seat, Table
from konsite import environment
from ladder.models import AwardProgress, EarnedAward, Entry
from tests.tables import frame, sitting, tick


def copy_to_postgres():
    """Fill an empty PostgreSQL as the release would have, from its SQLite file."""
    file = environment.sqlite(settings.DATA_DIR / "kon.sqlite3")
    connections.settings["file"] = connections.configure_settings({"default": file})["default"]
    executor = MigrationExecutor(connection)
    applied = MigrationRecorder(connections["file"]).applied_migrations()
    state = executor.migrate([key for key in applied if key in executor.loader.graph.nodes])
    models = state.apps.get_models(include_auto_created=True)
    with transaction.atomic():
        # Migrations have made a few rows, such as the moderators' group.
        for model in (model for model in models if model._base_manager.exists()):
            connection.cursor().execute(f"DELETE FROM {model._meta.db_table}")
        for model in models:
            model._base_manager.using("default").bulk_create(model._base_manager.using("file"))
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            connection.cursor().execute(statement)


def open_every_game():
    tables = Table.objects.filter(day=None).exclude(status="waiting")
    for status in ("playing", "finished"):
        found = tables.filter(ended_at__isnull=status == "playing")
        assert set(found.values_list("game", flat=True)) == set(registry.names())
    for table in tables:
        client = Client()
        client.force_login(table.seats.exclude(user=None).first().user)
        paths = ["", *([] if table.is_open else ["replay/", "steps/", "record.json"])]
        for path in paths:
            assert client.get(f"/t/{table.code}/{path}").status_code == 200, (table, path)
    assert not Entry.objects.filter(ladder=None).exists()


def count_new_award_rows():
    """The first rebuild after the upgrade adds these, and changes nothing else."""
    keys = set(EarnedAward.objects.values_list("key", flat=True))
    assert keys >= {"first-game", "first-win", "company", "ochko"}, keys
    return EarnedAward.objects.count() + AwardProgress.objects.count()


def check_the_first_release():
    stored = Review.objects.get()
    assert Client().get(f"/t/{stored.seat.table.code}/review/0/", follow=True).status_code == 200
    review = Client().get(f"/api/v1/tables/{stored.seat.table.code}/review?seat=0").json()
    assert review["accuracy"] == stored.result["accuracy"]
    assert [seat.table.game for seat in Seat.objects.filter(by_token=True)] == ["ugolki"]
    offered = Table.objects.get(offers__isnull=False)
    assert {"accept", "undo"} <= set(frame(offered.code, offered.seats.first())["can"])
    assert offered.moves_in_force == [1, 1]
    assert all(seat.has_moved for seat in offered.seats.all())


def go_on():
    rng = Random(2)
    for table in Table.objects.filter(status="playing"):
        callers = [Caller(seat.user) for seat in table.seats.exclude(user=None)]
        for caller in callers:
            presence.look(table.code, caller)
        for _move in range(4):
            now = sitting(table.code)
            if seat := next((seat for seat in now.due_seats if not seat.bot), None):
                text = rng.choice(now.match.legal(seat.index))
                move(table.code, Caller(now.owner_of(seat).user), now.table.seq, text)
            else:
                tick(table.code)
        # However long ago it was stored, the site was down meanwhile and no clock has run.
        assert sitting(table.code).playing, table
        assert sitting(table.code).length >= table.position["length"] + 4, table
        for caller in callers:
            if sitting(table.code).playing:
                acts.act(table.code, caller, "resign")
    ended_games.count_ended_games()
    assert not Table.objects.filter(counted=False).exists()
