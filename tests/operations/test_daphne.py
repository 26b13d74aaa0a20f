"""What `konsite/server.py` spares the event loop, and Daphne by itself would not."""

import json
import os
import socket
import subprocess
import sys

import pytest
from websockets.sync.client import connect

from tests.harness.site import ROOT

PROBE = """
import json, socket, sys
from unittest import mock

import django

django.setup()
from konsite import server


async def application(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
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
def seen(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("daphne"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = subprocess.Popen(
            [sys.executable, "-c", PROBE, str(listener.fileno())],
            cwd=ROOT,
            env=os.environ | {"DJANGO_SETTINGS_MODULE": "konsite.settings", "KON_DATA_DIR": folder},
            pass_fds=[listener.fileno()],
        )
        address = f"ws://127.0.0.1:{listener.getsockname()[1]}/"
    try:
        with connect(address, open_timeout=120, proxy=None) as line:
            line.send("go")
            assert line.recv(120) == "a frame"
            return json.loads(line.recv(120))
    finally:
        process.kill()
        process.wait()


def test_a_frame_is_written_without_waiting_for_a_turn_of_the_loop(seen):
    assert "writeSomeData" in seen["calls"]
    assert "add_writer" not in seen["calls"]


def test_no_log_line_is_coloured_for_a_frame(seen):
    assert "sendData" in seen["calls"]
    assert "style" not in seen["calls"]


def test_a_crowd_is_not_pinged_in_one_go(seen):
    assert 0 < seen["pinged"] < 10
