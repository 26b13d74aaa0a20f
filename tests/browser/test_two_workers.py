"""A whole game whose players' browsers talk to different workers, on PostgreSQL and Redis."""

from playwright.sync_api import expect

from tests.browser.kon import SHORT, play_out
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
