from playwright.sync_api import expect

from tests.browser import boards
from tests.browser.boards import (
    cell,
    drag,
    expect_last_move,
    expect_piece,
    expect_refusal,
    send,
    sit_down,
    tap,
    targets,
)


def set_up(visit, fen):
    return sit_down(visit, "draughts", "device", option_fen=fen)[0]


@boards.every_mode
def test_a_game_is_played_from_the_first_move_to_the_last(visit, mode):
    people = sit_down(visit, "draughts", mode)
    strong = boards.bot("draughts", "medium")
    table = boards.play_to_the_end(
        people,
        lambda table: table["legal"][0] if table["seat"] else strong(table),
        lambda person, move, table: tap(person, *boards.squares_of(move)),
        lambda view: max(map(len, view["taken"])) >= 10,
    )
    boards.expect_outcome(people, mode, table)
    expect_last_move(people[0], table["view"]["moves"][-1])


def test_a_quiet_move_is_refused_and_the_piece_that_must_capture_is_shown(visit):
    player = set_up(visit, "W:Wc3,g3:Bd4,h8")
    expect(cell(player, "c3")).to_have_accessible_name("c3, белая шашка, обязана бить")
    tap(player, "g3", "h4")
    expect_refusal(player, "Бить обязательно: есть взятие с c3")
    boards.expect_to_fit_every_screen(player)
    drag(player, "c3", "e5")
    expect_last_move(player, "c3:e5")


def test_a_king_captures_in_a_circle_back_to_its_own_square(visit):
    player = set_up(visit, "W:WKe1:Bd2,d4,f4,f2,h8")
    tap(player, "e1", "g3", "e5", "c3")
    expect(player.page.locator(".entered")).to_have_attribute("data-path", "e1 g3 e5 c3")
    expect(player.page.locator(".piece.struck")).to_have_count(3)
    assert targets(player) == {"e1"}
    tap(player, "e1")
    expect_last_move(player, "e1:g3:e5:c3:e1")
    expect_piece(player, "e1", "W")
    expect(player.page.locator(".piece")).to_have_count(2)


def test_a_captured_piece_blocks_the_way_until_the_move_ends(visit):
    player = set_up(visit, "W:WKa1:Bd4,g5,g3,e3")
    tap(player, "a1", "f6", "h4")
    assert targets(player) == {"e1", "f2"}
    expect(cell(player, "d4")).to_have_accessible_name("d4, чёрная шашка, побита")
    tap(player, "f2")
    expect_last_move(player, "a1:f6:h4:f2")
    expect_piece(player, "e3", "b")


def test_two_captures_with_the_same_ends_are_told_apart_by_their_hops(visit):
    player = set_up(visit, "W:We1:Bd2,d4,f2,f4")
    tap(player, "e1", "e5")
    expect_refusal(player, "прыжок за прыжком")
    tap(player, "c3")
    player.button("Отменить ход").last.click()
    expect_piece(player, "e1", "w")
    tap(player, "e1", "g3", "e5", "c3", "e1")
    expect_last_move(player, "e1:g3:e5:c3:e1")


def test_a_man_crowned_in_mid_capture_goes_on_as_a_king(visit):
    player = set_up(visit, "W:Wb6:Bc7,f6,a3")
    tap(player, "b6", "d8")
    expect_piece(player, "d8", "W")
    tap(player, "d8")
    expect_refusal(player, "нужно бить дальше")
    tap(player, "h4")
    expect_last_move(player, "b6:d8:h4")


def test_a_quiet_premove_is_dropped_when_a_capture_is_due(visit):
    white, black = sit_down(visit, "draughts", "friend")
    send(white, "c3-d4")
    tap(white, "g3", "h4")
    white.sees("Предход: g3–h4")
    tap(black, "b6", "c5")
    expect_refusal(white, "Предход стал невозможен")
    assert white.turn()["legal"] == ["d4:b6"]
