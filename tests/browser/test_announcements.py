"""The owner's announcement and warning, on pages that are already open."""

import pytest
from playwright.sync_api import expect

from tests.harness.site import Site

PLACES = """() => [...document.querySelectorAll(".bar, .bar > .tool, #board")]
  .map((element) => JSON.stringify(element.getBoundingClientRect()))"""
ANNOUNCE = """
from datetime import timedelta
from django.utils import timezone
from owner.models import Announcement
Announcement.objects.create(text="<b>Турнир</b> в 20:00", ends_at=timezone.now() + timedelta(1))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A site of its own, because it is restarted."""
    with Site(tmp_path_factory.mktemp("announcements")) as own:
        yield own


def test_announcements_reach_open_pages_move_nothing_and_go(visit, site):
    player, reader = visit(size=(320, 568)), visit()
    player.start("chess")
    reader.page.goto("/rules/kon/")
    chip, card = (
        player.page.locator(".announcement-chip"),
        reader.page.locator(".announcement-card"),
    )
    places = player.page.evaluate(PLACES)

    site.python(ANNOUNCE)
    expect(card).to_contain_text("<b>Турнир</b> в 20:00")
    expect(chip).to_be_visible()
    assert player.page.evaluate(PLACES) == places
    chip.click()
    player.button("Понятно").click()
    expect(chip).to_be_hidden()
    player.page.reload()

    site.manage("warn_restart", "--minutes=30")
    expect(chip).to_contain_text("29:")
    expect(card).to_contain_text("через 29:")
    expect(card).to_contain_text("Партии сохранятся")
    assert player.page.evaluate(PLACES) == places
    for visitor in (player, reader):
        visitor.expected_faults += ["WebSocket", "ERR_CONNECTION"]
    site.stop()
    site.start()
    for visitor in (player, reader):
        visitor.page.evaluate("dispatchEvent(new Event('online'))")
    expect(card).to_contain_text("Турнир")
    expect(chip).to_be_hidden()
