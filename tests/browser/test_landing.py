"""From a search result to a game."""

from playwright.sync_api import expect

from tests.browser.visitor import SMALL_PHONE


def test_a_visitor_switches_language_on_a_landing_page_and_plays(visit):
    page = visit(locale="ru-RU").page
    page.goto("/games/chess/")
    page.get_by_role("button", name="English").click()
    page.wait_for_url("**/en/games/chess/")
    page.get_by_role("button", name="Русский").click()
    expect(page.locator("h1")).to_have_text("Шахматы онлайн")
    page.context.clear_cookies()
    page.goto("/en/games/chess/")
    assert page.locator(".landing img").evaluate("picture => picture.naturalWidth") == 1200
    page.get_by_role("button", name="against the computer, at once").click()
    expect(page.locator("body")).to_have_attribute("data-status", "playing")
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_a_stranger_sees_all_nine_games_at_once_and_opens_a_table_for_a_friend(visit):
    stranger = visit(size=SMALL_PHONE)
    page = stranger.page
    page.goto("/")
    bar, grid = (page.locator(part).bounding_box() for part in (".sections", ".catalogue"))
    assert grid["y"] + grid["height"] <= bar["y"] < bar["y"] + bar["height"] == SMALL_PHONE[1]
    page.get_by_role("link", name="Дурак").click()
    page.locator(".ways-to-play").get_by_label("Переводной").check()
    stranger.button("Играть с другом").click()
    expect(page.locator("#waiting")).to_contain_text("Дурак · Переводной")

    # A player's search goes over the socket, and the form's other buttons must not start one.
    page.goto("/games/chess/")
    page.click(".ways-to-play .gold")
    expect(page.locator("body")).to_have_attribute("data-status", "playing")
