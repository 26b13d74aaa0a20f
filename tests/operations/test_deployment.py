"""The files in deploy/: the site with their settings, behind real nginx."""

import asyncio
import contextlib
import json
import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest
from websockets.asyncio.client import connect

from tests.harness import nginx
from tests.harness.players import bearer
from tests.harness.site import ROOT, Site

DEPLOY = ROOT / "deploy"
SOCKETS = 420
"""A worker with Debian's own configuration holds 383."""


@pytest.fixture(scope="module")
def served(postgres, redis, tmp_path_factory):
    if not nginx.PROGRAM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    shipped = dict(re.findall(r"^(\w+)=(.*)", (DEPLOY / "kon.env").read_text(), re.MULTILINE))
    folder = tmp_path_factory.mktemp("site")
    site = Site(folder, int(shipped["WORKERS"]), KON_METRICS_TOKEN="m")
    with nginx.Nginx(site.port) as proxy:
        own = {"KON_DATA_DIR": str(folder), "DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        site.environment |= shipped | own | {"KON_URL": proxy.url}
        with site:
            yield site, proxy


def client_of(proxy):
    return httpx.Client(base_url=proxy.url, verify=proxy.trust, timeout=60, trust_env=False)


def test_port_80_leads_to_https_and_answers_certbot(served):
    _site, proxy = served
    challenge = proxy.folder / ".well-known/acme-challenge/token"
    challenge.parent.mkdir(parents=True)
    challenge.write_text("proof")
    plain = f"http://localhost:{proxy.plain_port}"
    assert httpx.get(f"{plain}/.well-known/acme-challenge/token").text == "proof"
    assert httpx.get(f"{plain}/t/a/?b=c").headers["location"] == "https://localhost/t/a/?b=c"


def test_pages_and_forms_work_with_secure_cookies(served):
    site, proxy = served
    assert httpx.get(site.url).status_code == 301
    with client_of(proxy) as http:
        page = http.get("/accounts/signup/")
        assert "max-age" in page.headers["strict-transport-security"]
        assert http.get(re.search(r'/static/[^"]+\.css', page.text)[0]).status_code == 200
        form = {"username": "Анна", "password1": "три-туза-и-валет"}
        form["csrfmiddlewaretoken"] = http.cookies["csrftoken"]
        answer = http.post("/accounts/signup/", data=form, headers={"Origin": proxy.url})
        assert answer.status_code == 302
        assert all(cookie.secure for cookie in http.cookies.jar)


def test_a_collection_passes_and_a_larger_body_is_refused_in_words(served):
    with client_of(served[1]) as http:
        # It reaches the site, which wants its CSRF token.
        assert http.post("/open/", files={"file": b"x" * 21_000_000}).status_code == 403
        assert http.post("/api/v1/guests", content=b"x" * 3_200_000).json()["error"] == "too_large"


async def test_a_move_reaches_more_sockets_than_debians_nginx_would_hold(served):
    site, proxy = served
    with client_of(proxy) as http:
        mover = bearer(http.post("/api/v1/guests").json()["token"])
        order = {"game": "chess", "seats": 2, "one_device": True}
        table = http.post("/api/v1/tables", json=order, headers=mover).json()
        assert table["url"] == f"{proxy.url}/t/{table['id']}/"
        url = f"wss://localhost:{proxy.port}/ws/tables/{table['id']}/"
        async with contextlib.AsyncExitStack() as stack:
            lines = []
            for _watcher in range(SOCKETS):
                opening = connect(url, ssl=proxy.trust, origin=proxy.url, proxy=None)
                lines.append(await stack.enter_async_context(opening))
            move = {"seq": table["seq"], "move": "e2e4"}
            http.post(f"/api/v1/tables/{table['id']}/moves", json=move, headers=mover)
            for line in lines:
                while json.loads(await asyncio.wait_for(line.recv(), 60)).get("length") != 1:
                    pass
        metrics = http.get("/metrics", headers=bearer("m")).text
    assert f"kon_sockets_opened_total {SOCKETS}.0" in metrics
    assert '"logger": "kon.supervisor"' in site.log.read_text()


def test_while_the_site_restarts_programs_are_told_to_retry_and_people_to_wait(served):
    site, proxy = served
    site.stop()
    with client_of(proxy) as http:
        answer = http.post("/api/v1/guests")
        assert (answer.status_code, answer.json()["error"]) == (503, "unavailable")
        assert answer.headers["retry-after"]
        page = http.get("/")
        assert page.status_code == 502
        assert "перезапускается" in page.text


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_units(tmp_path):
    for unit in (*DEPLOY.glob("*.service"), *DEPLOY.glob("*.timer")):
        text = unit.read_text().replace("/opt/kon/bin/kon", sys.executable)
        (tmp_path / unit.name).write_text(text)
    command = ["systemd-analyze", "verify", *map(str, tmp_path.iterdir())]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "kon" not in done.stderr
