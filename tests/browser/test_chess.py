import re

from playwright.sync_api import expect

from tests.browser import boards
from tests.browser.boards import (
    cell,
    drag,
    expect_last_move,
    expect_piece,
    expect_refusal,
    press,
    send,
    sit_down,
    tap,
    targets,
)
from tests.browser.visitor import DESKTOP, SETTLE_MS

FOOLS_MATE = ["f2f3", "e7e5", "g2g4", "d8h4"]
LADDER = "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"


def set_up(visit, fen, **how):
    player = visit(**how)
    player.start("chess", mode="device", option_fen=fen)
    return player


@boards.every_mode
def test_a_game_is_played_to_checkmate(visit, mode):
    alone = mode == "computer"
    people = sit_down(visit, "chess", mode, **({"option_fen": LADDER} if alone else {}))
    script = iter(["a2a7", "b1b8"] if alone else FOOLS_MATE)
    table = boards.play_to_the_end(
        people,
        lambda table: next(script),
        lambda person, move, table: tap(person, *boards.squares_of(move)),
        lambda view: True,
    )
    boards.expect_outcome(people, mode, table)
    expect_last_move(people[0], "Rb8#" if alone else "Qh4#")
    people[0].sees("Мат.")


def test_castling_through_check_is_refused_and_the_king_stays_lifted(visit):
    player = set_up(visit, "4kr2/8/8/8/8/8/8/R3K2R w KQ - 0 1")
    tap(player, "e1", "g1")
    expect_refusal(player, "через битое поле")
    assert targets(player) == {"a1", "c1", "d1", "d2", "e2"}
    tap(player, "a1")
    expect_last_move(player, "O-O-O")
    expect_piece(player, "c1", "K")
    expect_piece(player, "d1", "R")


def test_en_passant_that_exposes_the_king_is_refused(visit):
    player = set_up(visit, "7k/8/8/K2pP2r/8/8/8/8 w - d6 0 2", size=DESKTOP)
    drag(player, "e5", "d6")
    expect_refusal(player, "окажется под шахом")
    expect_piece(player, "e5", "P")
    expect_piece(player, "d5", "p")
    drag(player, "e5", "e6")
    expect_last_move(player, "e6")


def test_a_pawn_becomes_the_piece_that_is_chosen(visit):
    player = set_up(visit, "8/4P1k1/8/8/8/8/P7/K7 w - - 0 1")
    tap(player, "e7", "e8")
    press(player, "Escape")
    expect(player.button("конь")).to_be_hidden()
    expect_piece(player, "e7", "P")
    tap(player, "e7", "e8")
    player.button("конь").click()
    expect_last_move(player, "e8=N+")
    expect(cell(player, "g7")).to_have_accessible_name("g7, чёрный король, шах")


def test_stalemate_is_a_draw_and_is_named(visit):
    player = set_up(visit, "7k/8/8/5Q2/8/8/8/K7 w - - 0 1")
    tap(player, "f5", "f7")
    expect(player.page.locator("#result-title")).to_have_text("Ничья")
    expect(player.page.locator("#result-reason")).to_contain_text("Пат")


def test_a_flag_against_a_lone_king_is_a_draw(visit):
    white = set_up(visit, LADDER)
    options = {"fen": "7k/8/8/8/8/8/8/KQ6 w - - 0 1"}
    table = white.post(
        "/api/v1/tables", game="chess", seats=2, options=options, bots=["easy"], turn_seconds=4
    )
    white.post(f"/api/v1/tables/{table['id']}/moves", seq=table["seq"], move="a1a2")
    white.page.goto(table["url"])
    expect(white.page.locator("#result-title")).to_have_text("Ничья")
    assert white.table()["ending"] == "flag_draw"


def test_a_premove_is_played_if_it_is_still_legal_and_dropped_if_not(visit):
    white, black = sit_down(visit, "chess", "friend")
    tap(black, "e7", "e5")
    black.sees("Предход: e7–e5")
    tap(white, "e2", "e4")
    expect_last_move(white, "e5")

    send(white, "d1h5")
    send(black, "b8c6")
    tap(black, "g8", "f6")
    black.sees("Предход: g8–f6")
    tap(white, "h5", "e5")
    expect_refusal(black, "Предход стал невозможен")
    expect_piece(black, "g8", "n")
    expect(black.page.locator(".premove")).to_have_count(0)
    assert black.table()["view"]["moves"][-1] == "Qxe5+"


