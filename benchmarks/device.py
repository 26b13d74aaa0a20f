"""From a tap to its showing in the games that the device plays: `python -m benchmarks.device`.

The network has 300 ms of latency and the processor is throttled fourfold. A tap is timed from the
finger's lifting to the end of the frame that draws its move.
"""

import asyncio
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from playwright.async_api import CDPSession, Page, async_playwright

from tests.harness import chromium
from tests.harness.site import Site

LATENCY_MS, THROTTLE, TARGET_MS = 300, 4, 50
TAPS, TAPS_A_SECOND = 30, 10
PRESS_SECONDS = 0.05
TIME_TAPS = """() => {
  window.shown = [];
  let liftedAt = null;
  addEventListener("pointerup", (event) => (liftedAt = event.timeStamp), true);
  new MutationObserver(() => {
    const since = liftedAt;
    liftedAt = null;
    if (since === null) return;
    // Neither a message from a frame's callback nor the next frame comes before it is painted.
    requestAnimationFrame(async () => {
      const { port1, port2 } = new MessageChannel();
      port2.postMessage(null);
      await new Promise((painted) => requestAnimationFrame((port1.onmessage = painted)));
      shown.push(performance.now() - since);
    });
  }).observe(document.querySelector(".sprites, .sudoku .grid"), { childList: true, subtree: true });
}"""
BARE_PAGE = """<button class="sprites" style="padding: 40px; touch-action: none"
  onclick="this.textContent++">0</button>"""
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
            press = {"type": "touchStart", "touchPoints": [points[number % len(points)]]}
            touches.create_task(tools.send("Input.dispatchTouchEvent", press))
            await asyncio.sleep(PRESS_SECONDS)
            lift = {"type": "touchEnd", "touchPoints": []}
            touches.create_task(tools.send("Input.dispatchTouchEvent", lift))
    return (TAPS - 1) / (last - started)


async def stored(page: Page) -> list[str]:
    answer = await page.request.get(f"/api/v1/tables/{page.url.split('/')[-2]}/deal")
    return list((await answer.json())["entries"])


async def time_taps(page: Page, selectors: list[str], a_second: float) -> tuple[float, list[float]]:
    points = [await middle_of(page, selector) for selector in selectors]
    await page.evaluate(TIME_TAPS)
    rate = await tap_in_turn(await slow_down(page), points, a_second)
    await page.wait_for_timeout(2000)
    return rate, sorted(await page.evaluate("shown"))


def in_words(shown: list[float]) -> str:
    return f"Shown in {statistics.median(shown):.0f} ms at the median, {shown[-1]:.0f} ms at most"


async def measure_bare(page: Page) -> str:
    await page.set_content(BARE_PAGE)
    _rate, shown = await time_taps(page, ["button"], TAPS_A_SECOND)
    return f"A page with one button that counts its clicks. {in_words(shown)}"


async def measure(page: Page, selectors: list[str], a_second: float) -> str:
    earlier = len(await stored(page))
    rate, shown = await time_taps(page, selectors, a_second)
    async with asyncio.timeout(60):
        while len(moves := (await stored(page))[earlier:]) < len(shown):
            await page.wait_for_timeout(200)
    return (
        f"{TAPS} taps at {rate:.1f} a second: {len(moves)} moves stored, "
        f"{moves.count('draw')} of them draws. {in_words(shown)} (target {TARGET_MS})"
    )


async def measure_all(url: str) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=chromium.find(), args=chromium.FLAGS
        )
        new_page = partial(
            browser.new_page,
            base_url=url,
            viewport={"width": 360, "height": 640},
            has_touch=True,
            service_workers="block",
        )
        async with await new_page() as page:
            print(f"{'floor':9} {await measure_bare(page)}", flush=True)
        for name, selectors, a_second in GAMES:
            page = await new_page()
            await open_game(page, name)
            print(f"{name:9} {await measure(page, selectors, a_second)}", flush=True)
            await page.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        asyncio.run(measure_all(site.url))


if __name__ == "__main__":
    main()
