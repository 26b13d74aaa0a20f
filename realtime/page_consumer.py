"""The socket that every page holds. An idle one costs nothing but the protocol's own pings."""

import asyncio
from collections.abc import Iterable, Mapping

import orjson
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.callers import Caller
from core import limits, problems
from core.problems import Problem
from core.types import Json
from realtime import database, page_hub, pages
from realtime.handshake import Handshake
from realtime.socket_consumer import SocketConsumer

LARGEST_FRAME = 4096
LONGEST_NAME = 200
OWN_FRAMES: dict[str, Mapping[str, type]] = {
    "subscribe": {"topic": str},
    "unsubscribe": {"topic": str},
    "look": {"path": str},
    "sync": {},
}


class PageConsumer(SocketConsumer):
    caller: Caller | None = None
    slot: str | None = None
    in_view = ""
    open = False
    sending_states = False

    async def connect(self) -> None:
        self.handshake = Handshake(dict(self.scope))
        if not self.handshake.is_from_this_site():
            await self.close()
            return
        self.language, self.viewer = self.handshake.language, pages.Viewer()
        self.topics: set[str] = set()
        self.stale_states: set[str] = set()
        self.hub, self.allowance = page_hub.start(), limits.Allowance("frames")
        translation.activate(self.language)
        await self.accept()
        try:
            await self.hub.read(self._admit)
        except (Problem, *database.AWAY) as error:
            await self.refuse(error)
            return
        self.open = True
        self.hub.add(self)
        await self.send_frame({"type": "hello", "signed_in": self.caller is not None})
        self.send_states_soon(pages.STATES)

    def _admit(self) -> None:
        self.caller, self.viewer = self._identify()
        # A player's pages are counted apart from their tables: browsing must not cost them a game.
        who = f"page:{self.viewer.user_id}" if self.caller else self.handshake.address
        limits.spend("connections", who)
        self.slot = limits.take_slot(who)

    def _identify(self) -> tuple[Caller | None, pages.Viewer]:
        caller = self.handshake.caller()
        return caller, pages.viewer_of(caller.user if caller else None)

    async def disconnect(self, code: int) -> None:
        self.leave_hub()
        if self.slot:
            await database.run_upkeep(limits.free_slot, self.slot)

    def leave_hub(self) -> None:
        if self.open:
            self.open = False
            self.hub.remove(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.open:
            return
        ref: Json = {}
        try:
            self.allowance.spend()
            frame = _parse(text_data or "")
            ref = {"ref": frame["ref"]} if type(frame.get("ref")) is int else {}
            _check(frame)
            answer = await self._handle(frame)
        except (Problem, *database.AWAY) as error:
            flooded = self.allowance.flooded and settings.RATE_LIMITS_ON
            await (self.refuse(error) if flooded else self.send_error(error, **ref))
        else:
            if ref or answer is not None:
                await self.send_frame({"type": "ack", "data": answer} | ref)

    async def _handle(self, frame: Json) -> Json | None:
        match frame["type"]:
            case "subscribe":
                await self.hub.topics.subscribe(self, frame["topic"][:LONGEST_NAME])
            case "unsubscribe":
                self.hub.topics.unsubscribe(self, frame["topic"][:LONGEST_NAME])
            case "look":
                self.in_view = frame["path"][:LONGEST_NAME]
            case "sync":
                self.send_states_soon(pages.STATES)
            case registered:
                if self.caller is None:
                    raise Problem("unauthenticated", _("You have been signed out."))
                return await self.hub.read(pages.HANDLERS[registered].handle, self.caller, frame)
        return None

    def send_states_soon(self, names: Iterable[str]) -> None:
        if self.caller:
            self.stale_states.update(name for name in names if name in pages.STATES)
            if not self.sending_states:
                self.sending_states = True
                self.hub.tasks.spawn(self._send_states())

    async def _send_states(self) -> None:
        """One read at a time, so that an older state never overtakes a newer one."""
        translation.activate(self.language)
        try:
            while self.stale_states and self.open:
                names, self.stale_states = self.stale_states, set()
                for frame in await self.hub.read(self._states, names):
                    await self.send_frame(frame)
        except database.AWAY as error:
            # The page connects again, and gets every state then.
            await self.refuse(error)
        finally:
            self.sending_states = False

    def _states(self, names: set[str]) -> list[Json]:
        assert self.caller
        return [
            {"type": "state", "name": name, "data": pages.STATES[name](self.caller.user)}
            for name in sorted(names)
        ]

    async def recheck(self) -> None:
        """The user's access or blocks changed: close the socket unless it would be let in."""
        translation.activate(self.language)
        # A session is deleted just after its signing out is announced.
        await asyncio.sleep(0.2)
        try:
            caller, viewer = await self.hub.read(self._identify)
            if viewer.user_id != self.viewer.user_id:
                raise Problem("unauthenticated", _("You have been signed out."))
        except (Problem, *database.AWAY) as error:
            if self.open:
                await self.refuse(error)
        else:
            self.caller, self.viewer = caller, viewer
            await self.hub.topics.show_again(self)

    async def send_frame(self, frame: Json) -> None:
        await self.send(orjson.dumps(frame).decode())

    async def send_error(self, error: Exception, **about: object) -> Problem:
        problem = error if isinstance(error, Problem) else problems.unavailable()
        if problem.retry_after:
            about["retry_after"] = problem.retry_after
        await self.send_frame({"type": "error"} | problem.as_json() | about)
        return problem

    async def refuse(self, error: Exception) -> None:
        self.leave_hub()
        await self.close(4000 + (await self.send_error(error)).status)


def _parse(text: str) -> Json:
    if len(text) > LARGEST_FRAME:
        message = _("A frame is at most %(size)s characters.")
        raise Problem("too_large", message % {"size": LARGEST_FRAME})
    try:
        frame = orjson.loads(text)
    except orjson.JSONDecodeError:
        return {}
    return frame if isinstance(frame, dict) else {}


def _check(frame: Json) -> None:
    known = {name: handler.fields for name, handler in pages.HANDLERS.items()} | OWN_FRAMES
    fields = known.get(str(frame.get("type")))
    if fields is None:
        message = _("A frame is a JSON object whose “type” is one of: %(types)s.")
        raise Problem("bad_request", message % {"types": ", ".join(known)})
    if wrong := [name for name, wanted in fields.items() if type(frame.get(name)) is not wanted]:
        message = _("The field “%(field)s” is missing or of the wrong type.")
        raise Problem("bad_request", message % {"field": wrong[0]})
