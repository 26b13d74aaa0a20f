"""Finding things on the board of a patience."""

import re

from playwright.sync_api import expect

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
