"""One Daphne worker, with the limits that Daphne lacks. Importing it installs the reactor.

No other file touches the private parts of Daphne, Twisted or Autobahn. Each patch here has a test
in `tests/operations` that fails without it.
"""

import asyncio
import contextlib
import gc
import io
import json
import socket
import sys
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

import autobahn.twisted.websocket
import autobahn.websocket.protocol
from autobahn.exception import Disconnected
from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from background import periodic, pool, processes, runner
from core import problems
from core.problems import Problem
from games import scheduler

LARGEST_SOCKET_MESSAGE = 256 * 1024
MOST_UNSENT_BYTES = 1024 * 1024
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8


class BoundedRequest(WebRequest):
    """Daphne stores a whole body before Django sees it; this stops at the limit."""

    received = 0
    refused = False

    @property
    def largest(self) -> int:
        # Until the body is in, only the channel knows the path.
        is_upload = getattr(self.channel, "_path", None) == b"/open/"
        return settings.LARGEST_UPLOAD if is_upload else settings.LARGEST_REQUEST

    def gotLength(self, length: int | None) -> None:  # noqa: N802 - Twisted's name
        try:
            super().gotLength(length)
        except OSError:
            self.content = io.BytesIO()
            self.refuse_for_room()
        if length and length > self.largest:
            self.refuse_for_size()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        if self.received > self.largest:
            self.refuse_for_size()
        if self.refused:
            return
        try:
            super().handleContentChunk(data)
            # A large body goes to a file, whose buffer would otherwise fail only when it is read.
            self.content.flush()
        except OSError:
            with contextlib.suppress(OSError):
                self.content.close()
            self.content = io.BytesIO()
            self.refuse_for_room()

    def requestReceived(self, *request: bytes) -> None:  # noqa: N802
        if self.refused:
            self.channel.loseConnection()
        else:
            # Daphne fails on one that is not ASCII, before the application can ignore it.
            self.requestHeaders.removeHeader(b"Daphne-Root-Path")
            # Twisted would parse an upload on the event loop, and Django parses it anyway.
            self._parsePOSTFormSubmission = False
            super().requestReceived(*request)
            if self.transport is None and self in self.channel.requests:
                # It has become a socket, and would keep its old channel in a reference cycle.
                self.channel.requests.remove(self)

    def refuse_for_size(self) -> None:
        self.refuse(Problem("too_large", f"A request is at most {self.largest} bytes."))

    def refuse_for_room(self) -> None:
        self.refuse(problems.disk_full())

    def refuse(self, problem: Problem) -> None:
        if self.refused:
            return
        self.refused = True
        body = json.dumps(problem.as_json(), ensure_ascii=False).encode()
        retry = f"Retry-After: {problem.retry_after}\r\n" if problem.retry_after else ""
        transport = self.channel.transport
        transport.write(
            f"HTTP/1.1 {problem.status} {HTTPStatus(problem.status).phrase}\r\n{retry}"
            "Content-Type: application/json\r\n"
            f"Connection: close\r\nContent-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
        # Closing at once would reset a client that is still sending, before it reads this.
        asyncio.get_running_loop().call_later(2, transport.abortConnection)


class Worker(Server):
    unchecked: list[Any] = []

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        if hasattr(protocol.transport, "setTcpNoDelay"):
            protocol.transport.setTcpNoDelay(True)
        if isinstance(protocol, WebSocketProtocol):
            _write_at_once(protocol.transport)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        """Daphne would read a large body from its file on the event loop, and Django store it."""
        if isinstance(protocol, WebRequest) and not isinstance(protocol.content, io.BytesIO):
            scope["stored_body"], protocol.content = protocol.content, io.BytesIO()
        return super().create_application(protocol, scope)

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        if isinstance(protocol, WebSocketProtocol):
            asyncio.get_event_loop().call_soon(_break_cycles, protocol, protocol.transport)

    def timeout_checker(self) -> None:
        """Daphne pings every due socket in one go, which holds up moves; this spreads it."""
        processes.answer_ping()
        if not self.unchecked:
            self.unchecked = list(self.connections)
        for _step in range(min(len(self.unchecked), 1 + len(self.connections) // 40)):
            if (protocol := self.unchecked.pop()) in self.connections:
                protocol.check_timeouts()
        asyncio.get_event_loop().call_later(0.25, self.timeout_checker)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        # Twisted buffers without bound for a client that does not read.
        if message["type"] == "websocket.send" and _unsent(protocol.transport) > MOST_UNSENT_BYTES:
            protocol.transport.abortConnection()
            return
        # A socket may be closing before its consumer has heard so.
        with contextlib.suppress(Disconnected):
            await super().handle_reply(protocol, message)


def _unsent(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def _write_at_once(transport: Any) -> None:
    """Twisted would first wait for a turn of the loop to hear that the socket has room."""
    write_later = transport.write

    def write(data: bytes) -> None:
        if transport.connected and not _unsent(transport):
            sent = transport.writeSomeData(data)
            # A lost connection is for the usual way to find out.
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            write_later(data)

    transport.write = write


def _break_cycles(protocol: Any, transport: Any) -> None:
    """So that a closed socket is freed at once, and does not wait for a rare full collection."""
    protocol.is_closed = None
    if transport:
        vars(transport).pop("write", None)


def _stop_colouring_logs() -> None:
    """Autobahn colours a debug line for every frame, though nobody logs it."""
    for module in (autobahn.twisted.websocket, autobahn.websocket.protocol):
        vars(module).update(hltype=_uncoloured, hlval=_uncoloured)


def _uncoloured(value: object, *style: object, **named_style: object) -> object:
    return value


def _share_one_heap() -> None:
    """Glibc gives threads heaps of their own, and each stays as large as it has ever been.

    Under the GIL one is as quick. What is large is mapped apart, and so goes back when it is freed.
    """
    if glibc := processes.GLIBC:
        glibc.mallopt(M_ARENA_MAX, 1)
        glibc.mallopt(M_MMAP_THRESHOLD, 512 * 1024)


def run(listener: socket.socket, application: Callable[..., Any], clocks: bool = True) -> None:
    from twisted.internet import reactor

    def ready() -> None:
        build = server.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        server.http_factory.buildProtocol = build_bounded
        server.http_factory.timeOut = 60
        # Daphne's own `fd:` endpoint knows only IPv4.
        listener.setblocking(False)
        reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        if clocks:
            asyncio.get_event_loop().call_soon(scheduler.start)
            asyncio.get_event_loop().call_soon(periodic.start)
        # What start-up built never dies, so collections need not walk it. Thousands of sockets
        # make full collections long, so they are made rare, and the others are kept short.
        gc.freeze()
        gc.set_threshold(5_000, 20, 400)
        # A database thread that has its answer need not wait the default 5 ms for the GIL.
        sys.setswitchinterval(0.001)

    server = Worker(
        application,
        endpoints=["adopted"],
        websocket_timeout=-1,
        ping_interval=35,
        ping_timeout=15,
        websocket_max_message_size=LARGEST_SOCKET_MESSAGE,
        websocket_max_frame_size=LARGEST_SOCKET_MESSAGE,
        request_buffer_size=64 * 1024,
        ready_callable=ready,
        server_name="kon",
    )
    server.endpoints = []
    _stop_colouring_logs()
    _share_one_heap()
    try:
        server.run()
    finally:
        runner.finish()
        pool.stop()
        processes.stop_all()
