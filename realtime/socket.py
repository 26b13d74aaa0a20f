"""The life of every socket: admission, frames, checks of its user, and closing."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

import orjson
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.callers import Caller
from background.database import AWAY
from core import limits, problems
from core.line import NoRoom
from core.problems import Problem
from core.types import Json
from core.work import PLAY, billing, player, stranger
from realtime import database, hub
from realtime.handshake import Handshake
from realtime.play import PlayTurns

LARGEST_FRAME = 4096
SETTLING_SECONDS = 0.2
FrameTypes = Mapping[str, Mapping[str, type]]
"""The frames that a client may send, each with the fields that it must have."""


class Socket:
    """`serve` is an ASGI application. A kind of socket fills in the methods that stand first."""

    counted_as = ""
    """Each kind has its own share of a player's sockets."""
    caller: Caller | None = None
    user_id: int | None = None
    slot: str | None = None
    open = closed = False

    def frame_types(self) -> FrameTypes:
        raise NotImplementedError

    def load(self) -> list[Json]:
        """On a thread: read what the caller may see, and give the first frames."""
        raise NotImplementedError

    async def opened(self) -> None:
        """The first frames have been sent."""

    async def handle(self, frame: Json) -> Json | None:
        """Act on a frame of a known type, and perhaps give a reply."""
        raise NotImplementedError

    async def refresh(self) -> None:
        """The caller is still let in, but may see something else."""

    def left(self) -> None:
        """The end, which comes once, whether or not the socket was admitted."""

    def __init__(self, scope: Json, send: Callable[[Json], Awaitable[None]]) -> None:
        self.scope, self._send = scope, send
        self.handshake = Handshake(scope)
        self.language = self.handshake.language
        self.hub, self.allowance = hub.start(), limits.Allowance("frames")

    @classmethod
    async def serve(cls, scope: Json, receive: Any, send: Any) -> None:
        await receive()
        socket = cls(scope, send)
        if not socket.handshake.is_from_this_site():
            await send({"type": "websocket.close"})
            return
        translation.activate(socket.language)
        await send({"type": "websocket.accept", "subprotocol": None})
        try:
            await socket.enter()
            while (event := await receive())["type"] == "websocket.receive":
                if socket.open:
                    await socket.answer(event.get("text") or "")
        finally:
            socket._end()
        if socket.slot:
            await database.run_upkeep(limits.free_slot, socket.slot)

    async def enter(self) -> None:
        try:
            first_frames = await database.run_aside(self._admit)
        except (Problem, *AWAY) as error:
            await self.refuse(error)
            return
        self.open = True
        self.hub.sockets.add(self)
        for frame in first_frames:
            await self.send_frame(frame)
        await self.opened()

    def _admit(self) -> list[Json]:
        self.caller = self.handshake.caller()
        self.user_id = self.caller.user.pk if self.caller else None
        who = f"{self.counted_as}{self.user_id}" if self.caller else self.handshake.address
        limits.spend("connections", who)
        self.slot = limits.take_slot(who)
        return self.load()

    async def answer(self, text: str) -> None:
        frame = _parse(text) if len(text) <= LARGEST_FRAME else {}
        if frame.get("type") == "ping":
            # Pings are answered together, and a move must not wait behind one.
            self.spawn(partial(self._answer, text, frame))
        else:
            await self._answer(text, frame)

    async def _answer(self, text: str, frame: Json) -> None:
        try:
            self.allowance.spend()
            _check(text, frame, self.frame_types())
            reply = await self._handle_in_turn(frame)
        except (Problem, *AWAY) as error:
            if self.allowance.flooded and settings.RATE_LIMITS_ON:
                await self.refuse(error)
                return
            reply = error_frame(error)
        # A client that numbers its frames gets an answer to each.
        if type(frame.get("ref")) is int:
            reply = (reply or {"type": "ack"}) | {"ref": frame["ref"]}
        if reply:
            await self.send_frame(reply)

    async def _handle_in_turn(self, frame: Json) -> Json | None:
        # A ping costs next to nothing.
        if frame["type"] == "ping":
            return await self.handle(frame)
        address = self.handshake.address
        payer = player(self.user_id, address) if self.user_id else stranger(address)
        try:
            async with self.hub.service(PlayTurns).of(payer):
                with billing(PLAY, payer):
                    return await self.handle(frame)
        except NoRoom as full:
            raise full.problem() from None

    async def recheck(self) -> None:
        """The user's access changed: close the socket unless it would still be let in."""
        # The request that changed it may be giving the browser a new session.
        await asyncio.sleep(SETTLING_SECONDS)
        try:
            caller = await database.run_aside(self.handshake.caller)
            if caller is None or caller.user.pk != self.user_id:
                raise Problem("unauthenticated", _("You have been signed out."))
            self.caller = caller
            await self.refresh()
        except (Problem, *AWAY) as error:
            await self.refuse(error)

    def spawn(self, work: Callable[[], Awaitable[object]]) -> asyncio.Task[None]:
        """Do the work beside the socket's own loop, in its language."""

        async def in_language() -> None:
            translation.activate(self.language)
            await work()

        return self.hub.tasks.spawn(in_language())

    async def send_text(self, text: str) -> None:
        if not self.closed:
            await self._send({"type": "websocket.send", "text": text})

    async def send_frame(self, frame: Json) -> None:
        await self.send_text(orjson.dumps(frame).decode())

    async def refuse(self, error: Exception) -> None:
        """Give the reason and close. The close code is 4000 plus the HTTP status."""
        await self.send_frame(error_frame(error))
        if not self.closed:
            self._end()
            await self._send({"type": "websocket.close", "code": 4000 + _problem(error).status})

    def _end(self) -> None:
        if not self.closed:
            self.closed = True
            self.hub.sockets.discard(self)
            self.left()
            self.open = False


def error_frame(error: Exception) -> Json:
    problem = _problem(error)
    wait = {"retry_after": problem.retry_after} if problem.retry_after else {}
    return {"type": "error", **problem.as_json(), **wait}


def _problem(error: Exception) -> Problem:
    return error if isinstance(error, Problem) else problems.unavailable()


def _parse(text: str) -> Json:
    try:
        frame = orjson.loads(text)
    except orjson.JSONDecodeError:
        return {}
    return frame if isinstance(frame, dict) else {}


def _check(text: str, frame: Json, types: FrameTypes) -> None:
    if len(text) > LARGEST_FRAME:
        message = _("A frame is at most %(size)s characters.")
        raise Problem("too_large", message % {"size": LARGEST_FRAME})
    fields = types.get(str(frame.get("type")))
    if fields is None:
        message = _("A frame is a JSON object whose “type” is one of: %(types)s.")
        raise Problem("bad_request", message % {"types": ", ".join(types)})
    for name, wanted in fields.items():
        if type(frame.get(name)) is not wanted:
            message = _("The field “%(field)s” is missing or of the wrong type.")
            raise Problem("bad_request", message % {"field": name})
