"""Klondike through its board."""

from playwright.sync_api import expect

from games.engine.cards import DECK_52, RANKS_52
from tests.browser.cards import (
    batches_held_back,
    check_every_screen,
    check_russian,
    drag,
    open_deal,
    open_replay,
    press,
    view_after,
)
from tests.browser.patience import CORNER, cards_in, expect_moves, face, slot, tap_stock
from tests.browser.visitor import DESKTOP

PLACES = [(row, column) for row in range(7) for column in range(row, 7)]
LOWEST_FIRST = sorted(DECK_52, key=lambda card: RANKS_52.index(card[0]))


def deal_of(tops, rest=LOWEST_FIRST):
    """These cards face up. The rest go under them, shallowest first, and then to the stock."""
    others = [card for card in rest if card not in tops]
    by_depth = sorted(PLACES, key=lambda place: place[1] - place[0])
    laid = dict(zip(by_depth, tops + others, strict=False))
    return " ".join([laid[place] for place in PLACES] + others[21:])


MIXED = deal_of(["9S", "8H", "9C", "AS", "7C", "KD", "QH"])


def test_a_game_is_won_by_taps_and_auto_finish_and_its_deal_repeats_as_practice(site, visit):
    player = visit(still=False)
    open_deal(site, player, "klondike", deal_of(LOWEST_FIRST[:7]))
    for code in LOWEST_FIRST[:27]:
        face(player, code).click()
    player.button("Автосбор").click()
    expect(player.page.locator("#result-reason")).to_contain_text("Пасьянс сошёлся за")
    expect(player.page.locator('.sprite[data-pile^="home"]')).to_have_count(52)
    player.button("Ещё").click()
    expect(player.button("Проверить раздачи")).to_be_visible()
    player.page.keyboard.press("Escape")
    won = player.table()
    assert won["places"] == [1]
    assert "undo" not in won["can"]

    with player.page.expect_navigation():
        player.page.click('#result [data-act="restart"]')
    player.page.wait_for_selector('[data-turn="mine"]')
    press(player, "KeyD")
    player.connected()
    again = player.turn()
    assert again["kind"] == "practice"
    assert [column[0] for column in again["view"]["columns"]] == LOWEST_FIRST[:7]


def test_taps_drags_and_keys_move_cards_and_a_misfit_gets_its_reason(site, visit):
    player = visit(size=DESKTOP)
    open_deal(site, player, "klondike", MIXED)
    drag(player, face(player, "7C"), face(player, "9S"))
    player.sees("Карту можно положить только на следующую по старшинству.")
    face(player, "KD").click()
    player.sees("королю нужен пустой столбец")
    expect(face(player, "7C")).to_have_attribute("data-pile", "5")

    face(player, "8H").click()
    expect(face(player, "8H")).to_have_attribute("data-pile", "1")
    drag(player, face(player, "7C"), face(player, "8H"))
    expect(face(player, "7C")).to_have_attribute("data-pile", "1")
    face(player, "8H").click(position=CORNER)
    assert view_after(player, 3)["columns"][2] == ["9C", "8H", "7C"]

    press(player, "Digit3 Digit1 Digit4 KeyF")
    view = view_after(player, 5)
    assert (view["columns"][0], view["foundations"][0]) == (["9S", "8H", "7C"], 1)
    slot(player, 2).focus()
    press(player, "ArrowLeft ArrowDown Space ArrowRight ArrowRight Space ArrowLeft Enter")
    view = view_after(player, 7)
    assert (view["columns"][2], view["foundations"][1]) == (["9C", "8H", "7C"], 1)
    expect(slot(player, 3)).to_have_attribute(
        "aria-label", "Столбец 3: 2 закрытые карты, 9 треф, 8 червей, 7 треф"
    )
    check_russian(player)
    check_every_screen(player, ".sprite, .footer")


def test_moves_show_before_the_server_answers_and_undo_hides_a_turned_card(site, visit):
    player = visit()
    link = open_deal(site, player, "klondike", MIXED, draw=3)
    watcher = visit()
    watcher.page.goto(link)
    with batches_held_back(player):
        face(player, "8H").tap()
        tap_stock(player)
        expect(face(player, "8H")).to_have_attribute("data-pile", "1")
        expect(cards_in(player, "waste")).to_have_count(3)
        expect(player.page.locator(".sprite [data-card]")).to_have_count(7 + 1 + 3)
        assert player.table()["view"]["moves"] == 0
    expect(face(player, "AH")).to_have_attribute("data-pile", "2")
    first_three = view_after(player, 2)["waste"]
    expect(face(watcher, first_three[-1])).to_have_attribute("data-pile", "waste")

    press(player, "KeyD " * 7)
    whole = view_after(player, 9)["waste"]
    press(player, "KeyD KeyD")
    assert view_after(player, 11)["waste"] == first_three
    player.page.reload()
    player.connected()
    expect_moves(player, 11)
    press(player, "KeyU KeyU")
    assert view_after(player, 9)["waste"] == whole
    for index, code in enumerate(whole):
        expect(face(player, code)).to_have_attribute("data-index", str(index))
    press(player, "KeyU " * 9)
    expect_moves(player, 0)
    expect(face(player, "AH")).to_have_count(0)


def test_a_hint_is_shown_on_the_cards_and_a_dead_end_is_announced(site, visit):
    player = visit(locale="en-GB", dark=True)
    tops = ["KS", "KH", "KD", "KC", "5S", "6H", "5D"]
    # All that could go on the face-up cards, or home, lies under them.
    buried = ["AS", "AH", "AD", "AC", "QS", "QH", "QD", "QC", "4S", "4H", "4D", "4C", "5C"]
    rest = ["9S", "9H", "9D", "2S", "9C", "2H", *buried]
    deal = deal_of(tops, rest + [card for card in DECK_52 if card not in rest])
    open_deal(site, player, "klondike", deal)
    player.button("Hint").click()
    player.sees("5♠︎ to column 6: a card will turn up.")
    expect(player.page.locator(".sprite.hinted .card")).to_have_attribute("data-card", "5S")
    expect(player.page.locator(".sprite.aimed .card")).to_have_attribute("data-card", "6H")
    face(player, "5S").click()
    expect(player.page.locator(".sprite.hinted")).to_have_count(0)

    press(player, "KeyD " * 25)
    player.sees("No useful moves are left.")
    check_every_screen(player, ".sprite, .way-out button")
    player.button("Give up").click()
    player.button("Resign").click()
    expect(player.page.locator("#result")).to_be_visible()
    expect(player.page.get_by_role("link", name="Replay")).to_be_visible()
    assert player.table()["ending"] == "resign"

    open_replay(player)
    expect(player.page.locator(".sprite [data-card]")).to_have_count(28)
    press(player, "End ArrowLeft")
    expect(face(player, "5S")).to_have_attribute("data-pile", "6")
    press(player, "Home ArrowRight")
    expect(face(player, "5S")).to_have_attribute("data-pile", "5")
