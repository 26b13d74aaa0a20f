"""The front page and the search, from end to end."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, SMALL_PHONE
from tests.harness.site import Site

TABLE = re.compile(r"/t/\w+/")
CUTTABLE_SOCKET = """{
  let line, isCut;
  window.WebSocket = class extends WebSocket {
    constructor(address) { super(address); line = this; if (isCut) this.close(); }
  };
  window.cut = () => { isCut = true; line.close(); };
  window.mend = () => { isCut = false; dispatchEvent(new Event("online")); };
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A site of its own, where no other test's players are searching."""
    with Site(tmp_path_factory.mktemp("lobby")) as own:
        yield own
    assert "Traceback" not in own.log.read_text(), own.log.read_text()


def test_a_search_is_seen_live_follows_its_player_to_a_table_and_asks_them_there(visit):
    anna = visit(size=SMALL_PHONE).sign_up("Константинопольская")
    boris, stranger = visit(size=DESKTOP).sign_up("Борис"), visit()
    stranger.page.goto("/")
    anna.page.goto("/search/?games=chess")
    anna.page.get_by_label("3 дня на ход").check()
    anna.page.click("#search-form .primary")
    for visitor in (boris, stranger):
        expect(visitor.page.locator("[data-topic=seeks]")).to_contain_text("Шахматы · 3 дня на ход")
    expect(stranger.page.locator("#online")).to_have_text("2 игрока на сайте")
    assert boris.accessibility_faults() == []
    anna.button("Пока сыграть с компьютером").click()
    expect(anna.page.locator("#search-sign")).to_be_visible()
    computers = anna.page.url

    stranger.page.click("[data-topic=seeks] button")
    anna.sees("Шахматы, без рейтинга")
    question, board = (anna.page.locator(part).bounding_box() for part in ("#search", "#board"))
    assert question["y"] + question["height"] <= board["y"]
    anna.button("Искать дальше").click()
    expect(stranger.page.locator("#nearby")).to_contain_text("только на рейтинг")
    stranger.page.click("#searching .quiet")
    expect(boris.page.locator("[data-topic=seeks] li")).to_have_text([re.compile("только на")])

    anna.button("Меню").click()
    boris.page.click("[data-topic=seeks] button")
    anna.sees("Шахматы, на рейтинг")
    anna.page.click("#search .gold")
    boris.page.wait_for_url(TABLE)
    anna.page.wait_for_url(boris.page.url)
    for visitor in (anna, boris):
        visitor.connected()
    white, black = (anna, boris) if anna.table()["legal"] else (boris, anna)

    black.page.goto("/")
    row = black.page.locator("#own-tables li", has=black.page.locator(f"[href*='{white.code}']"))
    expect(row).to_contain_text("Ждём ход")
    white.post(f"/api/v1/tables/{white.code}/moves", seq=white.table()["seq"], move="e2e4")
    expect(row).to_contain_text("Ваш ход")

    anna.page.goto(computers)
    anna.connected()
    assert anna.table()["status"] == "playing"
    anna.page.goto("/")
    anna.page.click(".site-header .me")
    for name in ("Профиль", "Мои партии", "Настройки"):
        expect(anna.page.locator(".own-menu").get_by_role("link", name=name)).to_be_in_viewport()
    assert not anna.page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_a_search_says_that_it_is_cut_off_and_is_offered_again_if_it_ended_meanwhile(visit):
    vera = visit(size=SMALL_PHONE)
    vera.expected_faults.append("WebSocket")
    vera.context.add_init_script(CUTTABLE_SOCKET)
    vera.sign_up("Вера").page.goto("/search/?games=nardy")
    vera.page.click("#search-form .primary")
    expect(vera.page.locator("#search-waited")).not_to_have_text("0:00")
    vera.page.evaluate("cut()")
    vera.sees("Нет связи: поиск на паузе")
    assert vera.send("/search/stop/").ok
    vera.page.evaluate("mend()")
    vera.sees("Поиск закончился")
    vera.page.click("#search form button")
    vera.sees("Ищем соперников…")
    vera.button("Отменить поиск").click()


def test_a_newcomer_who_asked_to_be_called_sees_who_came_and_one_tap_seats_them(visit):
    waiting, comer = visit(size=SMALL_PHONE), visit()
    waiting.page.goto("/search/?games=ugolki")
    waiting.button("Позвать, когда кто-то придёт").click()
    promise = waiting.page.locator("#call-me p")
    expect(promise).to_be_visible()
    comer.page.goto("/search/?games=ugolki&games=draughts")
    comer.button("Найти игру").click()
    expect(waiting.page.locator("#search")).to_contain_text("Ищет соперника: Уголки")
    expect(promise).to_be_hidden()
    waiting.page.click("#search .gold")
    comer.page.wait_for_url(TABLE)
    waiting.page.wait_for_url(comer.page.url)
