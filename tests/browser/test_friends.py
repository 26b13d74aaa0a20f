"""Friends in real browsers: from finding a player to a game with those who came."""

from playwright.sync_api import expect

from tests.browser.visitor import SMALL_PHONE


def test_a_player_is_found_followed_and_challenged_and_the_host_starts_without_a_third(visit):
    host, rival, absent = visit(size=SMALL_PHONE), visit(), visit()
    for visitor, name in ((host, "Хозяйка"), (rival, "Пантелеймон"), (absent, "Молчун")):
        visitor.sign_up(name)
    rival.page.goto("about:blank")
    host.page.goto("/friends/")
    host.page.get_by_role("searchbox").fill("ПАНТЕЛ")
    with host.page.expect_navigation():
        host.button("Подписаться").click()
    rival.page.goto("/friends/")
    expect(host.page.locator("#friends-live .is-online")).to_be_visible()
    assert host.accessibility_faults() == []
    host.page.locator("#friends-live").get_by_role("link", name="Вызвать").click()
    host.page.locator("main").get_by_role("link", name="Кон").click()
    expect(host.button("в сети Пантелеймон")).to_have_attribute("aria-pressed", "true")
    host.page.fill('[name="invite"]', "Пантелеймон, молчун")
    assert host.accessibility_faults() == []
    host.button("Отправить вызов").click()
    host.connected()
    expect(host.page.locator("#sitters .invited")).to_have_count(2)
    host.button("QR-код").click()
    host.page.wait_for_function("() => document.getElementById('qr').naturalWidth > 0")
    host.page.evaluate("Object.defineProperty(navigator, 'share', {value: undefined})")
    host.button("Поделиться").click()
    assert host.code in host.page.get_by_role("link", name="Telegram").get_attribute("href")
    assert host.accessibility_faults() == []

    rival.sees("Хозяйка вызывает вас")
    rival.button("Принять").click()
    rival.connected()
    absent.page.goto("/friends/")
    absent.sees("Хозяйка вызывает вас")
    host.button("Начать с теми, кто пришёл").click()
    expect(absent.page.locator(".incoming")).to_have_count(0)
    for player in (host, rival):
        expect(player.page.locator("#board")).to_be_visible()
        assert (player.table()["status"], player.table()["seats"]) == ("playing", 2)
    rival.act("resign")
    host.button("Ещё").click()
    host.page.get_by_role("link", name="Вызвать на другую игру").click()
    host.sees("Кому: Пантелеймон")


def test_a_fault_in_a_hidden_field_does_not_hold_the_form_and_choices_are_remembered(visit):
    me = visit()
    me.page.goto("/games/chess/?mode=friends")
    me.page.check('[name="clock"][value="custom"]')
    me.page.fill('[name="minutes"]', "999")
    me.page.check('[name="clock"][value="days"]')
    expect(me.page.locator('[name="minutes"]')).to_be_hidden()
    me.page.select_option('[name="days"]', "7")
    me.page.check('[name="side"][value="1"]')
    me.page.click(".new-table > button")
    me.connected()
    assert (me.table()["turn_days"], me.table()["seat"]) == (7, 1)
    me.page.goto("/games/chess/")
    me.page.click("#options > summary")
    expect(me.page.get_by_label("Сколько дней")).to_be_visible()
    expect(me.page.get_by_label("Сколько дней")).to_have_value("7")
