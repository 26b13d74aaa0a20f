"""A table's socket for tests, which talks to the ASGI application directly."""

import asyncio
import json

from channels.testing import WebsocketCommunicator
from django.utils import translation

from background import periodic
from konsite.asgi import application
from tests.tables import browser_of

PATIENCE = 30
OPENED = []


async def outside(work, *args, **kwargs):
    """Run it on the periodic jobs' thread, so never in the middle of one."""
    in_language = translation.override(translation.get_language())(lambda: work(*args, **kwargs))
    return await periodic.threads.run(in_language)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Socket:
    def __init__(self, line):
        self.line, self.table, self.skipped = line, None, []

    async def send(self, **frame):
        await self.line.send_to(text_data=json.dumps(frame))

    async def next(self, *kinds):
        """The next frame of one of these types. Others are kept for later."""
        while not (found := [frame for frame in self.skipped if frame["type"] in kinds]):
            self.skipped.append(await self.line.receive_json_from(PATIENCE))
        self.skipped.remove(found[0])
        return found[0]

    async def close(self):
        await self.line.disconnect(timeout=PATIENCE)

    async def close_code(self):
        while (output := await self.line.receive_output(PATIENCE))["type"] != "websocket.close":
            pass
        return output["code"]

    async def chat(self):
        """The texts of all the chat that has been delivered so far."""
        await self.send(type="ping")
        await self.next("pong")
        return [
            line["phrase"] or line["text"]
            for frame in self.skipped
            for line in frame.get("lines", ())
        ]


async def connect(
    code, caller=None, since=None, greeted=True, token=None, session=None, language="en", query=""
):
    headers = [(b"host", b"testserver"), (b"accept-language", language.encode())]
    if caller:
        session = (await outside(browser_of, caller)).cookies["sessionid"].value
    if session:
        headers.append((b"cookie", f"sessionid={session}".encode()))
    if token:
        headers.append((b"authorization", f"Bearer {token}".encode()))
    query = query if since is None else f"?since={since}"
    socket = Socket(WebsocketCommunicator(application, f"/ws/tables/{code}/{query}", headers))
    OPENED.append(socket)
    assert (await socket.line.connect(PATIENCE))[0]
    if greeted:
        socket.table = await socket.next("table")
    return socket
