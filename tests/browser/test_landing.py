"""From a search result to a game."""

from playwright.sync_api import expect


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
    page.get_by_role("button", name="Play").click()
    expect(page.locator("body")).to_have_attribute("data-status", "playing")
    expect(page.locator("html")).to_have_attribute("lang", "en")
