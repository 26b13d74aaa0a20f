"""WebKitGTK, the engine of Safari, driven through Selenium on a virtual screen."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService


def find() -> Path | None:
    """The browser, if its driver and Xvfb are there too."""
    browsers = sorted(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"))
    return browsers[0] if browsers and all(map(shutil.which, ("WebKitWebDriver", "Xvfb"))) else None


@contextmanager
def _screen() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def launch(environment: dict[str, str]) -> Iterator[WebKitGTK]:
    options = WebKitGTKOptions()
    options.binary_location = str(find())
    options.add_argument("--automation")
    with _screen() as display:
        plain = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        service = WebKitGTKService(
            shutil.which("WebKitWebDriver"), log_output=os.devnull, env=environment | plain
        )
        with WebKitGTK(options, service) as driver:
            yield driver
