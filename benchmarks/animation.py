"""Frames a second during the big moments of the Kon table, under a fourfold CPU throttle.

A scripted game of six is stepped through on the replay page, which uses the live table's board.
"""

import argparse
import json
import statistics
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from games.engine.cards import DECK_36
from games.engine.match import Match
from games.rules.kon import GAME
from tests.harness import chromium
from tests.harness.site import Site

TARGET_FPS = 50
THROTTLE = 4
SCREENS = {"phone": (360, 640, 2), "desktop": (1280, 800, 1)}
SCRIPT = [
    ("deal", "TS AS 6S TH 9H KS TD 9D JS TC 8C QS 9S 8S 6H 9C 8H 6D"),
    (
        "card, six towers swaying",
        "play TS, play TH, play TD, play TC, play 9S, play 9C, "
        "play AS, play 9H, play 9D, play 8C, play 8S, play 8H",
    ),
    ("freeze", "stop"),
    ("fall", "throw KS 2"),
    ("rollback", "stop, rollback 6H 4"),
    ("twenty-one, chips", "stop, stop, stop"),
    (
        "golden aces, victory",
        "7S 7H 7D 7C 8S 8H 8D 8C 9S 9H 9D 9C TS TH TD AS AH TC, "
        "stop, stop, stop, stop, stop, play AS, play AH",
    ),
]
"""Each moment is the last of its steps, which are moves and the tops of shuffles."""
STEP = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const times = [await frame()];
  document.getElementById("step-on").click();
  const ending = document.getAnimations().filter(
    (one) => one.effect.getComputedTiming().endTime < Infinity);
  let over = false;
  Promise.allSettled(ending.map((one) => one.finished)).then(() => (over = true));
  const flying = document.querySelector(".effects");
  while (!over || flying.firstChild || times.at(-1) - times[0] < 1000) times.push(await frame());
  return times;
}"""


def scripted() -> tuple[dict[str, Any], dict[str, int]]:
    """A record, and the length of its log just before each moment."""
    options = {"chips": 1}
    match = Match.begin(GAME, 6, options)
    log: list[dict[str, Any]] = []
    moments = {}
    for name, steps in SCRIPT:
        for step in steps.split(", "):
            if match.due.chance:
                top = step.split()
                log.append({"chance": " ".join(top + [c for c in DECK_36 if c not in top])})
            else:
                log.append({"seat": match.due.seats[0], "move": step})
            match = match.after(log[-1])[0]
        moments[name] = len(log) - 1
    return {"format": 1, "game": "kon", "seats": 6, "options": options, "log": log}, moments


def measure(page: Page, at: int) -> tuple[float, float]:
    """The frames a second of one step, and its longest frame in milliseconds."""
    page.fill("#scrub", str(at))
    page.wait_for_timeout(300)
    times = page.evaluate(STEP)
    longest = max(later - earlier for earlier, later in pairwise(times))
    return 1000 * (len(times) - 1) / (times[-1] - times[0]), longest


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--screen", choices=SCREENS, default="phone")
    arguments = parser.parse_args()
    record, moments = scripted()
    width, height, density = SCREENS[arguments.screen]
    rates = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=chromium.find(whole=True), args=chromium.FLAGS
        )
        page = browser.new_page(
            service_workers="block",
            base_url=site.url,
            locale="ru-RU",
            viewport={"width": width, "height": height},
            device_scale_factor=density,
        )
        page.goto("/open/")
        page.fill("#text", json.dumps(record))
        page.click("main form button.primary")
        page.wait_for_selector("[data-ready]")
        page.context.new_cdp_session(page).send(
            "Emulation.setCPUThrottlingRate", {"rate": THROTTLE}
        )
        print(f"{width}×{height} at {density}×, the median of {arguments.runs} runs")
        for name, at in moments.items():
            runs = [measure(page, at) for _ in range(arguments.runs)]
            rate, longest = map(statistics.median, zip(*runs, strict=True))
            rates.append(rate)
            print(f"{name:26} {rate:4.0f} frames a second, the longest {longest:4.0f} ms")
    return 0 if min(rates) >= TARGET_FPS else 1


if __name__ == "__main__":
    raise SystemExit(main())
