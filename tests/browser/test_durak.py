"""Durak through its board."""

import time

from playwright.sync_api import expect

from games.engine.cards import DECK_36
from tests.browser.cards import (
    check_every_screen,
    check_russian,
    drag,
    moves_held_back,
    open_deal,
    open_replay,
    press,
)
from tests.browser.visitor import DESKTOP, SETTLE_MS

# The page is kept busy until the moment, so that it cannot hear of the other's card first.
CLICK_AT = """(card, moment) => void setTimeout(() => {
  while (Date.now() < moment);
  card.click();
}, moment - Date.now() - 300)"""


def deal_of(*hands, trump="AC"):
    dealt = " ".join(hands).split()
    return " ".join([*dealt, *(card for card in DECK_36 if card not in [*dealt, trump]), trump])


def held(visitor, code):
    return visitor.page.locator(f'[data-held="{code}"]')


def on_table(visitor, code):
    return visitor.page.locator(f'.pairs [data-card="{code}"]')


def hand_of(visitor, selector=""):
    cards = visitor.page.locator(f"[data-held]{selector}")
    return cards.evaluate_all("all => all.map((card) => card.dataset.held)")


def settle(visitor):
    visitor.shows(visitor.table()["seq"])
    visitor.page.wait_for_timeout(SETTLE_MS)


def tap(visitor, code):
    held(visitor, code).click(position={"x": 12, "y": 20})


def move(visitor, text):
    visitor.post(f"/api/v1/tables/{visitor.code}/moves", seq=visitor.table()["seq"], move=text)


def test_a_whole_game_is_played_against_the_computer_with_the_playable_cards_lit(visit):
    player = visit(still=False)
    player.start("durak", seats=2, bot="easy", option_variant="perevodnoy")
    while (table := player.turn())["status"] == "playing":
        view, legal = table["view"], table["legal"]
        if view["table"] and view["due"] != [view["seat"]]:
            continue
        playable = [code for code in view["hand"] if any(m.endswith(code) for m in legal)]
        if legal == ["pass"]:
            player.shows(table["seq"] + 1)
            continue
        assert hand_of(player) == view["hand"]
        assert hand_of(player, ":not(.idle)") == playable
        player.page.wait_for_timeout(SETTLE_MS)
        if playable:
            tap(player, playable[0])
            if sum(m.split()[-1] == playable[0] and m[0] != "a" for m in legal) > 1:
                player.page.locator("[data-move]").first.click()
        else:
            player.button("Беру").click()
        player.shows(table["seq"] + 1)
    expect(player.page.locator("#result-reason")).to_contain_text("дурак")

    open_replay(player)
    expect(player.page.locator(".rivals .fan [data-card]")).to_have_count(6)
    dealt = hand_of(player)
    press(player, "End")
    expect(player.page.locator("[data-held]")).to_have_count(len(table["view"]["hand"]))
    press(player, "Home ArrowRight")
    assert hand_of(player) == dealt


def test_a_card_that_could_beat_two_or_transfer_asks_which(site, visit):
    one, other = visit(), visit(size=DESKTOP)
    deal = deal_of("6C 8C 9S TS 7D JD", "8S 8H 8D QD KD AD", "6S 6H")
    other.join(open_deal(site, one, "durak", deal, seats=2, variant="perevodnoy"))
    one.turn()
    assert hand_of(one) == ["7D", "9S", "TS", "JD", "6C", "8C"]
    assert hand_of(one, ".trump") == ["6C", "8C"]
    settle(one)
    with moves_held_back(one):
        tap(one, "7D")
        expect(on_table(one, "7D")).to_be_visible()
    expect(on_table(other, "7D")).to_be_visible()
    settle(other)
    tap(other, "8S")
    other.sees("Бить нужно старшей картой той же масти или козырем.")
    drag(other, held(other, "QD"), on_table(other, "7D"))
    expect(on_table(one, "QD")).to_be_visible()
    settle(one)
    press(one, "KeyP")

    expect(other.button("Несколько карт")).to_be_visible()
    settle(other)
    other.button("Несколько карт").click()
    tap(other, "8S")
    tap(other, "8H")
    settle(other)
    other.page.click('[data-do="lead"]')
    expect(on_table(one, "8H")).to_be_visible()
    settle(one)
    choices = one.page.locator("[data-move]")
    tap(one, "6C")
    one.sees("какую карту побить?")
    expect(choices).to_have_text(["Побить", "Побить"])
    tap(one, "8C")
    one.sees("побить или перевести?")
    expect(choices).to_have_text(["Побить", "Побить", "Перевести"])
    assert "8C" in one.table()["view"]["hand"]
    check_russian(one)
    check_every_screen(one, ".held, .bout-pair, .seat, .actions")
    choices.first.focus()
    press(one, "ArrowLeft Enter")
    expect(other.button("Беру")).to_be_visible()
    assert [pair["attack"] for pair in other.table()["view"]["table"]] == ["8S", "8H", "8C"]


def test_of_two_players_throwing_the_last_card_at_once_one_keeps_it_and_is_told_why(site, visit):
    attacker, defender, third, watcher = visit(), visit(), visit(), visit(locale="en-GB")
    deal = deal_of("6S 6H 6D 6C 7D AS", "7S 8S 9S TS JS QS", "7H 8H 9H TH JH QH")
    link = open_deal(site, attacker, "durak", deal, seats=3)
    defender.join(link)
    third.join(link)
    watcher.page.goto(link)
    attacker.turn()
    move(attacker, "attack 6S 6H 6D 6C")
    move(defender, "beat 6S 7S")
    racers = {"7D": attacker, "7H": third}
    for code, racer in racers.items():
        expect(held(racer, code)).to_have_class("held playable")
    moment = time.time() * 1000 + 2 * SETTLE_MS
    for code, racer in racers.items():
        held(racer, code).evaluate(CLICK_AT, moment)

    expect(watcher.page.locator(".bout-pair")).to_have_count(5)
    landed = watcher.table()["view"]["table"][-1]["attack"]
    ((kept, loser),) = [(code, racer) for code, racer in racers.items() if code != landed]
    expect(loser.page.locator("#toast")).to_contain_text("не больше пяти карт")
    expect(held(loser, kept)).to_be_visible()
    expect(on_table(loser, landed)).to_be_visible()
    expect(watcher.page.locator(".hand .card")).not_to_have_count(0)
    expect(watcher.page.locator(":is(.hand, .fan) [data-card]")).to_have_count(0)


def test_six_seats_fit_every_screen_and_a_hint_lights_its_move(visit):
    player = visit(dark=True)
    player.start("durak", seats=6, bot="easy")
    # With a pass as the only move the table would not wait for the checks.
    while (table := player.turn())["legal"] == ["pass"] or len(table["turn"]) != 1:
        if table["status"] != "playing":
            player.start("durak", seats=6, bot="easy")
    press(player, "KeyH")
    player.sees("Совет:")
    expect(player.page.locator(".hinted").first).to_be_visible()
    check_every_screen(player, ".held, .bout-pair, .seat, .actions")
