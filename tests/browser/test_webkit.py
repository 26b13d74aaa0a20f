"""A short game of each of the nine in WebKit. Without it these are skipped, except in CI."""

import os
import time
from random import Random

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from games.engine import registry
from tests.browser.boards import squares_of
from tests.browser.legibility import SCRIPT as ILLEGIBLE
from tests.browser.visitor import SETTLE_MS, SHORT_GATHERING
from tests.harness import chromium, webkit

MOVES = 3
WATCH = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));"""
FETCH = """const [path, done] = arguments;
fetch(path).then((answer) => answer.json()).then(done);"""


class Player:
    def __init__(self, driver):
        self.driver = driver

    def wait(self, condition):
        ignored = [StaleElementReferenceException]
        return WebDriverWait(self.driver, 40, 0.05, ignored).until(lambda _: condition())

    def all(self, selector):
        found = self.driver.find_elements("css selector", selector)
        return [element for element in found if element.is_displayed()]

    def tap(self, selector, index=0):
        """Near the top left corner, which shows even of a card in a fan."""
        element = self.wait(lambda: self.all(selector))[index]
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'nearest'})", element)
        x, y = (min(0, 12 - element.size[side] // 2) for side in ("width", "height"))
        ActionChains(self.driver, 0).move_to_element_with_offset(element, x, y).click().perform()

    def state(self, name):
        return self.driver.execute_script(f"return document.body?.dataset.{name}")

    def table(self):
        code = self.driver.current_url.split("/")[4]
        return self.driver.execute_async_script(FETCH, f"/api/v1/tables/{code}")

    def turn(self):
        def is_mine():
            table = self.table()
            shown = self.state("seq") == str(table["seq"])
            if "ready" in table["can"] and shown:
                self.tap('[data-do="ready"]')
            is_forced = table["legal"] == ["pass"] or table["view"].get("settled")
            return shown and table["legal"] and not is_forced and table

        table = self.wait(is_mine)
        time.sleep(SETTLE_MS / 1000 + 0.1)
        return table


def play_kon(player, table):
    player.tap('[data-do="flip"]')


def play_durak(player, table):
    lead = next((move for move in table["legal"] if move.startswith("attack")), None)
    player.tap(f'[data-held="{lead.split()[1]}"]' if lead else '[data-do="take"]')


def play_patience(player, table):
    player.tap('[data-slot="stock"]')


def play_sudoku(player, table):
    player.tap(f'[data-cell="{table["view"]["grid"].index(".")}"]')
    player.tap('[data-digit="5"]')


def play_squares(player, table):
    for square in squares_of(Random(1).choice(table["legal"])):
        player.tap(f'[data-place="{square}"]')
    if table["game"] == "ugolki" and player.all('[data-do="done"]'):
        player.tap('[data-do="done"]')


def play_nardy(player, table):
    while player.all('[data-do="confirm"][aria-disabled="true"]'):
        player.tap("[data-place].movable")
        player.tap("[data-place][data-target]")
    player.tap('[data-do="confirm"]')


PLAY = {
    "kon": play_kon,
    "durak": play_durak,
    "klondike": play_patience,
    "spider": play_patience,
    "sudoku": play_sudoku,
    "chess": play_squares,
    "draughts": play_squares,
    "ugolki": play_squares,
    "nardy": play_nardy,
}


@pytest.fixture(scope="module")
def player(site, tmp_path_factory):
    if not webkit.find():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("WebKit is not installed")
    with webkit.launch(chromium.with_fixed_fonts(tmp_path_factory.mktemp("fonts"))) as driver:
        driver.set_window_size(480, 800)
        driver.get(site.url)
        for name, value in (("django_language", "ru"), ("pace", "fast")):
            driver.add_cookie({"name": name, "value": value})
        yield Player(driver)


@pytest.mark.parametrize("game", registry.names())
def test_a_short_game_is_played_by_taps_and_ends_with_its_result(site, player, game):
    player.driver.get(f"{site.url}/games/{game}/?mode=computer")
    player.tap(".new-table > button")
    player.wait(lambda: player.state("online") == "true")
    player.driver.execute_script(WATCH + SHORT_GATHERING)
    for _move in range(MOVES):
        table = player.turn()
        assert player.driver.execute_script(f"const check = {ILLEGIBLE}\nreturn check();") == []
        PLAY[game](player, table)
        player.wait(lambda before=table: player.table()["length"] > before["length"])
    if folder := os.environ.get("KON_PICTURES"):
        player.driver.save_screenshot(f"{folder}/webkit-{game}.png")
    player.tap('[data-opens="menu"]')
    player.tap("#resign")
    player.tap("#confirm .danger")
    player.wait(lambda: player.all("#result[open] #result-title"))
    player.wait(lambda: player.table()["status"] != "playing")
    assert player.driver.execute_script("return faults") == []
