"""What `konsite/server.py` spares the event loop, and Daphne by itself would not."""

import json
import os
import platform
import socket
import subprocess
import sys

import httpx
import pytest
from websockets.sync.client import connect

from tests.harness.site import ROOT, wait_until

PROBE = """
import ctypes, gc, json, socket, sys, threading
from unittest import mock

import django

django.setup()
from konsite import server


def still_held():
    kinds = ("WebSocketProtocol", "HTTPChannel", "BoundedRequest", "Server")
    return sorted(name for one in gc.get_objects() if (name := type(one).__name__) in kinds)


def heaps_of_new_threads():
    # Glibc's heaps lie 64 MB apart.
    malloc, heaps, together = ctypes.CDLL(None).malloc, set(), threading.Barrier(4)
    malloc.restype = ctypes.c_size_t

    def allocate():
        heaps.add(malloc(100_000) >> 26)
        together.wait()

    threads = [threading.Thread(target=allocate) for _thread in range(together.parties)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    return len(heaps)


async def application(scope, receive, send):
    gc.disable()
    event = await receive()
    if scope["type"] == "http":
        stored = scope["stored_body"].read() if "stored_body" in scope else b""
        sizes = json.dumps([len(event["body"]), len(stored)])
        await send({"type": "http.response.start", "status": 200, "headers": []})
        return await send({"type": "http.response.body", "body": sizes.encode()})
    await send({"type": "websocket.accept"})
    if scope["path"] == "/heaps":
        return await send({"type": "websocket.send", "text": str(heaps_of_new_threads())})
    if scope["path"] == "/held":
        while (await receive())["type"] == "websocket.receive":
            await send({"type": "websocket.send", "text": json.dumps(still_held())})
        return
    await receive()
    calls = set()
    sys.setprofile(lambda frame, event, arg: calls.add(frame.f_code.co_name))
    await send({"type": "websocket.send", "text": "a frame"})
    sys.setprofile(None)
    one = mock.Mock()
    crowd = {mock.Mock(check_timeouts=one): {} for _ in range(200)}
    server.Worker.timeout_checker(mock.Mock(connections=crowd, unchecked=[]))
    seen = {"calls": list(calls), "pinged": one.call_count}
    await send({"type": "websocket.send", "text": json.dumps(seen)})
    await receive()


server.run(socket.socket(fileno=int(sys.argv[1])), application, clocks=False)
"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("daphne"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = subprocess.Popen(
            [sys.executable, "-c", PROBE, str(listener.fileno())],
            cwd=ROOT,
            env=os.environ | {"DJANGO_SETTINGS_MODULE": "konsite.settings", "KON_DATA_DIR": folder},
            pass_fds=[listener.fileno()],
        )
        address = f"ws://127.0.0.1:{listener.getsockname()[1]}/"
    yield address
    process.kill()
    process.wait()


@pytest.fixture(scope="module")
def seen(address):
    with connect(address, open_timeout=120, proxy=None) as line:
        line.send("go")
        assert line.recv(120) == "a frame"
        return json.loads(line.recv(120))


def test_a_frame_is_written_without_waiting_for_a_turn_of_the_loop(seen):
    assert "writeSomeData" in seen["calls"]
    assert "add_writer" not in seen["calls"]


def test_no_log_line_is_coloured_for_a_frame(seen):
    assert "sendData" in seen["calls"]
    assert "style" not in seen["calls"]


def test_a_crowd_is_not_pinged_in_one_go(seen):
    assert 0 < seen["pinged"] < 10


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators are left alone")
def test_threads_get_no_heaps_of_their_own(address):
    with connect(f"{address}heaps", open_timeout=120, proxy=None) as line:
        # The one heap may span several such stretches, but not one for each thread.
        assert int(line.recv(120)) < 4


def test_a_closed_socket_is_freed_without_a_collection(address):
    def held(line):
        line.send("what is held?")
        return json.loads(line.recv(120))

    with connect(f"{address}held", open_timeout=120, proxy=None) as line:
        for _socket in range(10):
            with connect(f"{address}held", open_timeout=120, proxy=None) as other:
                assert "WebSocketProtocol" in held(other)
        # Daphne lets go of closed connections once a second.
        wait_until(lambda: len(kinds := held(line)) == len(set(kinds)), 60, "sockets to be freed")


def test_a_large_body_is_handed_over_as_its_file_and_not_copied(address):
    with httpx.Client(base_url=address.replace("ws", "http", 1), timeout=120) as http:
        sizes = [http.post("/", content=b"x" * size).json() for size in (9, 900_000)]
    assert sizes == [[9, 0], [0, 900_000]]
