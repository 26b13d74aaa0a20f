"""This worker's sockets, and its one subscription to the channel layer for all of them.

The layer may drop messages, so the hub also compares `seq` with the database by itself.
"""

import asyncio
import logging
import secrets
from collections import defaultdict
from typing import Protocol, TypeVar

from channels.layers import get_channel_layer
from django.db import transaction
from django.utils import timezone

from accounts import limits
from accounts.callers import Caller
from accounts.models import User
from games import broadcast, metrics
from games.actions.presence import SEEN_EVERY
from games.engine.game import Json
from games.live import database
from games.live.tasks import Tasks, logged
from games.models import OPEN, Seat, Table

logger = logging.getLogger("kon.live")
CHECK_SECONDS = 3.0
ACCESS_SECONDS = 15.0
PING_BATCH_SECONDS = 0.2
RESUBSCRIBE_SECONDS = 3600
LAYER_TIMEOUT_SECONDS = 2
LAYER_BACKLOG = 5000
CHUNK = 500
T = TypeVar("T")


class Socket(Protocol):
    code: str
    seq: int
    user_id: int | None
    caller: Caller | None
    seated: bool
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
        self.joined: set[str] = set()
        self.groups_changed = asyncio.Event()
        self.news: asyncio.Queue[tuple[str, Json]] = asyncio.Queue()
        self.outbox: asyncio.Queue[tuple[str, Json]] = asyncio.Queue(LAYER_BACKLOG)
        self.pings: dict[str, asyncio.Future[int | None]] = {}
        self.pinged = asyncio.Event()
        tasks.spawn(self._deliver_news())
        tasks.spawn(self._send_outbox())
        tasks.repeat(self._keep_groups, 1, self.groups_changed)
        tasks.repeat(self._listen, 0.2)
        tasks.repeat(self._answer_pings, 60, self.pinged)
        tasks.repeat(self.find_laggards, CHECK_SECONDS)
        tasks.repeat(self.mark_present, SEEN_EVERY.total_seconds())
        tasks.repeat(self.find_changed_access, ACCESS_SECONDS)
        tasks.repeat(self._renew_slots, limits.SLOT_SECONDS / 3)
        tasks.repeat(self._forget_groups, RESUBSCRIBE_SECONDS)

    def add(self, socket: Socket) -> None:
        self.sockets[socket.code].add(socket)
        self.groups_changed.set()

    def remove(self, socket: Socket) -> None:
        self.sockets[socket.code].discard(socket)
        if not self.sockets[socket.code]:
            del self.sockets[socket.code]

    def everybody(self) -> list[Socket]:
        return [socket for sockets in self.sockets.values() for socket in sockets]

    def publish(self, group: str, message: Json) -> None:
        """Sockets here hear it directly, whether or not the layer works."""
        self.news.put_nowait((group, message))
        if self.outbox.full():
            metrics.BROADCASTS_LOST.inc()
        else:
            self.outbox.put_nowait((group, message | {"from": self.name}))

    async def stored_seq(self, code: str) -> int | None:
        """The table's `seq` in the database, read in one query for all who ping together."""
        if code not in self.pings:
            self.pings[code] = asyncio.get_running_loop().create_future()
            self.pinged.set()
        return await asyncio.shield(self.pings[code])

    async def find_laggards(self) -> None:
        for code, seq in (await database.run(_seqs, list(self.sockets))).items():
            for socket in self.sockets.get(code, ()):
                if socket.seq < seq:
                    socket.catch_up_soon()

    async def mark_present(self) -> None:
        seated = {(s.code, s.user_id) for s in self.everybody() if s.seated and s.user_id}
        if seated:
            await database.run_upkeep(_mark_present, seated)

    async def find_changed_access(self) -> None:
        users = [(socket, socket.caller.user) for socket in self.everybody() if socket.caller]
        versions = await database.run_upkeep(
            _access_versions, list({user.pk for _s, user in users})
        )
        for socket, user in users:
            if versions.get(user.pk, 0) != user.access_version:
                self.tasks.spawn(socket.recheck())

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
            if group == broadcast.EVERYBODY:
                for socket in self.everybody():
                    if socket.user_id == message["user"]:
                        self.tasks.spawn(socket.recheck())
            else:
                for socket in list(self.sockets.get(group.partition(".")[2], ())):
                    await logged(socket.deliver(message))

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
        wanted = {broadcast.EVERYBODY, *map(broadcast.group_of, self.sockets)}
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
        self.joined -= {broadcast.EVERYBODY, *map(broadcast.group_of, self.sockets)}

    async def _renew_slots(self) -> None:
        if slots := [socket.slot for socket in self.everybody() if socket.slot]:
            await database.run_upkeep(limits.renew_slots, slots)


def _chunks(items: list[T]) -> list[list[T]]:
    return [items[start : start + CHUNK] for start in range(0, len(items), CHUNK)]


def _seqs(codes: list[str]) -> dict[str, int]:
    found = (Table.objects.filter(code__in=chunk) for chunk in _chunks(codes))
    return {code: seq for tables in found for code, seq in tables.values_list("code", "seq")}


def _access_versions(users: list[int]) -> dict[int, int]:
    found = (User.objects.filter(pk__in=chunk, access_version__gt=0) for chunk in _chunks(users))
    return {
        pk: version for rows in found for pk, version in rows.values_list("pk", "access_version")
    }


def _mark_present(seated: set[tuple[str, int]]) -> None:
    for codes in _chunks(list({code for code, _user in seated})):
        seats = Seat.objects.filter(table__code__in=codes, table__status__in=OPEN)
        rows = seats.order_by().values_list("pk", "table__code", "user_id")
        here = Seat.objects.filter(pk__in=[pk for pk, code, user in rows if (code, user) in seated])
        with transaction.atomic():
            # Waiting for a seat that a move holds could deadlock, and that seat is seen anyway.
            free = here.order_by().select_for_update(skip_locked=True, no_key=True)
            Seat.objects.filter(pk__in=free.values("pk")).update(seen_at=timezone.now())
