"""This worker's sockets, and its one subscription to the channel layer for all of them.

The layer may drop messages, so the hub also compares `seq` with the database by itself. Workers
greet each other over it, and one that hears nobody keeps its tables' frames to itself.
"""

import asyncio
import logging
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection
from typing import Protocol

from channels.layers import get_channel_layer

from accounts.callers import Caller
from accounts.models import User
from core import limits
from core.types import Json
from games import metrics
from games.actions.presence import SEEN_EVERY
from games.connections import SWEEP_SECONDS, Connections
from games.models import Table
from games.tables import broadcast
from realtime import database
from realtime.tasks import Tasks, logged

logger = logging.getLogger("kon.live")
CHECK_SECONDS = 3.0
ACCESS_SECONDS = 15.0
PING_BATCH_SECONDS = 0.2
LATEST_PONG_SECONDS = 1.5
RESUBSCRIBE_SECONDS = 3600
LAYER_TIMEOUT_SECONDS = 2
LAYER_BACKLOG = 5000
PORTION = 100
WORKERS = "workers"
GREETING_SECONDS = 2.0
PEER_SECONDS = 60.0


class Socket(Protocol):
    code: str
    seq: int
    user_id: int | None
    caller: Caller | None
    seated: bool
    open: bool
    silent: bool
    active_at: float
    slot: str | None

    async def deliver(self, message: Json) -> None: ...
    def catch_up_soon(self) -> None: ...
    async def recheck(self) -> None: ...


