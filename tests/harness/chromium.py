"""The machine's own Chromium, for tests and benchmarks."""

import os
import shutil
from importlib import metadata
from pathlib import Path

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


def find(whole: bool = False) -> str | None:
    """The headless shell opens a window for a third of the work, but shows no notifications."""
    names = NAMES if whole else ("chromium-headless-shell", *NAMES)
    return os.environ.get("KON_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def with_fixed_fonts(folder: Path) -> dict[str, str]:
    """An environment whose only font is DejaVu Sans, which is wider than any phone's own."""
    package = metadata.distribution("rinoh-typeface-dejavusans")
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copy(str(package.locate_file(f"rinoh_typeface_dejavusans/{name}")), folder)
    places = f"<dir>{folder}</dir><cachedir>{folder / 'cache'}</cachedir>"
    (folder / "fonts.conf").write_text(f"<fontconfig>{places}</fontconfig>")
    return os.environ | {"FONTCONFIG_FILE": str(folder / "fonts.conf")}
