"""The web server keeps a large body in a file, before the application sees it."""

import sys
from pathlib import Path

import httpx
import pytest

from tests.harness.site import Site

ON_A_FULL_DISK = """
import runpy, tempfile
tempfile.TemporaryFile = lambda *given, **named: open("/dev/full", "w+b")
runpy.run_module("konsite", run_name="__main__")
"""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs Linux's /dev/full.")
def test_a_large_upload_on_a_full_disk_gets_503_and_a_small_one_opens(tmp_path):
    site = Site(tmp_path)
    site.command = [sys.executable, "-c", ON_A_FULL_DISK, "serve"]
    with site, httpx.Client(base_url=site.url, timeout=60) as http:
        http.get("/open/")
        form = {"csrfmiddlewaretoken": http.cookies["csrftoken"]}
        large = http.post("/open/", data=form | {"text": "1. e4" + " " * 200_000})
        assert (large.status_code, large.headers["Retry-After"]) == (503, "60")
        assert http.post("/open/", data=form | {"text": "1. e4"}).status_code == 200
    assert "Traceback" not in site.log.read_text()
