"""Spider through its board."""

from itertools import pairwise

from playwright.sync_api import expect

from games.engine.cards import RANKS_52
from games.rules.spider.state import pack
from tests.browser.cards import (
    check_every_screen,
    check_russian,
    open_deal,
    press,
    view_after,
)
from tests.browser.patience import CORNER, card_at, cards_in, expect_moves, slot, tap_stock
from tests.browser.visitor import SMALL_PHONE


def deal_with(placed, suits):
    """Cards by their place in the shuffle; the rest keep the pack's order."""
    rest = pack(suits)
    for card in placed.values():
        rest.remove(card)
    return " ".join(placed.get(place) or rest.pop() for place in range(104))


def test_undo_brings_back_a_completed_run_and_takes_back_a_deal(site, visit):
    player = visit()
    # King to four are face up, starting in the first column, over the three, two and ace.
    places = [50, 51, 52, 53, 44, 45, 46, 47, 48, 49, 41, 42, 43]
    placed = {place: f"{rank}S" for place, rank in zip(places, RANKS_52[::-1], strict=True)}
    open_deal(site, player, "spider", deal_with(placed, 2), suits=2)
    player.button("Подсказка").click()
    expect(player.page.locator(".sprite.hinted")).to_have_count(1)
    player.sees("откроется карта")
    for made, column in enumerate("234567890234", 1):
        press(player, f"Digit{column} Digit1")
        expect_moves(player, made)
    expect(cards_in(player, "home-1")).to_have_count(13)

    player.page.click("#undo")
    expect(cards_in(player, "home-1")).to_have_count(0)
    expect(cards_in(player, 1)).to_have_count(5 + 12)
    before = view_after(player, 11)
    tap_stock(player)
    expect(slot(player, "stock")).to_have_attribute("aria-label", "Осталось раздач: 4")
    view_after(player, 12)
    card_at(player, 1, 5).click(position=CORNER)
    player.sees("Вместе переносятся только карты одной масти")
    press(player, "Control+KeyZ")
    assert view_after(player, 11) == before
    expect(cards_in(player, "stock")).to_have_count(50)

    # The column grows to 22 cards, and each face-up one must still show its index.
    press(player, "KeyD " * 5)
    expect_moves(player, 16)
    view_after(player, 16)
    check_russian(player)
    check_every_screen(player, ".sprite, .footer")
    player.page.set_viewport_size({"width": SMALL_PHONE[0], "height": SMALL_PHONE[1]})
    player.page.reload()
    boxes = [card_at(player, 1, index).bounding_box() for index in range(5, 22)]
    assert boxes[0]["width"] >= 28
    assert all(low["y"] - high["y"] >= 0.45 * high["width"] for high, low in pairwise(boxes))
