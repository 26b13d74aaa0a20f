"""A table's socket."""

import asyncio
import json
import time

import orjson
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.callers import Caller
from core import limits, problems
from core.problems import Problem
from games import metrics
from games.actions import chat, presence
from games.engine.game import Json
from games.models import table_path
from games.tables import frames, history
from games.tables.snapshot import CODE, Snapshot
from realtime import database, worker
from realtime.handshake import Handshake
from realtime.socket_consumer import SocketConsumer

LARGEST_FRAME = 4096
WAITING_PONG_SECONDS = 4.0
FIELDS: dict[str, dict[str, type]] = {
    "ping": {},
    "move": {"seq": int, "move": str},
    "entropy": {"value": str},
    "chat": {},
}


class TableConsumer(SocketConsumer):
    seq = -1
    caller: Caller | None = None
    user_id: int | None = None
    seated = False
    slot: str | None = None
    open = False
    catching_up = False
    behind = False
    silent = False
    active_at = 0.0
    ears = chat.ChatFilter()

    async def connect(self) -> None:
        self.code: str = self.scope["url_route"]["kwargs"].get("code") or ""
        self.handshake = Handshake(dict(self.scope))
        if not self.handshake.is_from_this_site():
            await self.close()
            return
        if not CODE.fullmatch(self.code):
            # Only a well-formed code may name a group or reach the database.
            self.code = "-"
        translation.activate(self.handshake.language)
        self.worker, self.allowance = worker.start(), limits.Allowance("frames")
        self.url = json.dumps(f"{self.handshake.origin}{table_path(self.code)}")
        await self.accept()
        try:
            opening = await self._admit_in_turn()
        except (Problem, *database.AWAY) as error:
            await self.refuse(error)
            return
        for frame in opening:
            await self.send_frame(frame)
        self.catching_up = False
        if self.behind:
            self.catch_up_soon()

    async def _admit_in_turn(self) -> list[Json]:
        """One at a time, so that a crowd at the door takes one thread from those who play."""
        waiting = asyncio.create_task(self._keep_waiting())
        try:
            async with self.worker.door:
                self.catching_up = self.open = True
                self.worker.hub.add(self)
                metrics.SOCKETS_OPENED.inc()
                return await database.run(self._admit)
        finally:
            waiting.cancel()

    async def _keep_waiting(self) -> None:
        """A page that hears nothing connects again, and would go to the end of the line."""
        while True:
            await asyncio.sleep(WAITING_PONG_SECONDS)
            await self.send_frame({"type": "pong", "seq": 0})

    def _admit(self) -> list[Json]:
        self.caller = self.handshake.caller()
        self.user_id = self.caller.user.pk if self.caller else None
        who = self.user_id or self.handshake.address
        limits.spend("connections", who)
        self.slot = limits.take_slot(who)
        snapshot = presence.look(self.code, self.caller)
        opening = [self._frame(snapshot, self.handshake.since or 0) | {"caught_up": True}]
        self.ears = chat.ChatFilter.of(self.caller)
        return opening + chat.catch_up(snapshot, self.caller, self.ears)

    def _frame(self, snapshot: Snapshot, since: int) -> Json:
        own = snapshot.own_seat(self.caller.user if self.caller else None)
        self.seated = own is not None
        missed = history.recent(snapshot.table, snapshot.length, since)
        return {"type": "table", **frames.frame_for(snapshot, own, missed, self.handshake.origin)}

    async def disconnect(self, code: int) -> None:
        self.leave_hub()
        if self.slot:
            await database.run_upkeep(limits.free_slot, self.slot)

    def leave_hub(self) -> None:
        if self.open:
            self.open = False
            self.worker.hub.remove(self)
            metrics.SOCKETS_CLOSED.inc()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.open:
            return
        self.worker.hub.presence.heard(self)
        reply: Json | None
        frame: Json = {}
        try:
            self.allowance.spend()
            frame = _parse(text_data)
            reply = await self._handle(frame)
        except (Problem, *database.AWAY) as error:
            if self.allowance.flooded and settings.RATE_LIMITS_ON:
                await self.refuse(error)
                return
            reply = _error_frame(error)
        # A client that numbers its frames gets an answer to each.
        if type(frame.get("ref")) is int:
            reply = (reply or {"type": "ack"}) | {"ref": frame["ref"]}
        if reply:
            await self.send_frame(reply)

    async def _handle(self, frame: Json) -> Json | None:
        if frame["type"] == "ping":
            stored = await self.worker.hub.stored_seq(self.code)
            if stored is not None and stored > self.seq:
                self.catch_up_soon()
            return {"type": "pong", "seq": max(self.seq, stored or 0)}
        if self.caller is None:
            raise Problem("unauthenticated", _("You are only watching this table."))
        if frame["type"] == "entropy":
            return await database.run(presence.give_entropy, self.code, self.caller, frame["value"])
        if frame["type"] == "chat":
            await database.run(
                chat.say, self.code, self.caller, frame.get("phrase"), frame.get("text")
            )
            return None
        with metrics.MOVE_SECONDS.time():
            edit = await self.worker.mover.move(self.code, self.caller, frame["seq"], frame["move"])
        return {"type": "ack", "seq": edit.table.seq} if "ref" in frame else None

    async def deliver(self, message: Json) -> None:
        if message["type"] != "table":
            if frame := self.ears.filter(message, self.seated):
                await self.send_frame(frame)
        elif self.catching_up or message["seq"] > self.seq + 1:
            self.catch_up_soon()
        elif message["seq"] == self.seq + 1:
            own = message["seats"].get(str(self.user_id))
            self.seq, self.seated = message["seq"], own is not None
            players = message["players"][self.handshake.language]
            parts = f"{message['shared']},{players},{own or message['spectator']}"
            self.active_at = time.monotonic()
            await self.send(f'{{"type":"table","url":{self.url},{parts}}}')

    def catch_up_soon(self) -> None:
        self.behind = True
        if not self.catching_up:
            self.catching_up = True
            self.worker.tasks.spawn(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self.behind and self.open:
                self.behind = False
                frame = await database.run(lambda: self._frame(Snapshot.read(self.code), self.seq))
                if frame["seq"] > self.seq:
                    await self.send_frame(frame)
        finally:
            self.catching_up = False

    async def recheck(self) -> None:
        """The user's access changed: close the socket unless it would still be let in."""
        # Signing out is announced just before the session is deleted.
        await asyncio.sleep(0.2)
        with translation.override(self.handshake.language):
            try:
                caller = await database.run(self.handshake.caller)
                if caller is None or caller.user.pk != self.user_id:
                    raise Problem("unauthenticated", _("You have been signed out."))
                self.caller, self.ears = caller, await database.run(chat.ChatFilter.of, caller)
                snapshot = await database.run(Snapshot.read, self.code)
                for frame in await database.run(chat.catch_up, snapshot, caller, self.ears):
                    if self.open:
                        await self.send_frame(frame)
            except (Problem, *database.AWAY) as error:
                # Another check, or the player, may have closed the socket meanwhile.
                if self.open:
                    await self.refuse(error)

    async def send_frame(self, frame: Json) -> None:
        if frame["type"] == "table":
            self.seq, self.active_at = frame["seq"], time.monotonic()
        await self.send(orjson.dumps(frame).decode())

    async def refuse(self, error: Exception) -> None:
        """Give the reason and close. The close code is 4000 plus the HTTP status."""
        problem = _problem(error)
        self.leave_hub()
        await self.send_frame(_error_frame(problem))
        await self.close(4000 + problem.status)


def _parse(text: str | None) -> Json:
    if text is not None and len(text) > LARGEST_FRAME:
        raise Problem(
            "too_large", _("A frame is at most %(size)s characters.") % {"size": LARGEST_FRAME}
        )
    try:
        frame = orjson.loads(text or "")
    except orjson.JSONDecodeError:
        frame = None
    kind = frame.get("type") if isinstance(frame, dict) else None
    if not isinstance(kind, str) or kind not in FIELDS:
        message = _("A frame is a JSON object whose “type” is one of: %(types)s.")
        raise Problem("bad_request", message % {"types": ", ".join(FIELDS)})
    for name, wanted in FIELDS[kind].items():
        if type(frame.get(name)) is not wanted:
            raise Problem(
                "bad_request",
                _("The field “%(field)s” is missing or of the wrong type.") % {"field": name},
            )
    return dict(frame)


def _problem(error: Exception) -> Problem:
    return error if isinstance(error, Problem) else problems.unavailable()


def _error_frame(error: Exception) -> Json:
    problem = _problem(error)
    wait = {"retry_after": problem.retry_after} if problem.retry_after else {}
    return {"type": "error", **problem.as_json(), **wait}