def test_a_takeback_or_draw_offer_lapses_when_the_rival_moves(visit):
    white, black = sit_down(visit, "chess", "friend")
    for offer, file in (("undo", "e"), ("draw", "d")):
        send(white, f"{file}2{file}3")
        white.act(offer)
        expect(black.button("Согласиться")).to_be_visible()
        tap(black, f"{file}7", f"{file}6")
        expect_last_move(white, f"{file}6")
        for person in (white, black):
            expect(person.page.locator("#ask")).to_be_hidden()
        assert white.table()["offer"] is None


def test_an_agreed_takeback_puts_the_piece_back_and_drops_the_premove(visit):
    white, black = sit_down(visit, "chess", "friend")
    send(white, "e2e4")
    tap(white, "d2", "d4")
    white.page.click("#undo")
    expect(black.button("Согласиться")).to_be_visible()
    black.page.wait_for_timeout(SETTLE_MS)
    black.button("Согласиться").click()
    expect_piece(white, "e2", "P")
    expect(white.page.locator(".premove, .scoresheet li")).to_have_count(0)
    assert white.turn()["view"]["moves"] == []


def test_a_game_on_one_device_is_not_ranked_and_survives_a_reload(visit):
    player = visit().sign_up("Нона")
    player.page.goto("/games/chess/?mode=computer")
    player.page.check('[name="mode"][value="friends"]')
    player.page.check('[name="ranked"]')
    player.page.check('[name="mode"][value="device"]')
    player.page.click(".new-table > button")
    player.connected()
    tap(player, "e2", "e4")
    expect_last_move(player, "e4")
    player.page.reload()
    player.connected()
    player.sees("Ход чёрных")
    expect(player.page.locator("[data-place]").first).to_have_attribute("data-place", "a8")
    tap(player, "c7", "c5")
    expect_last_move(player, "c5")
    assert player.table()["kind"] == "casual"


def test_the_keyboard_plays_flips_and_reads_the_board_in_english(visit):
    player = set_up(visit, "", size=DESKTOP, locale="en-GB")
    press(player, "ArrowUp", "Enter")
    expect(player.page.locator("#spoken")).to_contain_text("Can go to e3, e4.")
    press(player, "ArrowUp", "ArrowUp", "Enter")
    expect_last_move(player, "e4")
    press(player, "KeyF", "KeyT")
    expect(player.page.locator("[data-place]").first).to_have_attribute("data-place", "h1")
    expect(cell(player, "e4")).to_be_focused()
    expect(player.page.locator("#spoken")).to_contain_text("white king: e1.")
    press(player, "KeyH")
    expect(player.page.locator(".advised")).to_have_count(1)
    assert not re.search("[а-я]", player.page.locator("#board").inner_html())


def test_a_spectator_follows_the_game_and_cannot_lift_a_piece(visit):
    player = set_up(visit, "")
    spectator = visit(dark=True)
    spectator.page.goto(player.page.url)
    spectator.connected()
    send(player, "e2e4", "d7d5", "e4d5", "g8f6")
    expect_piece(spectator, "f6", "n")
    tap(spectator, "d2")
    assert targets(spectator) == set()
    boards.expect_to_fit_every_screen(spectator)


def test_the_replay_steps_both_ways_through_castling_and_a_capture(visit):
    player = set_up(visit, "4k3/1P6/8/8/8/8/7r/R3K3 w Q - 0 1", still=False)
    send(player, "e1c1", "h2h1", "d1h1", "e8e7", "b7b8q")
    player.page.goto(f"/t/{player.code}/replay/#at=5")
    expect_piece(player, "b8", "Q")
    press(player, "ArrowLeft", "ArrowLeft", "ArrowLeft")
    expect_piece(player, "h1", "r")
    expect_piece(player, "b7", "P")
    press(player, "Home", "ArrowRight")
    expect_piece(player, "d1", "R")
    expect(player.page.locator(".piece")).to_have_count(5)
    expect_last_move(player, "O-O-O")
    boards.expect_to_fit_every_screen(player)
