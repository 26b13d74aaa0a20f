"""What the table around every board asks and tells."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.boards import PHONE_ON_ITS_SIDE, sit_down
from tests.browser.kon import friends, tap
from tests.browser.legibility import illegible
from tests.browser.visitor import SETTLE_MS, SMALL_PHONE


def send(visitor, move):
    table = visitor.table()
    visitor.post(f"/api/v1/tables/{table['id']}/moves", seq=table["seq"], move=move)


def press(visitor, name):
    expect(visitor.button(name)).to_be_visible()
    visitor.page.wait_for_timeout(SETTLE_MS)
    visitor.button(name).click()


def go_away(site, visitor):
    """The page closes, and two minutes pass."""
    code = visitor.code
    visitor.page.close()
    site.python(
        "import time; from datetime import timedelta; from django.utils import timezone\n"
        "from games.models import Seat, Table\n"
        f"seats = Seat.objects.filter(table__code='{code}', dropped=True)\n"
        "while not seats.exists(): time.sleep(0.05)\n"
        "then = timezone.now() - timedelta(minutes=2)\n"
        "seats.update(seen_at=then)\n"
        f"Table.objects.filter(code='{code}').update(turn_started=then, wake_at=then)"
    )


def test_the_others_choose_to_let_a_bot_play_for_an_absent_friend(visit, site):
    host, friend = friends(visit)
    tap(host, host.turn(), "flip")
    tap(friend, friend.turn(), "flip")
    go_away(site, host)
    friend.sees("отсутствует уже минуту")
    press(friend, "Посадить бота")
    assert friend.turn()["players"][0]["stand_in"]


def test_a_win_is_claimed_from_a_rival_who_left_and_the_rematch_shows_the_score(visit, site):
    white, black = sit_down(visit, "chess", "friend")
    white.prefer(nickname="Константин Константинопольский")
    link = white.page.url
    for player, move in zip(itertools.cycle([white, black]), ["e2e4", "e7e5"]):
        send(player, move)
    go_away(site, white)
    black.sees("отсутствует уже минуту")
    for size in (PHONE_ON_ITS_SIDE, SMALL_PHONE):
        assert illegible(black, size) == []
    press(black, "Засчитать победу")
    expect(black.page.locator("#result-reason")).to_contain_text("покидает партию")
    black.button("Реванш").click()
    white.page = white.context.new_page()
    white.page.goto(link)
    white.button("Принять реванш").click()
    expect(white.page.locator("#score")).to_have_text("счёт 0:1")
    expect(black.page.locator("#score")).to_have_text("счёт 1:0")
    for player in (white, black):
        player.connected()


@pytest.mark.parametrize("game", ["sudoku", "klondike"])
def test_a_banner_covers_nothing_in_a_game_for_one(visit, game):
    me = visit()
    me.expected_faults.append("ERR_INTERNET_DISCONNECTED")
    me.start(game)
    me.turn()
    me.context.set_offline(True)
    me.sees("Нет связи")
    for size in (PHONE_ON_ITS_SIDE, SMALL_PHONE):
        assert illegible(me, size) == []


def test_on_a_phones_side_sitting_down_house_rules_and_the_rematch_are_in_sight(visit):
    host, friend = visit(), visit(size=PHONE_ON_ITS_SIDE)
    link = host.start("kon", mode="friends", seats=6, preset="custom", option_chips=3)
    friend.page.goto(link)
    friend.connected()
    expect(friend.button("Сесть за стол")).to_be_in_viewport(ratio=1)
    friend.join(link)
    for _seat in range(4):
        host.act("add_bot", value=host.page.input_value("#add-bot select"))
    friend.button("Меню").click()
    expect(friend.page.locator("#terms")).to_contain_text(": 3")
    for player in (host, friend):
        player.act("resign")
    expect(friend.button("Реванш")).to_be_in_viewport(ratio=1, timeout=60_000)


def test_a_ranked_first_move_is_counted_down(visit):
    white, _black = sit_down(visit, "chess", "ranked")
    expect(white.page.locator("#ask")).to_contain_text("партия отменится через 1:")
    white.button("Меню").click()
    white.button("Сдаться").click()
    white.sees("на рейтинг с людьми на время")
    white.button("Выйти").click()
    expect(white.page.locator("#result-reason")).to_contain_text("вы вышли раньше")


def test_on_one_device_a_side_concedes_a_game_and_then_gives_up_the_match(visit):
    (both,) = sit_down(visit, "nardy", "device", option_points=5)
    both.turn()
    both.button("Меню").click()
    both.button("Сдать эту партию").click()
    both.button("Сдаются чёрные").click()
    expect(both.page.locator("#story")).to_contain_text("белым 2 очка")
    both.button("Меню").click()
    both.button("Сдать весь матч").click()
    both.sees("Вы проиграете весь матч")
    both.button("Сдаются белые").click()
    expect(both.page.locator("#result-title")).to_contain_text("Игрок 2")


def test_after_a_move_in_a_slow_game_one_tap_goes_to_the_next_table(visit):
    me, rival = sit_down(visit, "chess", "friend")
    codes = [me.post("/api/v1/tables", game="chess", seats=2, turn_days=3)["id"] for _ in range(2)]
    for code in codes:
        rival.post(f"/api/v1/tables/{code}/join")
    me.act("resign")
    me.page.goto(f"/t/{codes[0]}/")
    expect(me.page.locator(".clock.running")).to_have_text("2 д 23 ч")
    send(me, "e2e4")
    press(me, "Следующая партия (1)")
    me.page.wait_for_url(f"**/t/{codes[1]}/")
    expect(me.page.locator(".bell")).to_have_attribute("data-unread", "1")
