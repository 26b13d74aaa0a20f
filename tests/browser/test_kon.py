"""Kon in a real browser, as people meet it."""

import json
import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.engine.cards import DECK_36
from tests.browser.kon import SHORT, friends, play_out, tap
from tests.browser.visitor import DESKTOP, PHONE, SETTLE_MS, SMALL_PHONE

HOSTILE = "<img src=x onerror=alert(1)>"


def test_a_newcomer_taps_once_plays_a_whole_game_checks_its_deals_and_reviews_it(visit):
    me = visit(still=False)
    me.page.goto("/")
    me.sees("без денег")
    me.button("Играть").click()
    me.turn()
    expect(me.page.locator(".status .whose")).to_contain_text("Ваш ход. Совет:")
    expect(me.page.locator(".kon .hinted")).to_have_count(1)
    me.button("Подсказка").click()
    expect(me.page.locator(".kon.explaining .reason")).to_be_visible()
    me.page.reload()
    me.connected()
    me.act("pace", value="instant")
    play_out([me], by_hand=8)
    me.button("Ещё").click()
    me.button("Проверить раздачи").click()
    me.sees("который этот браузер видел во время игры")
    me.sees("Со случайностью вашего браузера")
    me.page.keyboard.press("Escape")
    me.page.get_by_role("link", name="Разбор", exact=True).click()
    expect(me.page.locator("#coach")).to_contain_text("Ваша точность", timeout=60_000)
    me.button("Итоги").click()
    me.sees("Игра соперников")
    assert me.accessibility_faults() == []


def test_two_friends_play_a_whole_game_and_a_rematch_and_a_hostile_name_stays_text(visit):
    host, other = friends(visit, visit(size=DESKTOP), name=HOSTILE, **SHORT)
    other.page.click("#side-toggle")
    other.button("Удачи!").click()
    other.page.keyboard.press("Escape")
    expect(host.page.locator("#chat-lines")).to_contain_text(f"{HOSTILE} (гость): Удачи!")
    play_out([host, other])
    expect(host.page.locator("#places")).to_contain_text(HOSTILE)
    assert host.accessibility_faults() == []
    first = host.code
    host.button("Реванш").click()
    other.button("Принять реванш").click()
    for visitor in (host, other):
        visitor.page.wait_for_selector('[data-status="playing"]')
    assert (host.code, host.table()["seat"]) == (other.code, 1)
    for path in ("/", f"/t/{first}/replay/", f"/t/{first}/report/"):
        host.page.goto(path)
        expect(host.page.get_by_text(HOSTILE).first).to_be_attached()
        assert host.page.locator('img[src="x"]').count() == 0


def test_the_keyboard_alone_plays_a_whole_game_and_a_screen_reader_is_told_of_it(visit):
    me = visit(size=DESKTOP)
    me.start("kon", seats=2, bot="easy", **SHORT)
    while (table := me.turn())["legal"]:
        expect(me.page.locator("#spoken p").last).to_contain_text("Ваш ход")
        me.page.wait_for_timeout(SETTLE_MS)
        if len(table["view"]["hand"]) >= 3:
            me.page.keyboard.press("1")
            expect(me.page.locator(":focus")).to_have_attribute(
                "aria-label", re.compile(r"Сыграть.*\d\s→\s\d")
            )
            me.page.keyboard.press("Enter")
        else:
            me.page.keyboard.press("t")
            expect(me.page.locator("#spoken")).to_contain_text("Ваша рука")
            me.page.keyboard.press("f" if table["view"]["sums"][0] < 14 else "s")
        me.shows(table["seq"] + 1)
    expect(me.page.locator("#result-title")).to_be_focused()


@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE])
def test_six_seats_with_long_names_fit_with_large_touch_targets(visit, site, size):
    me = visit(size=size)
    me.start("kon", mode="friends", seats=6, clock="60")
    others = ", ".join(
        f"Caller(User.objects.create_user('ШирокийЩегольЖюль{size[0]}{n}', pace='instant'))"
        for n in range(5)
    )
    deal = "6S 6H JS " + " ".join(card for card in DECK_36 if card not in ("6S", "6H", "JS"))
    site.python(
        "from accounts.callers import Caller; from accounts.models import User; from "
        "games.actions.seating import join; from games.models import Table\n"
        f"Table.objects.filter(code='{me.code}').update(repeated_deal='{deal}')\n"
        f"for other in ({others}): join('{me.code}', other)"
    )
    me.turn()
    me.page.wait_for_timeout(SETTLE_MS)
    me.page.click('.hand button[data-card="6S"]')
    assert (me.page.locator(".targets button").count(), me.scrolls()) == (12, False)
    for element in me.page.locator(".kon button:visible, .bar .tool:visible, .seat").all():
        box = element.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["x"] <= size[0] - box["width"] + 0.5
        assert 0 <= box["y"] <= size[1] - box["height"] + 0.5
    assert me.accessibility_faults() == []


