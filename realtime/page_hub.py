"""This worker's page sockets, on the subscription that its hub already holds."""

import asyncio
import contextvars
import time
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from accounts.models import Block, User
from core import limits
from core.types import Json
from games.tables import broadcast
from realtime import database, online, pages, worker
from realtime.hub import ACCESS_SECONDS
from realtime.page_topics import Topics

if TYPE_CHECKING:
    from realtime.page_consumer import PageConsumer

P = ParamSpec("P")
T = TypeVar("T")
EXCHANGE_SECONDS = 1.0
LINGER_SECONDS = 8.0
"""A player who goes from one page to the next has not left."""
PORTION = 500


class PageHub:
    def __init__(self, running: worker.Worker) -> None:
        self.worker, self.tasks = running, running.tasks
        self.pages: set[PageConsumer] = set()
        self.by_user: dict[int, set[PageConsumer]] = {}
        self.left_at: dict[int, float] = {}
        self.online: set[int] = set()
        self.topics = Topics(self.tasks)
        self.turn = asyncio.Lock()
        online.roll = online.Roll()
        running.hub.listen(pages.GROUP, self._hear)
        running.hub.listen(broadcast.EVERYBODY, self._hear_of_access)
        self.tasks.repeat(self.call_roll, EXCHANGE_SECONDS)
        self.tasks.repeat(self.find_changed_access, ACCESS_SECONDS)
        self.tasks.repeat(self._renew_slots, limits.SLOT_SECONDS / 3)

    async def read(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Database work for a page. A thousand that connect at once take one thread from moves."""
        async with self.turn:
            return await database.run(work, *args, **kwargs)

    def add(self, page: "PageConsumer") -> None:
        self.pages.add(page)
        if user_id := page.viewer.user_id:
            self.by_user.setdefault(user_id, set()).add(page)

    def remove(self, page: "PageConsumer") -> None:
        self.pages.discard(page)
        for name in list(page.topics):
            self.topics.unsubscribe(page, name)
        if (user_id := page.viewer.user_id) and page in self.by_user.get(user_id, ()):
            self.by_user[user_id].remove(page)
            self.left_at[user_id] = time.monotonic()
            if not self.by_user[user_id]:
                del self.by_user[user_id]

    def _hear(self, message: Json) -> None:
        if message["type"] == "topic":
            self.topics.changed(message["name"])
            return
        for page in self.by_user.get(message["user"], ()):
            if message["type"] == "state":
                page.send_states_soon([message["name"]])
            else:
                self.tasks.spawn(page.send(message["text"]))

    def _hear_of_access(self, message: Json) -> None:
        for page in self.by_user.get(message["user"], ()):
            self.tasks.spawn(page.recheck())
        if self.by_user:
            self.tasks.spawn(self._follow_blocks(message["user"]))

    async def _follow_blocks(self, blocker: int) -> None:
        """The news names only the blocker, but those whom they block see less too."""
        blocks = Block.objects.filter(blocker=blocker).values_list("blocked", flat=True)
        blocked = await self.read(lambda: set(blocks))
        for page in list(self.pages):
            if (page.viewer.user_id in blocked) != (blocker in page.viewer.blocked_by):
                page.viewer.blocked_by ^= {blocker}
                await self.topics.show_again(page)

    async def call_roll(self) -> None:
        since = time.monotonic() - LINGER_SECONDS
        self.left_at = {user_id: at for user_id, at in self.left_at.items() if at > since}
        report: online.Report = dict.fromkeys(self.left_at, frozenset())
        for user_id, own in self.by_user.items():
            report[user_id] = frozenset(page.in_view for page in own if page.in_view)
        was_cut_off = online.roll.is_cut_off
        await database.run_upkeep(online.roll.exchange, report)
        if was_cut_off and not online.roll.is_cut_off:
            # What other workers announced while Redis was away never came.
            await self.topics.refresh_all()
            for page in self.pages:
                page.send_states_soon(pages.STATES)
        before, self.online = self.online, set(online.roll.everybody)
        if before != self.online:
            changes = {"came": self.online - before, "left": before - self.online}
            await database.run_upkeep(lambda: online.presence_changed.send_robust(None, **changes))

    async def find_changed_access(self) -> None:
        """For a ban or a new password whose news was lost."""
        users = list(self.by_user)
        for start in range(0, len(users), PORTION):
            versions = await database.run_upkeep(_versions, users[start : start + PORTION])
            for user_id, version in versions:
                for page in self.by_user.get(user_id, ()):
                    if page.caller and page.caller.user.access_version != version:
                        self.tasks.spawn(page.recheck())

    async def _renew_slots(self) -> None:
        if slots := [page.slot for page in self.pages if page.slot]:
            await database.run_upkeep(limits.renew_slots, slots)


def _versions(users: Collection[int]) -> list[tuple[int, int]]:
    found = User.objects.filter(pk__in=users).exclude(access_version=0)
    return list(found.values_list("pk", "access_version"))


_running: PageHub | None = None


def start() -> PageHub:
    global _running
    if _running is None or _running.worker is not worker.start():
        # An empty context keeps the first page's language out of the hub's tasks.
        _running = contextvars.Context().run(PageHub, worker.start())
    return _running
