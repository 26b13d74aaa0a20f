"""The lesson, a hint's reason and a puzzle, on the smallest phone."""

import json

from playwright.sync_api import expect

from coach import stock
from tests.browser.visitor import SETTLE_MS, SMALL_PHONE


def tap(visitor, selector):
    visitor.page.wait_for_timeout(SETTLE_MS)
    visitor.page.click(selector)


def test_the_lesson_forgives_survives_a_reload_and_leads_to_a_game_with_reasons(visit):
    anna = visit(size=SMALL_PHONE)
    page = anna.page
    page.goto("/")
    page.click(".lesson-offer")
    anna.sees("Нажмите «Вскрыть»")
    tap(anna, '[data-do="stop"]')
    anna.sees("куда показывает стрелка")
    tap(anna, '[data-do="flip"][data-pointed]')
    page.reload()
    anna.sees("Нажмите на семёрку")
    tap(anna, '[data-card="7H"][data-pointed]')
    tap(anna, '[data-move="play 7H"][data-pointed]')
    anna.sees("уроните 19 дамой")
    assert not anna.scrolls()
    assert not anna.accessibility_faults()

    last = len(json.loads(page.text_content("#setup"))["steps"]) - 1
    page.evaluate("step => localStorage.setItem('kon-lesson-step', step)", last)
    page.reload()
    anna.sees("Вы снова в игре")
    tap(anna, '[data-do="ready"][data-pointed]')
    anna.button("Сыграть с лёгким ботом").click()
    anna.connected()
    anna.turn()
    expect(page.locator(".lesson-offer")).to_have_count(0)
    page.click("#hint")
    expect(page.locator(".kon.explaining .reason")).to_be_visible()
    assert page.locator(".status").evaluate("s => s.scrollHeight <= s.clientHeight + 1")


def test_a_puzzle_takes_one_move_explains_it_and_leads_on(visit):
    puzzle = next(p for p in stock.shipped().values() if p.theme == "topple")
    anna = visit(size=SMALL_PHONE)
    anna.page.goto(f"/puzzles/{puzzle.code}/")
    anna.page.wait_for_selector("[data-ready]")
    tap(anna, f'.hand [data-card="{puzzle.best.split()[1]}"]')
    tap(anna, f'[data-move="{puzzle.best}"]')
    anna.sees("Верно")
    anna.sees("роняет чужую башню")
    anna.sees("1 подряд")
    assert not anna.scrolls()
    assert not anna.accessibility_faults()
    anna.page.click("#next")
    anna.page.wait_for_url(lambda url: puzzle.code not in url)

    retreat = next(p for p in stock.shipped().values() if p.theme == "retreat")
    anna.page.goto(f"/puzzles/{retreat.code}/")
    anna.page.wait_for_selector("[data-ready]")
    tap(anna, '[data-do="stop"]')
    expect(anna.page.locator("#reason")).not_to_be_empty()
    expect(anna.page.locator(".targets button")).to_have_attribute("data-move", retreat.best)