def dealt(visit, site, top):
    """Two friends at a table whose first shuffle has these cards on top."""
    host, other = visit(size=SMALL_PHONE), visit(size=DESKTOP)
    link = host.start("kon", mode="friends", seats=2, clock="none", pace="slow")
    deal = " ".join(top.split() + [card for card in DECK_36 if card not in top])
    site.python(
        "from games.models import Table\n"
        f"Table.objects.filter(code='{host.code}').update(repeated_deal='{deal}')"
    )
    other.join(link, "Петя")
    return host, other


def test_a_dragged_card_is_played_the_focus_keeps_its_place_and_a_tie_on_21_is_shown(visit, site):
    me, rival = dealt(visit, site, "TS AS 6S TH AH 7H")
    page = me.page
    me.turn()
    page.wait_for_timeout(SETTLE_MS)
    page.click('.hand button[data-card="6S"]')
    expect(page.locator('[data-move="rollback 6S 1"]')).to_contain_text("0→−6")
    page.drag_and_drop('.hand button[data-card="TS"]', ".own .tower")
    expect(page.locator(".own .sum")).to_have_text("10")
    page.focus('.hand button[data-card="6S"]')
    tap(rival, rival.turn(), "play TH")
    table = me.turn()
    expect(page.locator('.hand button[data-card="6S"]')).to_be_focused()
    tap(me, table, "play AS")
    tap(rival, rival.turn(), "play AH")
    me.turn()
    page.wait_for_timeout(SETTLE_MS)
    line = page.locator(".limit i").bounding_box()
    for tower in page.locator(".storeys").all():
        assert abs(tower.bounding_box()["y"] - line["y"]) < 4
    page.press('[data-do="stop"]', "Enter")
    # The table stops the beaten rival. One look takes it all in, for the next round is on its way.
    shown = page.wait_for_function(
        """() => document.querySelector(".kon.over") && [
          document.activeElement.className, document.querySelector(".kon").innerText]"""
    ).json_value()
    assert shown[0] == "actions"
    for words in ("раньше\n21", "позже\n21", "Кон ваш", "Поровну, по 21", "итого\t+2\t−2"):
        assert words in shown[1]


def test_a_double_tap_flips_one_card_and_a_press_begun_before_a_change_does_nothing(visit):
    other, sent = visit(), []
    other.page.on("websocket", lambda line: line.on("framesent", lambda text: sent.append(text)))
    host, other = friends(visit, other=other)

    def moves_sent():
        # A socket keeps its order, so once a later phrase is back, every earlier move was sent.
        said = other.page.locator("#chat-lines p").count()
        other.page.evaluate("document.querySelector('[data-phrase]').click()")
        expect(other.page.locator("#chat-lines p")).to_have_count(said + 1)
        return sum('"move"' in text for text in sent)

    box = other.page.locator('[data-do="flip"]').bounding_box()
    other.page.mouse.move(box["x"] + 20, box["y"] + 20)
    other.page.mouse.down()
    tap(host, host.turn(), "stop")
    other.turn()
    other.page.wait_for_timeout(SETTLE_MS)
    other.page.mouse.up()
    assert moves_sent() == 0
    other.page.evaluate(
        """async () => {
          const flip = document.querySelector('[data-do="flip"]');
          flip.click();
          flip.click();
          const tower = document.querySelector(".own .storeys");
          await new Promise((go) => new MutationObserver(go).observe(tower, { childList: true }));
          flip.click();
        }"""
    )
    assert (moves_sent(), len(other.table()["view"]["towers"][1])) == (1, 1)


def test_a_player_who_was_offline_is_told_catches_up_and_their_offline_tap_is_never_played(visit):
    host, other = friends(visit)
    host.expected_faults = ["ERR_INTERNET_DISCONNECTED", "WebSocket"]
    host.turn()
    host.page.wait_for_timeout(SETTLE_MS)
    host.context.set_offline(True)
    host.sees("Нет связи. Подключаемся")
    host.page.click('[data-do="stop"]')
    # The same player moves from another device, and the rival answers.
    host.post(f"/api/v1/tables/{host.code}/moves", seq=host.table()["seq"], move="flip")
    tap(other, other.turn(), "flip")
    host.context.set_offline(False)
    host.sees("Связь восстановлена")
    table = host.turn()
    expect(host.page.locator(".tower .sum")).to_have_text(list(map(str, table["view"]["sums"])))
    assert (table["view"]["status"], host.page.locator("#story li").count()) == (["playing"] * 2, 3)


def test_a_socket_that_goes_silent_is_shown_as_lost_and_replaced_when_the_tab_wakes(visit):
    sleeper, silent = visit(), []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda text: None if silent else socket.send(text))

    sleeper.page.route_web_socket("**/ws/**", relay)
    host, sleeper = friends(visit, other=sleeper)
    sleeper.connected()
    silent.append(True)
    tap(host, host.turn(), "flip")
    expect(sleeper.page.locator("#offline")).to_be_visible(timeout=10_000)
    silent.clear()
    sleeper.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(sleeper.page.locator("body")).to_have_attribute("data-turn", "mine")


