"""Providers and Telegram's link in a real browser, against their stand-in."""

import contextlib

import pytest
from playwright.sync_api import Error, expect

from tests.harness.site import wait_until
from tests.outside.site import connected_site


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    with connected_site(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture(scope="module")
def site(outside):
    yield outside[0]
    assert "Traceback" not in outside[0].log.read_text()


def test_a_visitor_signs_up_with_telegram_links_vk_and_connects_the_bot(visit, outside):
    site, _services = outside
    anna = visit()
    page = anna.page
    page.goto("/accounts/signup/?next=/friends/")
    anna.button("Telegram").click()
    page.get_by_role("link", name="Allow").click()
    page.get_by_label("Имя игрока").fill("Аня")
    anna.button("Зарегистрироваться").click()
    expect(page).to_have_url(f"{site.url}/friends/")

    page.goto("/settings/")
    page.locator("#ways-in form", has_text="VK ID").get_by_role("button").click()
    page.get_by_role("link", name="Allow").click()
    anna.sees("Теперь входить можно и так")

    is_ready = lambda: "data-telegram" in page.request.get("/settings/notifications/").text()  # noqa: E731
    wait_until(is_ready, 120, "the bot's name")
    page.goto("/settings/notifications/")
    with page.expect_popup() as telegram:
        page.get_by_role("link", name="Подключить Telegram").click()
    expect(telegram.value.get_by_text("Готово")).to_be_visible()
    telegram.value.close()
    # The page may be reloading already, if the browser has given it the focus back.
    with contextlib.suppress(Error):
        page.wait_for_load_state()
        page.evaluate("dispatchEvent(new Event('focus'))")
    anna.sees("Telegram подключён")