class Hub:
    def __init__(self, tasks: Tasks) -> None:
        self.tasks = tasks
        self.layer = get_channel_layer()
        self.name = secrets.token_hex(8)
        self.channel = ""
        self.sockets: defaultdict[str, set[Socket]] = defaultdict(set)
        self.listeners: defaultdict[str, list[Callable[[Json], None]]] = defaultdict(list)
        self.joined: set[str] = set()
        self.heard: set[str] = set()
        self.groups_changed = asyncio.Event()
        self.news: asyncio.Queue[tuple[str, Json]] = asyncio.Queue()
        self.outbox: asyncio.Queue[tuple[str, Json]] = asyncio.Queue(LAYER_BACKLOG)
        self.pings: dict[str, asyncio.Future[int | None]] = {}
        self.pinged = asyncio.Event()
        self.presence = Connections()
        self.has_peers_until = 0.0
        self.listen(broadcast.EVERYBODY, self._recheck_user)
        self.listen(WORKERS, self._note_peer)
        tasks.spawn(self._deliver_news())
        tasks.spawn(self._send_outbox())
        tasks.repeat(self._keep_groups, 1, self.groups_changed)
        tasks.repeat(self._listen, 0.2)
        tasks.repeat(self._greet_peers, GREETING_SECONDS)
        tasks.repeat(self._answer_pings, 60, self.pinged)
        tasks.repeat(self.find_laggards, CHECK_SECONDS)
        tasks.repeat(self.mark_present, SEEN_EVERY.total_seconds())
        tasks.repeat(lambda: self.presence.sweep(self.sockets), SWEEP_SECONDS, self.presence.news)
        tasks.repeat(self.find_changed_access, ACCESS_SECONDS)
        tasks.repeat(self._renew_slots, limits.SLOT_SECONDS / 3)
        tasks.repeat(self._forget_groups, RESUBSCRIBE_SECONDS)

    def listen(self, group: str, hear: Callable[[Json], None]) -> None:
        """Hear, on the event loop, whatever any worker sends to a group that is no table's."""
        self.listeners[group].append(hear)
        self.groups_changed.set()

    def add(self, socket: Socket) -> None:
        if socket.code not in self.sockets:
            self.groups_changed.set()
        self.sockets[socket.code].add(socket)

    def remove(self, socket: Socket) -> None:
        self.sockets[socket.code].discard(socket)
        self.presence.changed(socket)
        if not self.sockets[socket.code]:
            del self.sockets[socket.code]

    def everybody(self) -> list[Socket]:
        return [socket for sockets in self.sockets.values() for socket in sockets]

    def publish(self, group: str, message: Json) -> None:
        """Sockets here hear it directly, whether or not the layer works."""
        self.news.put_nowait((group, message))
        # Frames are nearly all of the traffic, and a socket that misses one catches up.
        if message["type"] == "table" and time.monotonic() > self.has_peers_until:
            return
        if self.outbox.full():
            metrics.BROADCASTS_LOST.inc()
        else:
            self.outbox.put_nowait((group, message | {"from": self.name}))

    async def stored_seq(self, code: str) -> int | None:
        """The table's `seq` in the database, read in one query for all who ping together.

        None if the database is slow to say: the page would take a late pong for a lost socket.
        """
        if code not in self.pings:
            self.pings[code] = asyncio.get_running_loop().create_future()
            self.pinged.set()
        answered, _late = await asyncio.wait([self.pings[code]], timeout=LATEST_PONG_SECONDS)
        return answered.pop().result() if answered else None

    async def find_laggards(self) -> None:
        heard, self.heard = self.heard, set()
        async for sockets in self._in_portions(CHECK_SECONDS):
            # A table that has just been heard from can wait for the next check.
            quiet = {socket.code for socket in sockets if socket.code not in heard}
            seqs = await database.run_upkeep(_seqs, quiet) if quiet else {}
            for socket in sockets:
                if socket.seq < seqs.get(socket.code, 0):
                    socket.catch_up_soon()

    async def mark_present(self) -> None:
        async for sockets in self._in_portions(SEEN_EVERY.total_seconds() * 0.7):
            await self.presence.store(self.sockets, sockets)

    async def find_changed_access(self) -> None:
        async for sockets in self._in_portions(ACCESS_SECONDS):
            users = [(socket, socket.caller.user) for socket in sockets if socket.caller]
            versions = await database.run_upkeep(_access_versions, {u.pk for _s, u in users})
            for socket, user in users:
                if versions.get(user.pk, 0) != user.access_version:
                    self.tasks.spawn(socket.recheck())

    async def _in_portions(self, seconds: float) -> AsyncIterator[list[Socket]]:
        """All sockets, spread over so many seconds: thousands at once would hold up moves."""
        sockets = self.everybody()
        for start in range(0, len(sockets), PORTION):
            if start:
                await asyncio.sleep(seconds * PORTION / len(sockets))
            yield sockets[start : start + PORTION]

    async def _answer_pings(self) -> None:
        asked, self.pings, seqs = self.pings, {}, {}
        try:
            seqs = await database.run(_seqs, list(asked))
        finally:
            for code, answer in asked.items():
                answer.set_result(seqs.get(code))
        await asyncio.sleep(min(PING_BATCH_SECONDS, len(self.sockets) / 1000))

    async def _deliver_news(self) -> None:
        while True:
            group, message = await self.news.get()
            if group in self.listeners:
                await logged(self._tell_listeners(group, message))
            else:
                code = group.partition(".")[2]
                if message["type"] == "table":
                    self.heard.add(code)
                for socket in list(self.sockets.get(code, ())):
                    await logged(socket.deliver(message))

    async def _tell_listeners(self, group: str, message: Json) -> None:
        for hear in self.listeners[group]:
            hear(message)

    async def _greet_peers(self) -> None:
        if not self.outbox.full():
            self.outbox.put_nowait(
                (WORKERS, {"type": "hello", "group": WORKERS, "from": self.name})
            )

    def _note_peer(self, message: Json) -> None:
        if time.monotonic() > self.has_peers_until:
            self.tasks.spawn(self._greet_peers())
        self.has_peers_until = time.monotonic() + PEER_SECONDS

    def _recheck_user(self, message: Json) -> None:
        for socket in self.everybody():
            if socket.user_id == message["user"]:
                self.tasks.spawn(socket.recheck())

    async def _send_outbox(self) -> None:
        while True:
            group, message = await self.outbox.get()
            try:
                async with asyncio.timeout(LAYER_TIMEOUT_SECONDS):
                    await self.layer.group_send(group, message)
            except Exception as error:
                # What waits behind it is stale by now, and `find_laggards` covers it.
                lost = 1 + self.outbox.qsize()
                while not self.outbox.empty():
                    self.outbox.get_nowait()
                metrics.BROADCASTS_LOST.inc(lost)
                logger.warning("The channel layer is away (%r); %s broadcasts lost", error, lost)

    async def _listen(self) -> None:
        while self.channel:
            message = await self.layer.receive(self.channel)
            if message.get("from") != self.name:
                self.news.put_nowait((message["group"], message))

    async def _keep_groups(self) -> None:
        wanted = {*self.listeners, *map(broadcast.group_of, self.sockets)}
        try:
            self.channel = self.channel or await self.layer.new_channel()
            for group in wanted - self.joined:
                await self.layer.group_add(group, self.channel)
                self.joined.add(group)
            for group in self.joined - wanted:
                self.joined.discard(group)
                await self.layer.group_discard(group, self.channel)
        except Exception as error:
            logger.warning("The channel layer is away (%r)", error)

    async def _forget_groups(self) -> None:
        # Joining again outlasts the in-memory layer's group expiry.
        self.joined -= {*self.listeners, *map(broadcast.group_of, self.sockets)}

    async def _renew_slots(self) -> None:
        async for sockets in self._in_portions(limits.SLOT_SECONDS / 6):
            slots = [socket.slot for socket in sockets if socket.slot and socket.open]
            await database.run_upkeep(limits.renew_slots, slots)


def _seqs(codes: Collection[str]) -> dict[str, int]:
    return dict(Table.objects.filter(code__in=codes).values_list("code", "seq"))


def _access_versions(users: Collection[int]) -> dict[int, int]:
    changed = User.objects.filter(pk__in=users, access_version__gt=0)
    return dict(changed.values_list("pk", "access_version"))
