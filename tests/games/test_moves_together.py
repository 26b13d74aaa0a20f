"""Moves that have had to wait share one transaction, and each comes out as it would alone."""

import threading

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from core import work
from games import move_line
from games.actions import move
from games.actions.move import Asked
from games.engine.clock import TimeControl
from games.models import Move
from games.tables import broadcast, rows
from games.tables.editing import editing
from realtime import hub
from tests.sockets import PATIENCE, connect, outside, until
from tests.tables import at_once, frame, guest, log_of, open_table, play, sitters, sitting

pytestmark = pytest.mark.django_db(transaction=True)


def guests():
    return [guest(), guest()]


def asked(code, text):
    now = sitting(code)
    caller = sitters(code)[now.due_seats[0].index]
    return Asked(code, caller, now.table.seq, text, timezone.now())


def together(*moves):
    return {
        edit.table.code for edit in move_line.move_together({each.code: each for each in moves})
    }


def stored(code):
    entries = Move.objects.filter(table__code=code).order_by("index")
    table = sitting(code).table
    return [*entries.values_list("seq", "entry", "events", "delta")], table.position, table.wake_at


@pytest.fixture
def announced(monkeypatch):
    codes = []
    monkeypatch.setattr(broadcast, "saved", lambda shown, *_rest: codes.append(shown.table.code))
    return codes


@pytest.mark.parametrize("game", ["kon", "durak", "chess", "nardy", "draughts", "ugolki"])
def test_games_played_in_groups_are_stored_as_one_that_is_played_alone(game, clock):
    alone, *grouped = (open_table(guests(), game, turn_seconds=60) for _table in range(3))
    for number in range(6):
        now = sitting(alone)
        if not now.due_seats:
            break
        text = now.match.legal(now.due_seats[0].index)[0]
        clock.wait(1)
        if number == 3:
            rows.memory().clear()
        play(alone, text)
        assert together(*(asked(code, text) for code in grouped)) == set(grouped)
    assert number >= 3
    for code in grouped:
        assert stored(code) == stored(alone)
        assert frame(code)["clock"] == frame(alone)["clock"]


def test_what_is_not_simply_a_move_is_left_out_without_a_trace(clock, announced):
    late = open_table(guests(), "chess", turn_seconds=10)
    play(late, "e2e4", "e7e5")
    clock.wait(60)
    plain, illegal, stale, mate = (open_table(guests(), "chess") for _table in range(4))
    slow = open_table(guests(), "chess", clock=TimeControl(turn_days=1))
    play(mate, "f2f3", "e7e5", "g2g4")
    twice = asked(stale, "e2e4")
    play(stale, "e2e4")
    left_out = [asked(late, "d2d4"), asked(illegal, "e2e5"), twice, asked(mate, "d8h4")]
    left_out.append(asked(slow, "e2e4"))
    before = [stored(each.code) for each in left_out]
    announced.clear()
    assert together(*left_out, asked(plain, "e2e4")) == {plain}
    assert announced == [plain]
    assert [stored(each.code) for each in left_out] == before
    # The rows that the worker remembers are unharmed too.
    assert move.move(*left_out[3]).table.status == "finished"


def test_a_group_that_cannot_be_written_saves_and_announces_nothing(announced, monkeypatch):
    codes = [open_table(guests()) for _table in range(2)]
    before, write = [stored(code) for code in codes], rows.write

    def fail(statements):
        write(statements)
        raise OperationalError

    announced.clear()
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(rows, "write", fail)
        together(*(asked(code, "flip") for code in codes))
    assert ([stored(code) for code in codes], announced) == (before, [])


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite locks the whole file")
def test_a_group_does_not_wait_for_a_table_that_somebody_holds():
    held, free = (open_table(guests()) for _table in range(2))
    moves = [asked(code, "flip") for code in (held, free)]
    with editing(held):
        assert at_once(lambda: together(*moves)) == [{free}]


class Queue:
    """Tables whose moves wait behind one that hangs."""

    def __init__(self, monkeypatch):
        self.players = [guests() for _table in range(4)]
        self.codes = [open_table(players) for players in self.players]
        self.let_go, self.alone, alone = threading.Event(), [], move.move

        def hang(code, *rest):
            self.alone.append(code)
            if code == self.codes[0]:
                self.let_go.wait(2 * PATIENCE)
            return alone(code, *rest)

        monkeypatch.setattr(move, "move", hang)
        monkeypatch.setattr(move_line, "PATIENCE_SECONDS", 2 * PATIENCE)

    async def send(self, *moves):
        """Each is a table's number and a move of its first player. Gives their sockets."""
        line, sockets = hub.start().service(move_line.MoveLine), []
        for number, text in ((0, "flip"), *moves):
            sockets.append(await connect(self.codes[number], self.players[number][0]))
            await sockets[-1].send(type="move", seq=sockets[-1].table["seq"], move=text, ref=1)
            await until(lambda: len(line.waiting) + line.under_way == len(sockets))
        return sockets[1:]


@pytest.fixture
def queue(live, monkeypatch):
    made = Queue(monkeypatch)
    yield made
    made.let_go.set()


async def answers(sockets):
    return [(await socket.next("ack", "error")).get("error", "ack") for socket in sockets]


async def test_each_waiting_move_gets_its_own_answer_and_its_player_pays(queue):
    sockets = await queue.send((1, "stop"), (2, "fly"), (3, "flip"), (1, "flip"))
    queue.let_go.set()
    assert await answers(sockets) == ["ack", "illegal_move", "ack", "stale"]
    assert sorted(queue.alone) == sorted(queue.codes[:3])
    assert (await outside(log_of, queue.codes[1]))[-1] == {"seat": 0, "move": "stop"}
    assert (await sockets[2].next("table"))["seq"] == sockets[2].table["seq"] + 1
    assert work.PLAY.rank(work.Payer(f"player:{queue.players[3][0].user.pk}")) > 0


async def test_when_a_group_fails_its_moves_are_made_alone(queue, monkeypatch):
    def fail(moves):
        raise OperationalError

    monkeypatch.setattr(move_line, "move_together", fail)
    sockets = await queue.send((1, "flip"), (2, "flip"))
    queue.let_go.set()
    assert await answers(sockets) == ["ack", "ack"]


async def test_a_move_that_hangs_holds_up_no_other_table(queue, monkeypatch):
    await queue.send()
    monkeypatch.setattr(move_line, "PATIENCE_SECONDS", 0.01)
    socket = await connect(queue.codes[1], queue.players[1][0])
    await socket.send(type="move", seq=socket.table["seq"], move="flip", ref=1)
    assert await answers([socket]) == ["ack"]
    assert len(await outside(log_of, queue.codes[0])) == 1
