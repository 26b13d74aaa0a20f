from playwright.sync_api import expect

from tests.browser import boards
from tests.browser.boards import (
    drag,
    expect_last_move,
    expect_piece,
    expect_refusal,
    send,
    sit_down,
    tap,
    targets,
)

LADDER = ("c3-d3", "f6-e6", "d3-d4", "e6-f6", "c2-d2", "f6-e6", "d2-d3", "e6-f6", "d4-e4", "f6-e6")
"""Leaves White the chain a3-c3-e3-e5-e7."""


def enter(person, move, table):
    squares = boards.squares_of(move)
    drag(person, squares[0], squares[-1])


def is_near_end(view):
    return max(view["arrived"]) >= 8 or len(view["moves"]) in (78, 79, 158, 159)


@boards.every_mode
def test_a_game_is_played_from_the_first_move_to_the_last(visit, mode):
    people = sit_down(visit, "ugolki", mode)
    table = boards.play_to_the_end(people, boards.bot("ugolki", "medium"), enter, is_near_end)
    boards.expect_outcome(people, mode, table)
    expect_last_move(people[0], table["view"]["moves"][-1])


def test_a_player_who_keeps_a_piece_at_home_is_warned_and_loses(visit):
    [player] = sit_down(visit, "ugolki", "device")
    runner = boards.bot("ugolki", "medium")

    def choose(table):
        if table["seat"] == 1:
            return runner(table)
        if len(table["view"]["moves"]) == 78:
            player.sees("Освободите свой угол за 1 ход")
            expect(boards.cell(player, "a1")).to_have_class("movable home late")
        return wandering(table)

    table = boards.play_to_the_end([player], choose, enter, is_near_end)
    assert table["view"]["result"] == {"winner": 1, "reason": "stayed_home"}
    player.sees("у белых есть шашка в своём углу")


def wandering(table):
    """A move that leaves the piece on a1 where it is."""
    return next(move for move in table["legal"] if not move.startswith("a1"))


def test_a_chain_is_entered_hop_by_hop_and_may_stop_early(visit):
    [player] = sit_down(visit, "ugolki", "device")
    send(player, *LADDER)
    tap(player, "a3")
    assert targets(player) == {"a4", "c3", "e3", "e5", "e7"}
    tap(player, "c3", "e3", "e5")
    expect(player.page.locator(".entered")).to_have_attribute("data-path", "a3 c3 e3 e5")
    boards.expect_to_fit_every_screen(player)
    tap(player, "e3")
    player.button("Готово").click()
    expect_last_move(player, "a3-c3-e3")


def test_a_far_landing_is_one_tap_and_a_diagonal_is_refused(visit):
    [player] = sit_down(visit, "ugolki", "device")
    send(player, *LADDER)
    tap(player, "a3", "b4")
    expect_refusal(player, "по горизонтали или вертикали")
    tap(player, "e7")
    expect_last_move(player, "a3-c3-e3-e5-e7")
    expect_piece(player, "e7", "w")
    expect(player.page.locator(".past")).to_have_attribute("data-path", "a3 c3 e3 e5 e7")
