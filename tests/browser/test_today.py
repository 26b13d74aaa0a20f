"""The page of the day, from its Klondike to the streak."""

from playwright.sync_api import expect

from tests.browser.cards import view_after
from tests.browser.patience import expect_moves, tap_stock
from tests.browser.visitor import SMALL_PHONE


def test_a_newcomers_klondike_of_the_day_is_played_on_the_server_and_begins_a_streak(visit):
    player = visit(size=SMALL_PHONE)
    page = player.page
    page.goto("/today/")
    expect(page.locator("#streak")).to_have_text("Начните серию")
    page.click('#today a[href="/daily/klondike/"]')
    page.click(".searching form button")
    player.connected()
    player.turn()
    tap_stock(player)
    expect_moves(player, 1)
    view_after(player, 1)
    player.act("resign")
    page.goto("/today/")
    expect(page.locator("#streak")).to_have_text("1 день подряд")
    assert player.accessibility_faults() == []
