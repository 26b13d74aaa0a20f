"""What only a browser shows of moderation: the keyboard, a phone's width, and an open table."""

import json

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
        desk.page.fill('[name="reason"]', "Грубость")
        with desk.page.expect_navigation():
            desk.button("Назначить").click()
    loud.sees("Запрет чата: Грубость")
    expect(loud.page.locator("#chat-lines")).to_be_empty()
    for left in (1, 0):
        loud.button("Понятно").first.click()
        expect(loud.page.locator("[data-notice]")).to_have_count(left)
    loud.page.click("#side-toggle")
    loud.sees("Чат для вас закрыт")
    expect(loud.page.locator("#chat-form")).to_be_hidden()
    desk.page.goto("/admin/moderation/report/?verdict__exact=open&q=Тихоня")
    desk.sees("Ничего не найдено")
