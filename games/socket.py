"""A table's socket."""

import asyncio
import json
import time
from collections import deque

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.callers import Caller
from core.problems import Problem
from core.types import Json
from games import metrics
from games.actions import chat, hint, presence
from games.actions.move import Asked
from games.connections import Connections
from games.models import table_path
from games.move_line import MoveLine
from games.tables import broadcast, frames, history, privacy
from games.tables.snapshot import CODE, Snapshot
from realtime import database
from realtime.hub import Hub
from realtime.socket import FrameTypes, Socket

WAITING_PONG_SECONDS = 4.0
FRAMES: FrameTypes = {
    "ping": {},
    "move": {"seq": int, "move": str},
    "entropy": {"value": str},
    "chat": {},
    "tip": {},
}


class ChatWitnesses:
    """Who has heard which line. However many spectators hear one, it takes a single write."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.unsaved: list[tuple[int, int]] = []

    def add(self, line: int, user: int) -> None:
        if not self.unsaved:
            self.hub.tasks.spawn(self._save())
        self.unsaved.append((line, user))

    async def _save(self) -> None:
        heard, self.unsaved = self.unsaved, []
        await database.run_aside(chat.note_witnesses, heard)


class TableSocket(Socket):
    seq = -1
    """Of the last frame that was sent."""
    seated = silent = behind = False
    active_at = 0.0
    catching_up: asyncio.Task[None] | None = None

    def frame_types(self) -> FrameTypes:
        return FRAMES

    @property
    def is_screen(self) -> bool:
        return "anonymous" in self.handshake.request.GET

    @property
    def player(self) -> Caller | None:
        """A screen that everybody sees is nobody's. Its caller only lets it into a club."""
        return None if self.is_screen else self.caller

    async def enter(self) -> None:
        code = self.scope["url_route"]["kwargs"].get("code") or ""
        # Only a well-formed code may name a group or reach the database.
        self.code: str = code if CODE.fullmatch(code) else "-"
        self.all = self.hub.service(Connections)
        # It listens before it reads the table, and holds what it hears until it is admitted.
        self.held: list[Json] = []
        self.witnessed: deque[int] = deque(maxlen=chat.SHOWN_LINES)
        self.hub.listen(broadcast.group_of(self.code), self.deliver)
        waiting = self.spawn(self._keep_waiting)
        try:
            await super().enter()
        finally:
            waiting.cancel()

    async def _keep_waiting(self) -> None:
        """A page that hears nothing connects again, and would go to the end of the line."""
        while True:
            await asyncio.sleep(WAITING_PONG_SECONDS)
            await self.send_frame({"type": "pong", "seq": 0})

    def load(self) -> list[Json]:
        if self.is_screen:
            snapshot = Snapshot.read(self.code)
            snapshot.check_screen(self.caller.user if self.caller else None)
        else:
            snapshot = presence.look(self.code, self.caller)
        table = self._frame(snapshot, self.handshake.since or 0) | {"caught_up": True}
        return [table, *self._chat(snapshot)]

    def _frame(self, snapshot: Snapshot, since: int) -> Json:
        own = snapshot.own_seat(self.player.user if self.player else None)
        self.seated = own is not None
        missed = history.recent(snapshot.table, snapshot.length, since)
        return {"type": "table", **frames.frame_for(snapshot, own, missed, self.handshake.origin)}

    def _chat(self, snapshot: Snapshot) -> list[Json]:
        self.chat_filter = chat.ChatFilter.of(self.player)
        return chat.catch_up(snapshot, self.player, self.chat_filter)

    async def opened(self) -> None:
        self.url = json.dumps(f"{self.handshake.origin}{table_path(self.code)}")
        self.all.add(self)
        while self.held:
            await self.deliver(self.held.pop(0))

    def left(self) -> None:
        self.hub.stop_listening(broadcast.group_of(self.code), self.deliver)
        self.all.remove(self)

    async def handle(self, frame: Json) -> Json | None:
        self.all.heard_from(self)
        if frame["type"] == "ping":
            stored = await self.all.stored_seq(self.code) or 0
            if stored > self.seq:
                self.catch_up_soon()
            return {"type": "pong", "seq": max(self.seq, stored)}
        if self.caller is None or self.is_screen:
            raise Problem("unauthenticated", _("You are only watching this table."))
        if frame["type"] == "entropy":
            return await database.run(presence.give_entropy, self.code, self.caller, frame["value"])
        if frame["type"] == "tip":
            return await database.run(hint.tip, self.code, self.caller)
        if frame["type"] == "chat":
            await database.run(
                chat.say, self.code, self.caller, frame.get("phrase"), frame.get("text")
            )
            return None
        asked = Asked(self.code, self.caller, frame["seq"], frame["move"], timezone.now())
        with metrics.MOVE_SECONDS.time():
            edit = await self.hub.service(MoveLine).make(asked)
        return {"type": "ack", "seq": edit.table.seq} if "ref" in frame else None

    async def refresh(self) -> None:
        for frame in await database.run_aside(self._read_again):
            await self.send_frame(frame)

    def _read_again(self) -> list[Json]:
        snapshot = Snapshot.read(self.code)
        privacy.check_viewer(snapshot.table.club, self.caller.user if self.caller else None)
        return self._chat(snapshot)

    async def refuse(self, error: Exception) -> None:
        # A ban ends the player's game, and they see how. One who is signed out gets nothing more.
        if self.open and self.seated and isinstance(error, Problem) and error.code == "forbidden":
            await asyncio.wait([self.catch_up_soon()])
        await super().refuse(error)

    async def deliver(self, message: Json) -> None:
        if not self.open:
            self.held.append(message)
        elif message["type"] != "table":
            await self._deliver_chat(message)
        elif self.catching_up or message["seq"] > self.seq + 1:
            self.catch_up_soon()
        elif message["seq"] == self.seq + 1:
            own = None if self.is_screen else message["seats"].get(str(self.user_id))
            self.seq, self.seated = message["seq"], own is not None
            players = message["players"][self.language]
            parts = f"{message['shared']},{players},{own or message['spectator']}"
            self.active_at = time.monotonic()
            self.all.lively.add(self.code)
            await self.send_text(f'{{"type":"table","url":{self.url},{parts}}}')

    async def _deliver_chat(self, message: Json) -> None:
        # A correction may overtake the write that makes this listener one of the line's readers.
        if "readers" in message and message["line"]["id"] in self.witnessed:
            message = message | {"readers": [self.user_id]}
        if frame := self.chat_filter.filter(message, self.seated):
            if self.player and self.chat_filter.witnesses(message, self.seated):
                self.witnessed.append(message["line"]["id"])
                self.hub.service(ChatWitnesses).add(message["line"]["id"], self.player.user.pk)
            await self.send_frame(frame)

    def catch_up_soon(self) -> asyncio.Task[None]:
        self.behind = True
        self.catching_up = self.catching_up or self.spawn(self._catch_up)
        return self.catching_up

    async def _catch_up(self) -> None:
        try:
            while self.behind and self.open:
                self.behind = False
                frame = await database.run(lambda: self._frame(Snapshot.read(self.code), self.seq))
                if frame["seq"] > self.seq:
                    self.hub.peers.announce(broadcast.group_of(self.code))
                    await self.send_frame(frame)
        finally:
            self.catching_up = None

    async def send_frame(self, frame: Json) -> None:
        if frame["type"] == "table":
            self.seq, self.active_at = frame["seq"], time.monotonic()
        await super().send_frame(frame)
