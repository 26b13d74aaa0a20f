"""Playing on the boards for two: chess, draughts, ugolki and nardy."""

import itertools
import re
from random import Random

import pytest
from playwright.sync_api import expect

from games.engine import registry
from tests.browser.visitor import DESKTOP, PHONE, SMALL_PHONE

PHONE_ON_ITS_SIDE = (640, 360)
ACCOUNT_NUMBERS = itertools.count(1)
every_mode = pytest.mark.parametrize("mode", ["computer", "device", "friend", "ranked"])


def cell(visitor, place):
    return visitor.page.locator(f'[data-place="{place}"]')


def tap(visitor, *places):
    for place in places:
        cell(visitor, place).click()


def drag(visitor, origin, target):
    cell(visitor, origin).hover()
    visitor.page.mouse.down()
    box = cell(visitor, target).bounding_box()
    visitor.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    visitor.page.mouse.up()


def press(visitor, *keys):
    for key in keys:
        visitor.page.keyboard.press(key)


def targets(visitor):
    marked = visitor.page.locator("[data-target]")
    return set(marked.evaluate_all("all => all.map(cell => cell.dataset.place)"))


def expect_piece(visitor, square, letter):
    piece = visitor.page.locator(f'.piece[data-square="{square}"]')
    if letter:
        expect(piece).to_have_attribute("data-piece", letter)
    else:
        expect(piece).to_have_count(0)


def expect_last_move(visitor, move):
    expect(visitor.page.locator(".scoresheet [data-move]").last).to_have_attribute(
        "data-move", move
    )


def expect_refusal(visitor, words):
    expect(visitor.page.locator("#toast")).to_contain_text(words)


def squares_of(move):
    return re.findall("[a-h][1-8]", move)


def send(visitor, *moves):
    """Moves through the API, with the page following."""
    for move in moves:
        path = f"/api/v1/tables/{visitor.code}/moves"
        visitor.shows(visitor.post(path, seq=visitor.table()["seq"], move=move)["seq"])


def sit_down(visit, game, mode, **fields):
    """The people at a new table, in the order of their seats."""
    first = visit()
    if mode in ("computer", "device"):
        first.start(game, mode=mode, **fields, **({"bot": "easy"} if mode == "computer" else {}))
        return [first]
    people = [first, visit(size=DESKTOP)]
    if mode == "ranked":
        for person in people:
            person.sign_up(f"Тигран{next(ACCOUNT_NUMBERS)}")
        fields["ranked"] = True
    people[1].join(first.start(game, mode="friends", **fields))
    for person in people:
        expect(person.page.locator("body")).to_have_attribute("data-status", "playing")
    return sorted(people, key=lambda person: person.table()["seat"])


def bot(game, level):
    rng = Random(1)
    return lambda table: registry.find(game).choose(level, table["view"], table["legal"], rng)


def play_to_the_end(people, choose, enter, is_near_end):
    """The first moves and the last are entered on the board, and the middle through the API."""
    table, made = people[0].table(), 0
    while table["status"] == "playing":
        mover = people[table["turn"][0] % len(people)] if table["turn"] else people[0]
        if table["seat"] not in table["turn"]:
            table = mover.table()
        if not table["legal"] or table["legal"] == ["pass"]:
            mover.page.wait_for_timeout(20)
            table = mover.table()
        elif (made := made + 1) <= 2 or is_near_end(table["view"]):
            mover.shows(table["seq"])
            enter(mover, choose(table), table)
            mover.page.wait_for_selector(f'body:not([data-seq="{table["seq"]}"])')
            table = mover.table()
        else:
            path = f"/api/v1/tables/{mover.code}/moves"
            table = mover.post(path, seq=table["seq"], move=choose(table))
    return table


def expect_outcome(people, mode, table):
    assert (table["status"], table["ending"]) == ("finished", None)
    assert table["kind"] == ("ranked" if mode == "ranked" else "casual")
    for seat, person in enumerate(people):
        if table["places"] == [1, 1]:
            words = "Ничья"
        elif mode == "device":
            words = f"Игрок {table['places'].index(1) + 1}"
        else:
            words = "Победа!" if table["places"][seat] == 1 else "Поражение"
        expect(person.page.locator(".status .whose")).to_contain_text(words)


def expect_to_fit_every_screen(visitor):
    parts = visitor.page.locator(".duel > *, .duel > .buttons > :visible")
    for width, height in (SMALL_PHONE, PHONE, PHONE_ON_ITS_SIDE, DESKTOP):
        visitor.page.set_viewport_size({"width": width, "height": height})
        assert not visitor.scrolls()
        for box in parts.evaluate_all("all => all.map(part => part.getBoundingClientRect())"):
            assert 0 <= box["left"] < box["right"] <= width + 1
            assert 0 <= box["top"] < box["bottom"] <= height + 1
    assert visitor.accessibility_faults() == []
