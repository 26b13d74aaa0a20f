"""The machine's own Chromium, for tests and benchmarks."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "msedge")
# The second name stands for a phone on the local network: unlike localhost, it is not a
# secure context.
FLAGS = [
    "--host-resolver-rules=MAP kon.local 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-gpu",
]


def find() -> str | None:
    return os.environ.get("KON_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
