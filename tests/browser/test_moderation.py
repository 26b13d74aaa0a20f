"""What only a browser shows of moderation: the keyboard, a phone's width, and an open table."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import SMALL_PHONE

CAST = """
import json
from django.contrib.auth.models import Group
from games.actions import chat
from moderation.models import Report
from tests.tables import *
loud, quiet, desk = map(person, ("Громогласный_Щщщщщщщ", "Тихоня", "Смотрительница"))
desk.user.groups.add(Group.objects.get())
code = open_table([loud, quiet])
chat.say(code, loud, None, "гадость")
report = Report.objects.create(reporter=quiet.user, target=loud.user, table=sitting(code).table)
sessions = [browser_of(caller).cookies["sessionid"].value for caller in (loud, desk)]
print(json.dumps([code, report.pk, *sessions]))
"""
RIVALS = """
import json
from tests.tables import *
players = [person(name) for name in ("Опоздавший", "Успевший")]
desk = person("Хозяйка_сайта", is_staff=True, is_superuser=True)
games = [(open_table([p, guest()], "chess"), p.user.pk) for p in players]
print(json.dumps([games, [browser_of(c).cookies["sessionid"].value for c in (*players, desk)]]))
"""


@pytest.fixture
def signed_in(visit, site):
    def arrive(session):
        visitor = visit(size=SMALL_PHONE)
        visitor.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        return visitor

    return arrive


def test_a_report_is_handled_on_a_phone_and_the_player_sees_it_at_the_table(site, signed_in):
    code, report, *sessions = json.loads(site.python(CAST))
    loud, desk = map(signed_in, sessions)
    loud.page.goto(f"/t/{code}/")
    expect(loud.page.locator("#chat-lines")).to_contain_text("гадость")

    for listing in ("games/table", "games/chatline", "moderation/report"):
        desk.page.goto(f"/admin/{listing}/")
        rightmost = "cells => Math.max(...cells.map(cell => cell.getBoundingClientRect().right))"
        assert 0 < desk.page.locator("#result_list td").evaluate_all(rightmost) <= SMALL_PHONE[0]
    desk.page.goto(f"/admin/moderation/report/{report}/change/")
    desk.page.locator('[name="reason"]').press_sequentially("раз\nдва")
    expect(desk.page.locator('[name="reason"]')).to_have_value("раз\nдва")
    assert desk.accessibility_faults() == []

    for measure in ("Скрыть", "Запрет чата"):
        desk.page.locator("a.measure", has_text=measure).click()
        desk.page.fill('[name="reason"]', "Грубость. " * 30)
        with desk.page.expect_navigation():
            desk.button("Назначить").click()
    expect(loud.page.locator("#chat-closed")).to_be_attached()
    expect(loud.page.locator("#chat-lines")).to_be_empty()
    banner = loud.page.locator("[data-notice]")
    for words in ("Скрыт", "Запрет чата: Грубость"):
        expect(banner).to_have_text(re.compile(words, re.IGNORECASE))
        assert banner.evaluate("banner => banner.offsetHeight") <= 50
        loud.button("Понятно").click()
    expect(banner).to_have_count(0)
    loud.page.click("#side-toggle")
    loud.sees("Чат для вас закрыт")
    expect(loud.page.locator("#chat-form")).to_be_hidden()
    desk.page.goto("/admin/moderation/report/?verdict__exact=open&q=Тихоня")
    desk.sees("Ничего не найдено")


class Wire:
    """A table's socket that keeps the game's end and the refusal back, for the test to order."""

    def __init__(self, page):
        page.route_web_socket(re.compile("/ws/tables/"), self.connect)

    def connect(self, socket):
        self.socket, server = socket, socket.connect_to_server()
        server.on_message(self.pass_on)
        server.on_close(lambda code, reason: None)

    def pass_on(self, text):
        frame = json.loads(text)
        if frame["type"] != "error" and not frame.get("places"):
            self.socket.send(text)

    def refuse(self):
        self.socket.send(json.dumps({"type": "error", "message": "Аккаунт заблокирован."}))
        self.socket.close(code=4403)


def test_a_banned_player_reads_why_the_game_ended_whichever_news_comes_first(site, signed_in):
    games, (*sessions, staff) = json.loads(site.python(RIVALS))
    desk = signed_in(staff)
    for (code, user), session, first in zip(games, sessions, ("refusal", "result"), strict=True):
        player = signed_in(session)
        wire = Wire(player.page)
        player.page.goto(f"/t/{code}/")
        player.connected()
        desk.page.goto(f"/admin/moderation/sanction/add/?measure=ban&target={user}")
        desk.page.fill('[name="reason"]', "Грубость")
        with desk.page.expect_navigation():
            desk.button("Назначить").click()
        result = player.page.locator("#result")
        if first == "result":
            last = player.page.request.get(f"/notices/tables/{code}/").json()
            wire.socket.send(json.dumps(last | {"type": "table"}))
            expect(result).to_be_visible()
        with player.page.expect_response(re.compile("/notices/tables/")):
            wire.refuse()
        expect(result).to_be_visible()
        expect(result).to_contain_text("Ваш аккаунт заблокирован, поэтому вы выбыли из партии.")
        expect(result.locator("footer :is(a, button):visible")).to_have_text(
            ["Подробнее и обжалование"]
        )
        assert "сдаётесь" not in player.page.locator("body").inner_text()
