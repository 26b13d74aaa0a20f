"""Choosing the felt and the cards, and tapping among cards in flight."""

from playwright.sync_api import expect

from tests.browser.patience import cards_in, expect_moves, slot

FREEZE = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, options) {
        return animate.call(this, frames, { ...options, duration: 1e7 });
    };
}"""


def tap(player, part):
    box = part.bounding_box()
    player.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_flying_card_takes_no_tap_and_a_pile_that_awaits_it_plays_nothing(visit):
    player = visit(still=False)
    player.start("klondike", pace=None)
    player.turn()
    player.page.wait_for_function("() => !document.querySelector('.flying')")
    # Every card that leaves the stock now stays in the air above it.
    player.page.evaluate(FREEZE)
    for _tap in range(30):
        tap(player, slot(player, "stock"))
    expect_moves(player, 30)
    expect(cards_in(player, "waste")).to_have_count(5)
    tap(player, slot(player, "waste"))
    expect(player.page.locator(".sprite.held")).to_have_count(0)
    expect_moves(player, 30)


def test_looks_change_on_the_table_at_once_and_one_chosen_offline_is_saved_later(visit):
    player = visit()
    player.expected_faults += ["ERR_INTERNET_DISCONNECTED", "WebSocket"]
    player.start("klondike", pace=None)
    player.turn()
    page = player.page
    player.button("Меню").click()
    page.get_by_text("Стол и карты").click()
    player.context.set_offline(True)
    for label in ("Море", "Гжель", "Крупные", "Левая"):
        page.get_by_label(label).check()
    expect(page.locator(".stage")).to_have_css("background-color", "rgb(27, 91, 136)")
    expect(page.locator(".sprite text").first).to_have_attribute("font-size", "62")
    assert slot(player, "stock").bounding_box()["x"] < 20
    assert player.accessibility_faults() == []

    player.context.set_offline(False)
    page.wait_for_function("() => !document.cookie.includes('unsaved')")
    player.context.clear_cookies(name="back")
    page.goto("/settings/")
    expect(page.get_by_label("Гжель")).to_be_checked()
