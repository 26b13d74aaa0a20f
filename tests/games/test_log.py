"""The log is the truth."""

import pytest
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.actions import acts
from games.actions.move import move
from games.engine import records, registry
from games.models import Move, Round, Table
from games.rules.kon import odds
from games.rules.kon import state as kon_state
from games.tables import history
from realtime import hub
from tests.tables import guest, open_table, people, play, play_to_the_end, sitting, tick

pytestmark = pytest.mark.django_db


def test_the_state_is_rebuilt_from_the_log_at_every_move():
    def check(now):
        assert history.position_at(now.table) == now.match.position

    code = open_table(people(2), bots=["easy"])
    play(code, "flip")
    Table.objects.update(position=None)
    ended = play_to_the_end(code, each=check)
    assert Round.objects.count() == 1 + ended.match.state["round"]
    assert records.outcome(history.record(ended.table)).position == ended.match.position


@pytest.mark.parametrize("name", registry.names())
def test_every_game_runs_on_a_table_and_its_record_passes_the_referee(name):
    game, player = registry.find(name), guest()
    code = open_table([player], name, bots=[] if game.solo else ["easy"])
    for _ in range(8):
        now = sitting(code)
        if 0 in now.match.due.seats:
            move(code, player, now.table.seq, now.match.legal(0)[0])
        else:
            tick(code)
    acts.act(code, player, "resign")
    ended = sitting(code)
    assert ended.length > 8
    assert ended.match.due.places == (None if game.solo else [2, 1])
    assert records.outcome(history.record(ended.table)).position == ended.match.position


def test_a_logged_move_cannot_be_changed_or_deleted():
    open_table(people(2))
    stored = Move.objects.get()
    for change in (stored.save, stored.delete, Move.objects.all().delete):
        with pytest.raises(TypeError, match="append-only"):
            change()
    for table in ("games_move", "games_round"):
        for statement in (f"UPDATE {table} SET table_id = table_id", f"DELETE FROM {table}"):
            with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
                connection.cursor().execute(statement)


@pytest.mark.django_db(transaction=True)
def test_only_flushing_the_whole_database_empties_the_log():
    open_table(people(2))
    call_command("flush", interactive=False)
    assert not Move.objects.exists()
    open_table(people(2))
    empty = "TRUNCATE" if connection.vendor == "postgresql" else "DELETE FROM"
    with pytest.raises(DatabaseError, match="append-only"):
        connection.cursor().execute(f"{empty} games_move")


@pytest.mark.django_db(transaction=True)
def test_a_move_is_committed_before_anybody_is_told(monkeypatch):
    code, told = open_table(people(2)), []

    def listen(group, message, **options):
        told.append((connection.in_atomic_block, Move.objects.filter(seq=message["seq"]).exists()))

    monkeypatch.setattr(hub, "publish", listen)
    play(code, "flip")
    assert told == [(False, True)]


def test_a_stored_game_replays_as_it_was_played_after_the_rules_change(monkeypatch):
    # It is advice for a live table, which follows today's rules and which no replay shows.
    monkeypatch.setattr(odds, "nothing_to_gain", lambda view: False)
    code = open_table(people(2))
    record = history.record(play_to_the_end(code).table)
    before = Client().get(f"/t/{code}/steps/?seat=0&open=1").json()
    for rank in "6789TJQK":
        monkeypatch.setitem(kon_state.POINTS, rank, 15)
    with pytest.raises(records.BadRecord):
        records.outcome(record)
    assert Client().get(f"/t/{code}/steps/?seat=0&open=1").json() == before


def test_a_move_makes_the_same_queries_late_in_a_game_as_early():
    code = open_table(people(2), options={"chips": 100})

    def queries():
        with CaptureQueriesContext(connection) as made:
            play(code, "stop")
        return [query["sql"].split()[0] for query in made]

    play(code, "stop", "stop")
    early = queries()
    play(code, *["stop"] * 59)
    assert queries() == early
