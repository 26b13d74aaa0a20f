"""The worked example of docs/adding-a-game.md, in a copy of the project."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.harness.site import ROOT, Site

LEFT_OUT = shutil.ignore_patterns(".*", "node_modules", "tests", "docs", "build")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    copy = shutil.copytree(ROOT, folder / "source", ignore=LEFT_OUT)
    page = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    for path, text in re.findall(r"(?s)goe?s? in `([^`]+)`[^\n]*:\n\n```\w+\n(.*?)```", page):
        (copy / path).parent.mkdir(exist_ok=True)
        (copy / path).write_text(text, encoding="utf-8")
    registry = copy / "games/engine/registry.py"
    registry.write_text(registry.read_text().replace('"ugolki",', '"ugolki", "matches",'))
    example = Site(folder / "data")
    example.source = copy
    with example:
        yield example
    assert "Traceback" not in example.log.read_text(), example.log.read_text()


def test_the_example_is_listed_played_won_and_replayed(visit):
    player = visit(locale="en-US")
    player.page.goto("/")
    player.page.click('.catalogue [href="/games/matches/"]')
    player.sees("Take the last match.")
    player.page.goto("/rules/matches/")
    player.sees("Whoever takes the last one wins.")
    player.start("matches", bot="hard")
    while (table := player.turn())["legal"]:
        player.page.wait_for_timeout(450)  # The tap guard drops anything sooner.
        player.button(str(table["view"]["left"] % 4)).click()
        player.shows(table["seq"] + 1)
    assert table["places"] == [1, 2]
    player.page.goto(f"/t/{table['id']}/replay/")
    expect(player.page.locator(".matches .heap")).to_be_attached()
