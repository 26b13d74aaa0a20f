"""A table's frames go through the channel layer only if another worker listens to them."""

import pytest

from games.tables import broadcast
from realtime import hub
from tests.sockets import connect, outside, until
from tests.tables import play

pytestmark = pytest.mark.django_db(transaction=True)


class Worker:
    """A hub that notes the frames that it sends to the layer, and those that it hears."""

    def __init__(self, running):
        self.hub, self.sent, self.heard, self.is_cut_off = running, [], [], False
        send = running.peers.send

        def note(message):
            if message["type"] == "table":
                self.sent.append(message["seq"])
            if not self.is_cut_off:
                send(message)

        running.peers.send = note

    async def hear(self, message):
        self.heard.append(message["seq"])

    async def join(self, group):
        self.hub.listen(group, self.hear)
        await until(lambda: group in self.hub.joined)

    async def leave(self, group):
        self.hub.stop_listening(group, self.hear)
        await until(lambda: group not in self.hub.joined)

    def post(self, group, seq):
        self.hub.post({"type": "table", "group": group, "seq": seq}, only_to_known_peers=True)


@pytest.fixture
async def workers(live, monkeypatch):
    monkeypatch.setattr(hub, "GREETING_SECONDS", 0.05)
    one, other = Worker(hub.start()), Worker(hub.Hub())
    await until(lambda: one.hub.peers.are_known and other.hub.peers.are_known)
    yield one, other
    await other.hub.tasks.cancel()


async def test_frames_stay_on_their_worker_until_another_joins_and_it_gets_the_latest(workers):
    one, other = workers
    await one.join("table.a")
    one.post("table.a", 1)
    one.post("table.a", 2)
    assert one.sent == []
    await other.join("table.a")
    await until(lambda: other.heard)
    one.post("table.a", 3)
    await until(lambda: 3 in other.heard)
    assert other.heard == [2, 3]


async def test_a_worker_that_comes_back_to_a_table_learns_again_who_is_there(workers):
    one, other = workers
    await one.join("table.a")
    for seq in (1, 2):
        await other.join("table.a")
        other.post("table.a", seq)
        await until(lambda seq=seq: seq in one.heard)
        await other.leave("table.a")
    assert (other.hub.peers.shared - {"workers", "access"}, other.hub.peers.withheld) == (set(), {})


async def test_a_worker_with_no_socket_at_the_table_always_sends(workers):
    one, other = workers
    await other.join("table.a")
    one.post("table.a", 1)
    await until(lambda: other.heard == [1])


async def test_a_socket_whose_joining_went_unheard_is_behind_only_once(table, workers, monkeypatch):
    (code, players), (one, other) = table, workers
    group = broadcast.group_of(code)
    one.is_cut_off = other.is_cut_off = True
    await other.join(group)
    socket = await connect(code, players[1])
    await until(lambda: group in one.hub.joined)
    one.is_cut_off = other.is_cut_off = False
    monkeypatch.setattr(hub, "publish", lambda *message, **options: None)
    await outside(play, code, "flip")
    assert group not in other.hub.peers.shared
    await socket.send(type="ping")
    await socket.next("table")
    await until(lambda: group in other.hub.peers.shared)
