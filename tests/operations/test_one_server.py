"""The site as a newcomer runs it: one process on SQLite."""

import asyncio
import os
import re
import socket
import subprocess
import sys
import time
import zipfile

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.harness import forms
from tests.harness.players import Party, Player, bearer
from tests.harness.site import ROOT, Site, wait_until
from tests.operations.programs import backed_up_during_play, call, new_table


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), PYTHONIOENCODING="cp1252") as running:
        yield running
    assert "Traceback" not in running.log.read_text("cp1252")


async def test_a_killed_server_comes_back_with_every_move_its_bots_and_no_loss_on_time(site):
    timed, tokens = new_table(site, game="chess", options={}, turn_seconds=6)
    party = Party(site.url, timed, tokens)
    with_bots, (token,) = new_table(site, 1, seats=3, bots=["easy", "easy"])
    player = Player(site.url, with_bots, bearer(token))
    await asyncio.gather(party.online(), player.online())
    await party.move()
    await party.move()
    seq = call(site, f"/tables/{with_bots}/actions", token, action="pace", value="slow").json()[
        "seq"
    ]
    assert (await player.ask(type="move", seq=seq, move="stop"))["type"] == "ack"
    before = party.players[0].table["view"]
    site.kill()
    await asyncio.sleep(7)
    await asyncio.to_thread(site.start)
    await party.players[0].until(lambda: party.players[0].connections == 2)
    assert (party.playing, party.players[0].table["view"]) == (True, before)
    await party.online()
    await party.move()
    await player.until(lambda: player.table["length"] > 2)
    assert player.table["view"]["status"][0] == "stopped"
    party.leave()
    player.leave()


def test_the_readmes_bot_plays_a_whole_game(site):
    code = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    done = subprocess.run(
        [sys.executable, "-c", code.replace("http://127.0.0.1:8000", site.url)],
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert re.search(r"Places: \[\d, \d\]", done.stdout), done.stderr


def test_schema_driven_bad_input_causes_no_server_error(site, tmp_path):
    code, tokens = new_table(site)
    (tmp_path / "schemathesis.toml").write_text(
        f'[[operations]]\ninclude-path-regex = "/tables/.id."\nparameters = {{ id = "{code}" }}\n'
    )
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        f"{site.url}/api/v1/openapi.json",
        f"--checks={checks}",
    ]
    options = [
        "--max-examples=15",
        "--seed=1",
        "--phases=coverage,fuzzing",
        "-H",
        f"Authorization: Bearer {tokens[0]}",
    ]
    done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"\d{3,} generated", done.stdout)


def test_a_second_server_on_the_same_folder_is_refused(site):
    with pytest.raises(RuntimeError, match="Another `serve` is already using"):
        site.manage("serve", "--port=0")


@pytest.mark.parametrize("root", [b"/x", b"/\xd0\xb6"])
def test_a_client_cannot_choose_the_root_path(site, root):
    statuses = [
        httpx.post(site.url + path, content=b" " * 100_000, headers={b"Daphne-Root-Path": root})
        for path in ("/x/api/v1/guests", "/api/v1/guests")
    ]
    assert [answer.status_code for answer in statuses] == [404, 413]


def test_mail_is_printed_even_on_a_console_without_cyrillic(site):
    with forms.visitor(site.url) as client:
        assert forms.sign_up(client, "Маша", "masha@example.org").status_code == 302
    wait_until(lambda: "/accounts/confirm-email/" in site.log.read_text("cp1252"), 30, "the mail")


def test_a_huge_request_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), 20) as line:
        line.sendall(
            b"POST /api/v1/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900000000\r\n\r\n"
        )
        assert b'"too_large"' in line.recv(1000)


async def test_a_huge_frame_closes_the_socket(site):
    async with connect(
        f"ws://127.0.0.1:{site.port}/ws/tables/{new_table(site)[0]}/", proxy=None
    ) as line:
        await line.recv()
        with pytest.raises(ConnectionClosed):
            await line.send("x" * 300_000)
            await line.recv()


def test_a_reader_that_never_reads_is_cut_off(site):
    code, _tokens = new_table(site)
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        line.settimeout(60)
        line.connect(("127.0.0.1", site.port))
        line.sendall(
            f"GET /ws/tables/{code}/ HTTP/1.1\r\nHost: localhost:{site.port}\r\nUpgrade: "
            "websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            "Sec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        assert b"101" in line.recv(100)
        # Each one-letter frame earns an error of some 150 bytes, which is never read.
        with pytest.raises(ConnectionError):
            for _ in range(15_000):
                line.sendall(b"\x81\x81\0\0\0\0x" * 200)
                time.sleep(0.01)


def test_the_wheel_serves_from_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    assert (
        "kon = konsite.cli:main" in next(tmp_path.glob("installed/*/entry_points.txt")).read_text()
    )
    installed = Site(tmp_path / "data")
    installed.source = tmp_path / "installed"
    with installed:
        page = httpx.get(f"{installed.url}/rules/chess/").text
        assert "Шахматы" in page
        assert (
            httpx.get(installed.url + re.search(r'/static/[^"]+\.css', page)[0]).status_code == 200
        )
        assert call(installed, "/guests").status_code == 201


async def test_a_backup_of_sqlite_taken_during_play_restores_and_the_game_goes_on(site, tmp_path):
    file, code, tokens, seq = await backed_up_during_play([site, site], tmp_path)
    assert os.stat(file).st_mode & 0o077 == 0
    with pytest.raises(RuntimeError, match="already using"):
        site.manage("restore", "--replace", file)
    restored = Site(tmp_path / "restored")
    restored.manage("restore", file)
    with pytest.raises(RuntimeError, match="add --replace"):
        restored.manage("restore", file)
    with restored:
        party = Party(restored.url, code, tokens)
        await party.online()
        assert party.players[0].table["seq"] >= seq
        await party.move()
        party.leave()