def test_a_background_tab_says_when_it_is_my_turn_and_a_wrong_clock_does_not_matter(visit):
    other = visit()
    other.page.clock.set_system_time(datetime.now() + timedelta(minutes=10))
    host, other = friends(visit, other=other, clock="60")
    other.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    for player in (host, other):
        tap(player, player.turn(), "stop")
    expect(other.page).to_have_title("● Ваш ход — Кон")
    shown = int(other.page.locator(".own .clock").inner_text())
    assert abs(shown - other.table()["clock"]["left"][1]) < 4


def test_a_guest_who_closes_the_browser_finds_the_game_and_keeps_the_seat_on_registering(visit):
    me = visit()
    link = me.start("kon")
    again = visit(storage_state=me.context.storage_state())
    me.page.close()
    again.sign_up("Вернулась")
    again.page.get_by_role("link", name="бот Сейф").click()
    assert (again.page.url, again.turn()["players"][0]["name"]) == (link, "Вернулась")


def test_the_summary_says_why_and_bots_can_be_hurried(visit):
    me = visit()
    me.start("kon", pace="slow", seats=3)
    tap(me, me.turn(), "stop")
    me.page.wait_for_timeout(SETTLE_MS)
    while me.button("Досмотреть сразу").is_visible():
        me.button("Досмотреть сразу").click()
        me.page.wait_for_timeout(SETTLE_MS)
    expect(me.page.locator(".summary h2")).to_contain_text(re.compile("берёт кон|Кон ваш"))
    expect(me.page.locator(".summary p")).to_contain_text(re.compile("башн|башен|[Оо]чко|Поровну"))
    assert me.page.evaluate("document.getAnimations().length") == 0
    me.page.wait_for_timeout(SETTLE_MS)
    me.button("Дальше").click()
    expect(me.page.locator("#board .round")).to_contain_text("Раунд 2")


def test_a_phone_on_the_local_network_joins_and_copies_the_link_over_plain_http(visit, site):
    host, phone = (visit(url=f"http://kon.local:{site.port}") for _ in range(2))
    link = host.start("kon", pace=None, mode="friends", seats=3)
    assert host.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    host.button("Копировать").click()
    host.sees("Скопировано")
    host.page.fill("#nickname input", "")
    host.page.keyboard.press("Control+V")
    assert link.startswith(host.page.input_value("#nickname input") or "nothing was pasted")
    assert host.accessibility_faults() == []
    phone.join(link, "Петя", pace=None)
    expect(host.page.locator("#sitters")).to_contain_text("Петя")
    host.button("Посадить бота").click()
    phone.page.wait_for_selector(".hand button")


def test_russian_plurals_are_right(visit):
    me = visit()
    me.start("kon")
    script = """async () => {
      const words = await import(document.querySelector('link[href$="kon/words.js"]').href);
      return [1, 2, 5, 11, 21].map(words.chips);
    }"""
    assert me.page.evaluate(script) == ["1 фишка", "2 фишки", "5 фишек", "11 фишек", "21 фишка"]


def test_a_replay_steps_links_and_shows_any_view_and_a_tampered_record_fails_the_check(visit):
    me = visit(size=DESKTOP)
    me.start("kon", seats=2, bot="easy")
    play_out([me], by_hand=0)
    record = me.context.request.get(f"/t/{me.code}/record.json").json()
    me.page.get_by_role("link", name="Разбор", exact=True).click()
    me.page.wait_for_selector("[data-ready]")
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "ArrowLeft"):
        me.page.keyboard.press(key)
    second_deal = [index for index, entry in enumerate(record["log"]) if "chance" in entry][1]
    expect(me.page).to_have_url(re.compile(f"#at={second_deal + 2}&seat=0"))
    me.page.reload()
    expect(me.page.locator(".round")).to_contain_text("Раунд 2")
    me.button("Меню").click()
    me.page.select_option("#viewpoint", "1")
    me.page.check("#face-up")
    expect(me.page.locator(".open-hand [data-card]").nth(2)).to_be_visible()
    assert me.accessibility_faults() == []
    cards = record["log"][0]["chance"].split()
    record["log"][0]["chance"] = " ".join([*cards[:-2], cards[-1], cards[-2]])
    me.page.goto("/open/")
    me.page.set_input_files(
        "#file",
        {
            "name": "game.json",
            "mimeType": "text/plain",
            "buffer": json.dumps(record).encode("utf-16"),
        },
    )
    me.button("Открыть").click()
    me.page.wait_for_selector("[data-ready]")
    me.button("Меню").click()
    me.button("Проверить раздачи").click()
    me.sees("раздача № 1 не получается из секрета")


def test_a_leaver_is_told_so_and_the_result_names_the_last_to_resign(visit):
    host, other = visit(), visit()
    link = host.start("kon", mode="friends", seats=3, clock="none")
    host.act("add_bot", value="easy")
    other.join(link, "Петя")
    other.act("resign")
    other.sees("Вы вышли из партии")
    host.act("resign")
    expect(host.page.locator("#result-reason")).to_have_text("Вы сдаётесь.")
    expect(other.page.locator("#result-title")).to_have_text("3-е место")
