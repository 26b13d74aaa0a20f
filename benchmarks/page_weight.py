"""What a first visit to each game's table downloads, headers included."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from games.engine import registry
from tests.harness import chromium
from tests.harness.site import Site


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
            cold.goto(host.url)
            cold.wait_for_selector('[data-online="true"]')
            cold.wait_for_timeout(2500)
            sizes = [request.sizes() for request in cold.requests()]
            total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
            print(f"{name:10} {locale} {total / 1000:5.0f} KB in {len(sizes)} requests")
            host.close()
            cold.close()


if __name__ == "__main__":
    main()
