"""From a guest's first result to a prize on their table."""

from playwright.sync_api import expect

from tests.browser.visitor import SMALL_PHONE


def test_a_guest_earns_awards_at_the_table_and_puts_the_prize_to_use(visit):
    guest, rival = visit(size=SMALL_PHONE), visit()
    page = guest.page
    page.goto("/me/")
    guest.sees("Почин")
    rival.join(guest.start("chess", mode="friends"))
    seated = sorted((guest, rival), key=lambda player: player.table()["seat"])
    for player, move in zip(seated * 2, ("f2f3", "e7e5", "g2g4", "d8h4"), strict=True):
        player.post(f"/api/v1/tables/{guest.code}/moves", seq=player.table()["seq"], move=move)
    expect(page.locator(".new-awards")).to_contain_text("Почин")
    page.locator(".new-awards").click()
    expect(page.locator("#award-company .earned")).to_be_visible()
    page.locator("#award-company").get_by_role("button", name="Выбрать").click()
    expect(page.locator("html")).to_have_attribute("data-back", "rushnik")
    assert guest.accessibility_faults() == []
    page.locator('[data-section="me"]').click()
    expect(page.locator(".shelf")).to_contain_text("Хорошая компания")
    assert guest.accessibility_faults() == []
