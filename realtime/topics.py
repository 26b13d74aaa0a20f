"""This worker's subscribers to topics, and the snapshots that they share."""

import asyncio
import logging
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import orjson
from django.utils import translation
from django.utils.translation import gettext as _

from background.database import AWAY
from core.problems import Problem
from core.types import Json
from realtime import database, pages
from realtime.socket import error_frame
from realtime.tasks import Tasks, logged

if TYPE_CHECKING:
    from realtime.page_socket import PageSocket

logger = logging.getLogger("kon.live")
PAUSE_SECONDS = 0.3
"""Changes that come within this of a snapshot share the next one."""
REFRESH_SECONDS = 30
MOST_FOR_A_PAGE = 8
PORTION = 10


@dataclass
class Feed:
    """One topic in one language."""

    name: str
    language: str
    topic: pages.Topic
    # Each page, with the hash of the frame that it got last.
    readers: dict["PageSocket", int | None] = field(default_factory=dict)
    snapshot: Json | None = None
    text: str = ""
    stale: bool = True
    busy: bool = False

    def frame(self, data: Json) -> str:
        return orjson.dumps({"type": "topic", "name": self.name, "data": data}).decode()

    async def show(self, page: "PageSocket") -> None:
        if self.snapshot is None or page not in self.readers:
            return
        text = self.text
        if self.topic.for_viewer:
            data = self.topic.for_viewer(self.snapshot, page.viewer)
            text = text if data is self.snapshot else self.frame(data)
        if self.readers[page] != hash(text):
            self.readers[page] = hash(text)
            await page.send_text(text)


class Topics:
    def __init__(self, tasks: Tasks) -> None:
        self.tasks = tasks
        self.feeds: dict[tuple[str, str], Feed] = {}
        tasks.repeat(self.refresh_all, REFRESH_SECONDS)

    async def subscribe(self, page: "PageSocket", name: str) -> None:
        topic = pages.TOPICS.get("".join(name.partition(":")[:2]))
        if topic is None:
            raise Problem("not_found", _("There is no such topic."))
        if name not in page.topics and len(page.topics) >= MOST_FOR_A_PAGE:
            raise Problem("bad_request", _("A page follows too many topics."))
        feed = self.feeds.setdefault((name, page.language), Feed(name, page.language, topic))
        page.topics.add(name)
        feed.readers[page] = None
        await feed.show(page)
        if feed.stale:
            self._refresh_soon(feed)

    def unsubscribe(self, page: "PageSocket", name: str) -> None:
        page.topics.discard(name)
        if feed := self.feeds.get((name, page.language)):
            feed.readers.pop(page, None)
            if not feed.readers:
                del self.feeds[name, page.language]

    async def show_again(self, page: "PageSocket") -> None:
        """For a page whose viewer has changed."""
        for name in list(page.topics):
            if feed := self.feeds.get((name, page.language)):
                await feed.show(page)

    def changed(self, name: str) -> None:
        for feed in self.feeds.values():
            if feed.name == name:
                self._refresh_soon(feed)

    async def refresh_all(self) -> None:
        """News of a change may be lost. Pages get nothing unless the snapshot differs."""
        for feed in self.feeds.values():
            self._refresh_soon(feed)

    def _refresh_soon(self, feed: Feed) -> None:
        feed.stale = True
        if not feed.busy:
            feed.busy = True
            self.tasks.spawn(self._keep_fresh(feed))

    async def _keep_fresh(self, feed: Feed) -> None:
        translation.activate(feed.language)
        try:
            while feed.stale and feed.readers:
                try:
                    await self._refresh(feed)
                except Problem as problem:
                    for page in list(feed.readers):
                        self.unsubscribe(page, feed.name)
                        await page.send_frame(error_frame(problem) | {"topic": feed.name})
                except AWAY as error:
                    logger.warning("The database is away: %s", error)
                    feed.stale = True
                    await asyncio.sleep(1)
                await asyncio.sleep(PAUSE_SECONDS)
        finally:
            feed.busy = False

    async def _refresh(self, feed: Feed) -> None:
        def read() -> Json:
            # Changes that came while it waited for the thread are in this snapshot.
            feed.stale = False
            return feed.topic.snapshot(feed.name.partition(":")[2])

        snapshot = await database.run_aside(read)
        if snapshot == feed.snapshot:
            return
        feed.snapshot, feed.text = snapshot, feed.frame(snapshot)
        for number, page in enumerate(list(feed.readers), 1):
            await logged(feed.show(page))
            if number % PORTION == 0:
                # Moves get their turn between portions.
                await asyncio.sleep(0)
