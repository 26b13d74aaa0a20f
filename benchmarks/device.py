"""From a tap to its showing in the games that the device plays: `python -m benchmarks.device`.

The network has 300 ms of latency and the processor is throttled fourfold. A tap is timed from the
finger's lifting to the end of the frame that draws its move.
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from playwright.async_api import CDPSession, Page, async_playwright

from tests.harness import chromium
from tests.harness.site import Site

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
STOCK = '[data-slot="stock"]'
GAMES = (
    ("klondike", [STOCK], TAPS_A_SECOND),
    # Ten cards move at once, and a second tap on this stock within 400 ms is ignored.
    ("spider", [STOCK, "#undo"], 2),
    ("sudoku", ['[data-digit="1"]', '[data-digit="2"]'], 5),
)
Point = dict[str, float]


async def open_game(page: Page, name: str) -> None:
    await page.goto(f"/rules/{name}/")
    await page.click("main > form button")
    await page.wait_for_selector('[data-turn="mine"]')
    if name == "sudoku":
        await page.locator(".cell:not(.given)").first.tap()
    if name == "spider":
        # The undo button appears with the first move.
        await page.keyboard.press("KeyD")
        await page.keyboard.press("KeyU")
    await page.wait_for_timeout(2000)


async def middle_of(page: Page, selector: str) -> Point:
    box = await page.locator(selector).first.bounding_box()
    assert box is not None, selector
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


async def slow_down(page: Page) -> CDPSession:
    tools = await page.context.new_cdp_session(page)
    await tools.send("Network.enable")
    unlimited = {"downloadThroughput": -1, "uploadThroughput": -1, "offline": False}
    await tools.send("Network.emulateNetworkConditions", unlimited | {"latency": LATENCY_MS})
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    return tools


async def tap_in_turn(tools: CDPSession, points: list[Point], a_second: float) -> float:
    """Like a finger, it does not wait for the page. Returns the taps a second that were reached."""
    started = time.monotonic()
    async with asyncio.TaskGroup() as touches:
        for number in range(TAPS):
            await asyncio.sleep(started + number / a_second - time.monotonic())
            last = time.monotonic()
            for kind, where in (("touchStart", [points[number % len(points)]]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": where}
                touches.create_task(tools.send("Input.dispatchTouchEvent", touch))
    return (TAPS - 1) / (last - started)


async def stored(page: Page) -> list[str]:
    answer = await page.request.get(f"/api/v1/tables/{page.url.split('/')[-2]}/deal")
    return list((await answer.json())["entries"])


async def measure(page: Page, selectors: list[str], a_second: float) -> str:
    points = [await middle_of(page, selector) for selector in selectors]
    earlier = len(await stored(page))
    await page.evaluate(TIME_TAPS)
    rate = await tap_in_turn(await slow_down(page), points, a_second)
    await page.wait_for_timeout(2000)
    shown = sorted(await page.evaluate("shown"))
    async with asyncio.timeout(60):
        while len(moves := (await stored(page))[earlier:]) < len(shown):
            await page.wait_for_timeout(200)
    return (
        f"{TAPS} taps at {rate:.1f} a second: {len(moves)} moves stored, "
        f"{moves.count('draw')} of them draws. Shown in {statistics.median(shown):.0f} ms "
        f"at the median, {shown[-1]:.0f} ms at most (target {TARGET_MS})"
    )


async def measure_all(url: str) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=chromium.find(), args=chromium.FLAGS
        )
        for name, selectors, a_second in GAMES:
            page = await browser.new_page(
                base_url=url,
                viewport={"width": 360, "height": 640},
                has_touch=True,
                service_workers="block",
            )
            await open_game(page, name)
            print(f"{name:9} {await measure(page, selectors, a_second)}", flush=True)
            await page.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        asyncio.run(measure_all(site.url))


if __name__ == "__main__":
    main()
