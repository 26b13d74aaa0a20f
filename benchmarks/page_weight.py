"""What a first visit to each game's table downloads, and what the service worker then keeps.

Headers are included.
"""

import json
import tempfile
from pathlib import Path

import httpx
from playwright.sync_api import Page, Request, sync_playwright

from games.engine import registry
from tests.harness import chromium
from tests.harness.site import Site


def weigh_offline_site(url: str) -> None:
    with httpx.Client(base_url=url, headers={"Accept-Encoding": "gzip"}) as client:
        line = client.get("/service-worker.js").text.partition(";\n")[0]
        release = json.loads(line.partition("=")[2])
        answers = [client.get(file) for file in release["files"]] + [
            client.get(page, headers={"Accept-Language": language})
            for page in release["pages"].values()
            for language in release["languages"]
        ]
    headers = sum(len(name + value) + 4 for one in answers for name, value in one.headers.raw)
    wire = headers + sum(answer.num_bytes_downloaded for answer in answers)
    stored = sum(len(answer.content) for answer in answers)
    print(f"offline    {wire / 1000:11.0f} KB in {len(answers)} requests, {stored // 1000} KB kept")


def requests_of(page: Page) -> list[Request]:
    """It fills as they finish. The page's own list holds only the last hundred."""
    asked: list[Request] = []
    page.on("requestfinished", lambda request: asked.append(request))
    return asked


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium.find(), args=chromium.FLAGS)
        for name, locale in [*((name, "ru-RU") for name in registry.names()), ("kon", "en-GB")]:
            host = browser.new_page(base_url=site.url, locale=locale, service_workers="block")
            host.goto(f"/rules/{name}/")
            host.click("main > form button")
            host.wait_for_selector('[data-online="true"]')
            cold = browser.new_page(
                storage_state=host.context.storage_state(), locale=locale, service_workers="block"
            )
            asked = requests_of(cold)
            cold.goto(host.url)
            cold.wait_for_selector('[data-online="true"]')
            cold.wait_for_timeout(2500)
            sizes = [request.sizes() for request in asked]
            total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
            print(f"{name:10} {locale} {total / 1000:5.0f} KB in {len(sizes)} requests")
            host.close()
            cold.close()
        weigh_offline_site(site.url)


if __name__ == "__main__":
    main()
