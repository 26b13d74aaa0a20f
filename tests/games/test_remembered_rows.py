"""A worker that saved a live game last does not read it again, yet never plays on stale rows."""

from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.signals import access_changed
from core.problems import Problem
from games.actions.move import move
from games.models import Pulse, Seat, Table
from games.tables import broadcast, frames, rows
from games.tables.editing import editing
from games.tables.snapshot import Snapshot
from tests.tables import log_of, open_table, people, play, sitters

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def memory(monkeypatch):
    lasting = {}
    monkeypatch.setattr(rows, "memory", lambda: lasting)
    return lasting


@pytest.fixture
def code(memory, clock):
    code = open_table(people(2), turn_seconds=60)
    play(code, "flip", "flip")
    assert code in memory
    return code


def values_of(snapshot):
    found = (snapshot.table, *snapshot.seats)
    return [{f.attname: getattr(row, f.attname) for f in row._meta.fields} for row in found]


def remembered(code):
    with editing(code, playing=True) as edit:
        return edit


def test_a_move_reads_nothing_but_its_lock(code):
    caller, seq = sitters(code)[0], Snapshot.read(code).table.seq
    with CaptureQueriesContext(connection) as made:
        move(code, caller, seq, "stop")
    reads = [query["sql"] for query in made if query["sql"].split()[0] == "SELECT"]
    assert [read for read in reads if not read.startswith(rows.LOCK[:30])] == []
    assert log_of(code)[-1] == {"seat": 0, "move": "stop"}


@pytest.mark.parametrize("game", ["kon", "durak", "chess", "nardy", "draughts", "ugolki"])
def test_what_is_remembered_is_what_is_stored(game, clock):
    code = open_table(people(2), game, turn_seconds=60)
    for _move in range(5):
        now = Snapshot.read(code)
        play(code, now.match.legal(now.match.due.seats[0])[0])
        kept, stored = remembered(code), Snapshot.read(code)
        assert values_of(kept) == values_of(stored)
        assert frames.frame_for(kept, kept.seats[0], [], "") == frames.frame_for(
            stored, stored.seats[0], [], ""
        )


def save_alone(code):
    table = Table.objects.get(code=code)
    table.rushed = True
    table.save(update_fields=["rushed"])


@pytest.mark.parametrize(
    "change",
    [
        lambda code: Table.objects.filter(code=code).update(turn_seconds=90),
        lambda code: Seat.objects.filter(index=1).update(misses=1),
        lambda code: Table.objects.get(code=code).seats.update(pace="slow"),
        lambda code: Seat.objects.filter(index=1).update(seen_at=None, dropped=True),
        save_alone,
    ],
    ids=["table", "seat", "related seats", "presence", "save"],
)
def test_a_change_from_outside_an_edit_is_seen(code, change):
    before = values_of(Snapshot.read(code))
    change(code)
    stored = values_of(Snapshot.read(code))
    assert values_of(remembered(code)) == stored != before


def test_another_workers_move_is_seen(code, memory):
    stale = memory[code]
    play(code, "stop")
    memory[code] = stale
    play(code, "flip")
    assert log_of(code)[-2:] == [{"seat": 0, "move": "stop"}, {"seat": 1, "move": "flip"}]


def test_a_move_that_was_rolled_back_is_not_remembered(code):
    with transaction.atomic():
        play(code, "stop")
        transaction.set_rollback(True)
    assert values_of(remembered(code)) == values_of(Snapshot.read(code))


def test_a_refused_move_leaves_no_trace(code):
    with pytest.raises(Problem):
        play(code, "dance")
    assert values_of(remembered(code)) == values_of(Snapshot.read(code))


def test_a_new_name_is_shown_with_the_next_move(code):
    user = User.objects.get(username="Анна")
    user.username = "Алла"
    user.save()
    access_changed.send(User, user=user)
    assert "Алла" in broadcast.frames_message(remembered(code), [])["players"]["en"]


def test_a_player_who_has_gone_is_shown_so_with_the_next_move(code):
    Seat.objects.update(seen_at=None)
    assert '"online":true' not in broadcast.frames_message(remembered(code), [])["players"]["en"]


def test_an_outage_is_repaid(code, clock):
    started = Snapshot.read(code).table.turn_started
    Pulse.objects.create(pk=1, at=clock.now, downtime=40)
    clock.wait(41)
    Pulse.objects.update(at=clock.now)
    assert remembered(code).table.turn_started == started + timedelta(seconds=40)


def test_an_earlier_answer_is_not_changed_by_the_next_move(code, clock):
    earlier = remembered(code)
    shown = frames.frame_for(earlier, earlier.seats[0], [], "")
    play(code, "stop")
    assert frames.frame_for(earlier, earlier.seats[0], [], "") == shown


def test_a_long_copied_log_is_written_in_statements_that_postgresql_takes():
    inserts = [("INSERT INTO moves VALUES (%s)", [index]) for index in range(20_001)]
    statements = list(rows.joined(inserts))
    assert [value for _text, values in statements for value in values] == list(range(20_001))
    assert all(text.count("%s") == len(values) <= 50 for text, values in statements)
    assert len(list(rows.joined(inserts[:45]))) == 1
