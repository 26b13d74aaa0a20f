"""Ranked play, the game of the day and moderation, from end to end."""

import re

from playwright.sync_api import expect

from tests.browser.kon import play_out, tap
from tests.browser.visitor import DESKTOP


def shows_notice(visitor, text):
    for _attempt in range(100):
        visitor.page.goto("/notices/")
        if re.search(text, visitor.page.inner_text("main")):
            return
        visitor.page.wait_for_timeout(300)
    raise AssertionError(visitor.page.inner_text("main"))


def test_a_ranked_game_then_a_report_a_ban_a_refund_an_appeal_and_its_reversal(visit, site):
    cheat, honest = visit(size=DESKTOP).sign_up("Шулер"), visit().sign_up("Честная")
    cheat.button("Играть с людьми").click()
    cheat.sees("Ищем соперников…")
    cheat.page.goto("/search/")
    cheat.button("Пока сыграть с компьютером").click()
    cheat.connected()
    honest.button("Играть с людьми").click()
    cheat.page.click("#search .gold")
    for visitor in (cheat, honest):
        visitor.page.wait_for_selector('.bar small:text("На рейтинг с людьми")')
        visitor.connected()
        visitor.act("pace", value="instant")
    assert cheat.page.locator("#hint").is_hidden()

    # Typing plays no move, and a move does not take the focus away.
    if cheat.table()["seat"] == 1:
        tap(honest, honest.turn(), "flip")
    table = cheat.turn()
    cheat.page.click("#chat-form input")
    cheat.page.keyboard.type("fs1 u h", delay=80)
    assert cheat.table()["seq"] == table["seq"]
    cheat.post(f"/api/v1/tables/{cheat.code}/moves", seq=table["seq"], move="stop")
    tap(honest, honest.turn(), "flip")
    expect(cheat.page.locator("#chat-form input")).to_be_focused()
    cheat.page.fill("#chat-form input", "я вижу твои карты")
    cheat.page.keyboard.press("Enter")
    honest.sees("я вижу твои карты")
    cheat.page.locator("#chat-form input").blur()
    play_out([cheat, honest], by_hand=0)
    expect(honest.page.locator("#result-more")).to_contain_text("Калибровка рейтинга")

    honest.page.keyboard.press("Escape")
    honest.button("Меню").click()
    with honest.context.expect_page() as opened:
        honest.page.get_by_role("link", name="Пожаловаться или заблокировать").click()
    honest.page = opened.value
    honest.page.get_by_label("Нечестная игра").check()
    honest.button("Отправить").click()
    honest.sees("Жалоба отправлена")

    desk = visit(size=DESKTOP).sign_up("Дежурный")
    colleague = visit(size=DESKTOP).sign_up("Сменщица")
    site.python(
        "from django.contrib.auth.models import Group; from accounts.models import User; "
        "both = User.objects.filter(username__in=['Дежурный', 'Сменщица']); "
        "Group.objects.get().user_set.add(*both)"
    )
    desk.page.goto("/admin/")
    desk.page.click("#open-reports")
    desk.page.get_by_role("link", name="Шулер").click()
    expect(desk.page.locator("#evidence")).to_contain_text("я вижу твои карты")
    for measure in ("Блокировка аккаунта", "Аннулирование всех партий на рейтинг"):
        desk.page.locator("a.measure", has_text=measure).click()
        desk.page.fill('[name="reason"]', "Подглядывал")
        desk.page.click('[name="_save"]')
    cheat.sees("Аккаунт заблокирован")
    shows_notice(honest, "(?s)аннулирована.*удовлетворена")

    cheat.page.goto("/")
    for _sanction in range(2):
        cheat.page.locator("main summary").first.click()
        cheat.page.locator("textarea").first.fill("Это была шутка")
        with cheat.page.expect_navigation():
            cheat.button("Отправить").first.click()
    assert cheat.accessibility_faults() == []
    # Whoever imposed a sanction leaves its appeal to a colleague.
    desk = colleague
    for _appeal in range(2):
        desk.page.goto("/admin/")
        desk.page.click("#open-appeals")
        desk.page.locator("#result_list tbody a").first.click()
        desk.page.fill('[name="reason"]', "Доказательств нет")
        desk.button("Отменить наказание").click()
        desk.sees("Сохранено")
    shows_notice(honest, "снова")
    cheat.page.goto("/players/Шулер/")
    cheat.sees("Калибровка рейтинга")


def test_the_deal_of_the_day_is_played_once_and_gives_a_result_to_share(visit):
    me = visit().sign_up("Жаворонок")
    me.page.goto("/daily/kon/")
    expect(me.page.locator("#to-beat")).to_have_text(re.compile(r"\d+"))
    me.button("Играть").click()
    me.connected()
    me.act("pace", value="instant")
    play_out([me], by_hand=2)
    expect(me.page.locator("#result-day")).to_contain_text(re.compile(r"\d+ / \d+"))
    me.button("Поделиться").click()
    expect(me.page.locator("#result-link")).to_have_value(re.compile(r"/daily/kon/$"))
    me.page.keyboard.press("Escape")
    me.page.get_by_role("link", name="Таблица дня").click()
    me.sees("Сегодня вы уже сыграли")
    expect(me.page.locator("tr.own")).to_contain_text("Жаворонок")
    assert re.fullmatch(
        r"Раздача дня [\d.]+: \d+ \(Эксперт: \d+\) · Дней подряд: 1 · http\S+/daily/kon/",
        me.page.input_value("#share"),
    )
