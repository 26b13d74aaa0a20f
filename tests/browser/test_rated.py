"""A guest's way from a rated game against the computer to its ladder."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import PASSWORD, SMALL_PHONE


def test_a_guest_plays_for_a_rating_sees_it_settling_and_registers_for_a_place(visit):
    guest = visit(size=SMALL_PHONE)
    page = guest.page

    def ask_for_a_game():
        page.goto("/ladder/kon/?against=computer")
        guest.button("На рейтинг с компьютером").click()
        guest.connected()
        return guest.code

    first = ask_for_a_game()
    own = f'.plate[data-seat="{guest.table()["seat"]}"] .rating'
    expect(page.locator(".plate .rating")).to_have_count(2)
    expect(page.locator(own)).to_have_count(0)
    guest.act("pace", value="instant")
    guest.turn()
    expect(page.locator(".status .whose")).to_have_text("Ваш ход")
    expect(page.locator('[data-do="flip"] small')).to_be_empty()
    assert ask_for_a_game() == first
    guest.sees("Это ваша недоигранная партия")

    guest.act("resign")
    expect(page.locator(".climb")).to_contain_text(re.compile(r"Калибровка рейтинга\s+\d+%"))
    assert guest.accessibility_faults() == []
    with page.expect_navigation():
        guest.button("Ещё партию").click()
    assert guest.code != first
    guest.connected()

    guest.act("resign")
    page.get_by_role("link", name=re.compile("Зарегистрируйтесь и займите")).click()
    page.fill('[name="username"]', "Новенькая")
    page.fill('[name="password1"]', PASSWORD)
    page.click("main form button.primary")
    expect(page.locator("#me")).to_contain_text("Новенькая")
    expect(page.locator('.against [aria-current="page"]')).to_have_text("С компьютером")
    assert guest.accessibility_faults() == []

    page.goto("/my-games/")
    clipped = "all => all.filter(part => part.scrollWidth > part.clientWidth + 1).length"
    expect(page.locator(".past-games li")).to_have_count(2)
    assert page.locator(".past-games :is(.players, time)").evaluate_all(clipped) == 0
