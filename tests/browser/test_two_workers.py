"""Whole games whose players' browsers talk to different workers, on PostgreSQL and Redis."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.kon import SHORT, play_out
from tests.browser.visitor import SMALL_PHONE
from tests.operations.conftest import postgres, redis, workers  # noqa: F401


def test_two_friends_on_two_workers_chat_and_play_a_whole_game(workers, visit):  # noqa: F811
    host, other = (visit(url=worker.url) for worker in workers)
    host.start("kon", mode="friends", seats=2, clock="none", **SHORT)
    other.join(f"/t/{host.code}/")
    other.page.click("#side-toggle")
    other.button("Удачи!").click()
    other.page.keyboard.press("Escape")
    expect(host.page.locator("#chat-lines")).to_contain_text("Удачи!")
    ended = play_out([host, other], by_hand=4)
    assert ended["status"] == "finished"
    assert other.table()["places"] == ended["places"]
    assert not any("Traceback" in worker.log.read_text() for worker in workers)


@pytest.mark.parametrize("processes", ["one process", "two workers"])
def test_a_newcomer_goes_from_the_front_page_to_a_game_a_person_and_an_award(
    processes, request, site, visit
):
    servers = [site, site] if processes == "one process" else request.getfixturevalue("workers")
    newcomer, rival = (visit(url=server.url, size=SMALL_PHONE) for server in servers)
    page, new_awards = newcomer.page, newcomer.page.locator(".new-awards:not(.next)")
    page.goto("/")
    page.locator(".hero").get_by_role("button", name="Играть", exact=True).click()
    newcomer.connected()
    newcomer.act("pace", value="instant")
    play_out([newcomer], by_hand=0)
    expect(new_awards).to_be_visible()
    newcomer.button("Ещё").click()
    page.locator("#result-rest a[href='/']").click()

    rival.page.goto("/")
    for player in (newcomer, rival):
        player.page.locator(".catalogue").get_by_role("link", name="Шахматы").click()
        player.button("Играть с людьми").click()
    for player in (newcomer, rival):
        player.page.wait_for_url(re.compile("/t/"))
        player.connected()
    seated = sorted((newcomer, rival), key=lambda player: player.table()["seat"])
    for player, move in zip(seated * 2, ("f2f3", "e7e5", "g2g4", "d8h4"), strict=True):
        player.post(f"/api/v1/tables/{newcomer.code}/moves", seq=player.table()["seq"], move=move)
    expect(newcomer.button("Новый соперник")).to_be_in_viewport()
    new_awards.click()
    expect(page.locator("#award-company .earned")).to_be_visible()
    assert not any("Traceback" in server.log.read_text() for server in servers)
