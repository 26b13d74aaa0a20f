"""From a tap to its showing in the games that the device plays: `python -m benchmarks.device`.

The network has 300 ms of latency and the processor is throttled fourfold. A tap is timed from the
finger's lifting to the end of the frame that draws its move.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.harness import chromium
from tests.harness.site import Site, wait_until

LATENCY_MS, THROTTLE, TARGET_MS = 300, 4, 50
TAPS, TAPS_A_SECOND = 30, 10
TIME_TAPS = """() => {
  window.shown = [];
  let liftedAt = null;
  addEventListener("pointerup", (event) => (liftedAt = event.timeStamp), true);
  new MutationObserver(() => {
    const since = liftedAt;
    liftedAt = null;
    if (since === null) return;
    // A message posted from a frame's callback arrives once that frame is painted.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => shown.push(performance.now() - since);
    requestAnimationFrame(() => port2.postMessage(null));
  }).observe(document.getElementById("story"), { childList: true });
}"""
Tap = Callable[[str], None]


def open_game(page: Page, name: str) -> Tap:
    page.goto(f"/rules/{name}/")
    page.click("main > form button")
    page.wait_for_selector('[data-turn="mine"]')
    wait_until(lambda: page.evaluate("!document.getAnimations().length"), 30, "the deal")
    page.evaluate(TIME_TAPS)
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    unlimited = {"downloadThroughput": -1, "uploadThroughput": -1, "offline": False}
    tools.send("Network.emulateNetworkConditions", unlimited | {"latency": LATENCY_MS})
    tools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    boxes = {}

    def tap(selector: str) -> None:
        if selector not in boxes:
            boxes[selector] = page.locator(selector).first.bounding_box()
        box = boxes[selector]
        assert box is not None
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    return tap


def tap_in_turn(tap: Tap, selectors: list[str], a_second: float) -> float:
    """Returns the taps a second that were reached."""
    started = time.monotonic()
    for number in range(TAPS):
        time.sleep(max(0, started + number / a_second - time.monotonic()))
        last = time.monotonic()
        tap(selectors[number % len(selectors)])
    return (TAPS - 1) / (last - started)


def report(name: str, page: Page, rate: float) -> None:
    path = f"/api/v1/tables/{page.url.split('/')[-2]}/deal"
    page.wait_for_timeout(1000)
    shown = sorted(page.evaluate("shown"))

    def stored() -> list[str]:
        return list(page.request.get(path).json()["entries"])

    wait_until(lambda: len(stored()) >= len(shown), 30, "the last batch")
    print(
        f"{name:9} {TAPS} taps at {rate:.1f} a second: {len(stored())} entries stored, "
        f"{stored().count('draw')} of them draws. Shown in {statistics.median(shown):.0f} ms "
        f"at the median, {shown[-1]:.0f} ms at most (target {TARGET_MS})"
    )


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium.find(), args=chromium.FLAGS)
        stock = '[data-slot="stock"]'
        for name, selectors, a_second in (
            ("klondike", [stock], TAPS_A_SECOND),
            # Ten cards move at once, and a second tap on this stock within 400 ms is ignored.
            ("spider", [stock, "#undo"], 2),
            ("sudoku", ['[data-digit="1"]', '[data-digit="2"]'], 5),
        ):
            page = browser.new_page(
                base_url=site.url,
                viewport={"width": 360, "height": 640},
                has_touch=True,
                service_workers="block",
            )
            tap = open_game(page, name)
            if name == "sudoku":
                tap(".cell:not(.given)")
            report(name, page, tap_in_turn(tap, selectors, a_second))
            page.close()


if __name__ == "__main__":
    main()
