"""A worker's sockets, and its one subscription to the channel layer for all of them.

Any thread or process may `publish` to a group. The layer may drop messages, so whoever listens
also checks the database now and then.
"""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from contextvars import Context
from typing import Any, Protocol, TypeVar

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import connection, transaction
from prometheus_client import Counter

from accounts.callers import Caller
from accounts.models import User
from core import limits
from core.types import Json
from realtime import database, peers
from realtime.tasks import Tasks, logged

T = TypeVar("T")
Listener = Callable[[Json], Awaitable[None]]

logger = logging.getLogger("kon.live")
BROADCASTS_LOST = Counter("kon_broadcasts_lost", "Broadcasts that the channel layer did not take")
ACCESS = "access"
ACCESS_SECONDS = 15.0
GREETING_SECONDS = 2.0
LAYER_TIMEOUT_SECONDS = 2
LAYER_BACKLOG = 5000
PORTION = 100


class Admitted(Protocol):
    """What the hub needs of a socket."""

    caller: Caller | None
    user_id: int | None
    slot: str | None
    open: bool

    async def recheck(self) -> None: ...

    def spawn(self, work: Callable[[], Awaitable[object]]) -> object: ...


class Hub:
    def __init__(self) -> None:
        self.loop, self.layer = asyncio.get_running_loop(), get_channel_layer()
        self.name, self.channel = secrets.token_hex(8), ""
        self.tasks, self.on_stop = Tasks(), contextlib.ExitStack()
        self.services: dict[object, Any] = {}
        self.sockets: set[Admitted] = set()
        self.listeners: dict[str, set[Listener]] = {}
        self.joined: set[str] = set()
        self.groups_changed = asyncio.Event()
        self.inbox: asyncio.Queue[Json] = asyncio.Queue()
        self.outbox: asyncio.Queue[Json] = asyncio.Queue(LAYER_BACKLOG)
        self.peers = peers.Peers(self._to_layer, self.joined)
        self.listen(ACCESS, self._recheck_user)
        self.tasks.spawn(self._deliver_inbox())
        self.tasks.spawn(self._send_outbox())
        self.tasks.repeat(self._keep_groups, 1, self.groups_changed)
        self.tasks.repeat(self._receive, 0.2)
        self.tasks.repeat(self._greet_peers, GREETING_SECONDS)
        self.tasks.repeat(self.find_changed_access, ACCESS_SECONDS)
        self.tasks.repeat(self._renew_slots, limits.SLOT_SECONDS / 3)

    def service(self, make: Callable[["Hub"], T]) -> T:
        """This worker's one instance of a class, which is made when it is first wanted."""
        if make not in self.services:
            # An empty context keeps one visitor's language out of tasks that serve everybody.
            self.services[make] = Context().run(make, self)
        return self.services[make]

    def call_soon(self, callback: Callable[..., None], *arguments: Any) -> None:
        """From any thread."""
        self.loop.call_soon_threadsafe(callback, *arguments, context=Context())

    def listen(self, group: str, listener: Listener) -> None:
        """Hear what any worker publishes to the group. All wait for a listener, so be quick."""
        if group not in self.listeners:
            self.groups_changed.set()
        self.listeners.setdefault(group, set()).add(listener)

    def stop_listening(self, group: str, listener: Listener) -> None:
        self.listeners[group].remove(listener)
        if not self.listeners[group]:
            del self.listeners[group]

    def post(self, message: Json, only_to_known_peers: bool) -> None:
        """Listeners here hear it directly, whether or not the layer works."""
        self.inbox.put_nowait(message)
        if only_to_known_peers:
            self.peers.offer(message)
        else:
            self._to_layer(message)

    async def find_changed_access(self) -> None:
        """For a ban or a new password whose news was lost."""
        async for sockets in in_portions(self.sockets, ACCESS_SECONDS):
            users = {socket: socket.caller.user for socket in sockets if socket.caller}
            versions = await database.run_upkeep(_access_versions, users.values())
            for socket, user in users.items():
                if versions.get(user.pk, 0) != user.access_version:
                    socket.spawn(socket.recheck)

    async def _recheck_user(self, message: Json) -> None:
        for socket in self.sockets:
            if socket.user_id == message["user"]:
                socket.spawn(socket.recheck)

    async def _renew_slots(self) -> None:
        async for sockets in in_portions(self.sockets, limits.SLOT_SECONDS / 6):
            slots = [socket.slot for socket in sockets if socket.slot and socket.open]
            await database.run_upkeep(limits.renew_slots, slots)

    async def _deliver_inbox(self) -> None:
        while True:
            message = await self.inbox.get()
            for listener in list(self.listeners.get(message["group"], ())):
                await logged(listener(message))

    async def _greet_peers(self) -> None:
        self.peers.greet()

    def _to_layer(self, message: Json) -> None:
        if self.outbox.full():
            BROADCASTS_LOST.inc()
        else:
            self.outbox.put_nowait(message | {"from": self.name})

    async def _send_outbox(self) -> None:
        while True:
            message = await self.outbox.get()
            try:
                async with asyncio.timeout(LAYER_TIMEOUT_SECONDS):
                    await self.layer.group_send(message["group"], message)
            except Exception as error:
                # What waits behind it is stale by now.
                lost = 1 + self.outbox.qsize()
                while not self.outbox.empty():
                    self.outbox.get_nowait()
                BROADCASTS_LOST.inc(lost)
                logger.warning("The channel layer is away (%r); %s broadcasts lost", error, lost)

    async def _receive(self) -> None:
        while self.channel:
            message = await self.layer.receive(self.channel)
            if message.get("from") == self.name:
                continue
            if message["type"] in peers.KINDS:
                self.peers.hear(message)
            else:
                self.inbox.put_nowait(message)

    async def _keep_groups(self) -> None:
        wanted = {peers.WORKERS, *self.listeners}
        try:
            self.channel = self.channel or await self.layer.new_channel()
            for group in wanted - self.joined:
                await self.layer.group_add(group, self.channel)
                self.joined.add(group)
                self.peers.announce(group)
            for group in self.joined - wanted:
                self.joined.discard(group)
                self.peers.forget(group)
                await self.layer.group_discard(group, self.channel)
        except Exception as error:
            logger.warning("The channel layer is away (%r)", error)


