"""An evening in real browsers, from the form to the podium."""

from playwright.sync_api import expect

from tests.browser.visitor import SMALL_PHONE
from tests.operations.programs import call


def test_players_join_by_link_are_brought_to_their_tables_and_reach_the_podium(visit, site):
    host, busy, wall = visit(size=SMALL_PHONE), visit(), visit(size=(1920, 1080))
    host.sign_up("Устроительница")
    host.page.goto("/tournaments/new/chess/")
    host.page.fill('[name="name"]', "Кубок <b>двора</b>")
    host.page.fill('[name="rounds"]', "2")
    host.page.check('[name="break_seconds"][value="600"]')
    assert host.accessibility_faults() == []
    host.button("Создать турнир").click()
    host.button("Участвовать").click()
    host.sees("Вы участвуете")
    link = host.page.url
    path = f"/tournaments/{link.split('/')[-2]}"
    wall.page.goto(f"{link}screen/")
    busy.page.goto(link)
    busy.page.fill('[name="nickname"]', "<i>Гостья</i>")
    busy.button("Участвовать").click()
    for page in (host, wall):
        page.sees("<i>Гостья</i>")
        expect(page.page.locator("h1")).to_have_text("Кубок <b>двора</b>")
    assert host.accessibility_faults() == []

    other_game = busy.start("chess", mode="friends")
    call(site, f"/tables/{busy.code}/join", call(site, "/guests").json()["token"])
    expect(busy.page.locator("#board")).to_be_visible()
    host.button("Начать турнир").click()
    host.connected()
    wall.sees("Тур 1 из 2")
    # A live game is never left unasked.
    busy.sees("Начался тур 1")
    assert (busy.page.url, busy.accessibility_faults()) == (other_game, [])
    busy.page.get_by_role("link", name="За стол").click()
    busy.page.wait_for_url(host.page.url)
    busy.act("resign")
    host.page.locator("#result").get_by_role("link", name="К турниру").click()
    host.sees("До тура 2")
    busy.page.goto("/rules/kon/")
    host.button("Начать сейчас").click()
    for player in (host, busy):
        player.connected()
    busy.act("resign")

    host.page.goto(path)
    for page in (host, wall):
        expect(page.page.locator('#podium [data-place="1"]')).to_contain_text("Устроительница")
        assert page.accessibility_faults() == []
    assert not wall.scrolls()
    assert host.page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE[0]
    host.button("Тур 1").click()
    host.page.get_by_role("link", name="Стол 1").click()
    host.page.wait_for_url("**/replay/")
