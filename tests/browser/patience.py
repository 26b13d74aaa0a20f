"""Finding things on the board of a patience."""

import re

from playwright.sync_api import expect

from tests.browser.cards import drag, press

CORNER = {"x": 10, "y": 8}


def slot(visitor, pile):
    return visitor.page.locator(f'[data-slot="{pile}"]')


def cards_in(visitor, pile):
    return visitor.page.locator(f'.sprite[data-pile="{pile}"]')


def card_at(visitor, pile, index):
    return visitor.page.locator(f'.sprite[data-pile="{pile}"][data-index="{index}"]')


def face(visitor, code):
    return visitor.page.locator(f'.sprite:has([data-card="{code}"])')


def tap_stock(visitor):
    box = slot(visitor, "stock").bounding_box()
    visitor.page.mouse.click(box["x"] + 10, box["y"] + 10)


def expect_moves(visitor, count):
    expect(visitor.page.locator(".meter .moves")).to_have_text(re.compile(rf"^{count} "))


def play_spider(visitor, game, moves):
    """By keys, and by a drag where part of a run may go to an empty column."""
    for move in moves:
        source, target, size = move.split()[1:] or (None, None, None)
        if move == "deal":
            press(visitor, "KeyD")
        elif game.state["columns"][int(target) - 1]:
            press(visitor, f"Digit{source[-1]} Digit{target[-1]}")
        else:
            index = cards_in(visitor, source).count() - int(size)
            drag(visitor, card_at(visitor, source, index), slot(visitor, target))
        game.play(move)