async def in_portions(items: Iterable[T], seconds: float) -> AsyncIterator[list[T]]:
    """Spread over so many seconds, as thousands of sockets at once would hold up moves."""
    listed = list(items)
    for first in range(0, len(listed), PORTION):
        if first:
            await asyncio.sleep(seconds * PORTION / len(listed))
        yield listed[first : first + PORTION]


def _access_versions(users: Collection[User]) -> dict[int, int]:
    changed = User.objects.filter(pk__in={user.pk for user in users}, access_version__gt=0)
    return dict(changed.values_list("pk", "access_version"))


_running: Hub | None = None


def start() -> Hub:
    global _running
    if _running is None:
        _running = Context().run(Hub)
    return _running


async def stop() -> None:
    global _running
    if stopping := _running:
        _running = None
        stopping.on_stop.close()
        await stopping.tasks.cancel()


def publish(group: str, message: Json, only_to_known_peers: bool = False) -> None:
    """Send a message with a `type` once the transaction commits. In a worker it never waits.

    With `only_to_known_peers`, the layer is spared if no other worker listens.
    """
    addressed = message | {"group": group}

    def send() -> None:
        if running := _running:
            running.call_soon(running.post, addressed, only_to_known_peers)
            return
        try:
            async_to_sync(get_channel_layer().group_send)(group, addressed)
        except Exception:
            logger.exception("A broadcast was lost; sockets will catch up by themselves")

    # Outside a transaction `on_commit` would open a connection, which the event loop may not.
    if connection.in_atomic_block:
        transaction.on_commit(send)
    else:
        send()


def recheck_user(user_id: int) -> None:
    """Have the user's sockets read again who they are, and what they may see."""
    publish(ACCESS, {"type": "access", "user": user_id})
