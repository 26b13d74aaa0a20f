"""Giving up, and playing again."""

import pytest

from accounts import blocks, personal_data
from games.actions import acts
from games.engine import records
from games.models import Table
from games.rules.nardy.position import OFF
from games.tables import history
from games.tables.unfinished import unfinished
from tests.tables import (
    browser_of,
    frame,
    guest,
    kinds,
    open_table,
    pass_time,
    people,
    play,
    refusal,
    sitting,
)

pytestmark = pytest.mark.django_db


def resigned(players, game="chess", **order):
    code = open_table(players, game, **order)
    acts.act(code, players[0], "resign")
    return code


def rematch(code, players):
    return [acts.act(code, player, "rematch").table.code for player in players][-1]


def score(code):
    shown = frame(code)
    return {player["name"]: player["wins"] for player in shown["players"]}, shown["draws"]


def test_a_draw_is_nobodys_win_and_the_score_is_shown_during_play():
    players = people(2)
    code = open_table(players, "chess")
    acts.act(code, players[0], "draw")
    acts.act(code, players[1], "accept")
    assert score(code) == ({"Анна": 0, "Борис": 0}, 1)
    code = rematch(code, players)
    acts.act(code, players[0], "resign")
    assert score(rematch(code, players)) == ({"Анна": 0, "Борис": 1}, 1)


def test_on_one_device_the_score_follows_the_people_and_not_the_colours():
    (player,) = people(1)
    code = open_table([player], "chess", seats=2, one_device=True)
    acts.act(code, player, "resign", "0")
    code = rematch(code, [player])
    acts.act(code, player, "resign", "1")
    assert score(code) == ({"Игрок 2": 2, "Анна": 0}, 0)


@pytest.mark.parametrize(("game", "count"), [("chess", 2), ("spider", 1)])
def test_a_rematch_on_an_older_result_opens_a_game_that_is_not_over(game, count):
    players = people(count)
    first = code = resigned(players, game)
    for _game in range(2):
        code = rematch(code, players)
        acts.act(code, players[0], "resign")
    assert not frame(first, players[-1])["rematch_offered"]
    latest = rematch(first, players)
    assert (sitting(latest).playing, rematch(code, players)) == (True, latest)


@pytest.mark.parametrize("asks_during_the_game", [False, True])
def test_a_late_request_for_a_rematch_drops_no_game_from_the_score(asks_during_the_game):
    anna, boris, vera = people(3)
    first = open_table([anna, boris, vera])
    for loser in (anna, boris):
        acts.act(first, loser, "resign")
    second = rematch(first, [anna, boris])
    acts.act(second, anna, "start")
    if asks_during_the_game:
        rematch(first, [vera])
    acts.act(second, boris, "resign")
    third = rematch(first, [vera])
    assert (rematch(second, [anna]), rematch(first, [boris])) == (third, third)
    assert score(third) == ({"Анна": 1, "Борис": 0, "Вера": 1}, 0)


def test_no_rematch_is_offered_to_a_deleted_player():
    anna, boris = people(2)
    code = resigned([anna, boris])
    personal_data.erase(boris.user)
    assert "rematch" not in frame(code, anna)["can"]
    assert refusal(code, anna, "rematch") == "forbidden"


def test_a_blocked_players_rematch_never_reaches_the_blocker_and_they_cannot_tell():
    anna, boris = people(2)
    code = resigned([anna, boris])
    unblocked = frame(code, boris)["can"]
    blocks.set_block(anna.user, boris.user, True)
    assert frame(code, boris)["can"] == unblocked
    waiting = rematch(code, [boris])
    assert frame(code, boris)["rematch"] == waiting
    shown = frame(code, anna)
    assert (shown["rematch"], shown["rematch_offered"], shown["can"]) == (None, False, [])
    blocks.set_block(anna.user, boris.user, False)
    assert frame(code, anna)["rematch_offered"]


def test_conceding_a_game_of_a_nardy_match_costs_a_mars_and_the_match_goes_on():
    white, black = people(2)
    code = open_table([white, black], "nardy", options={"points": 3})
    assert (frame(code, white)["resigning"], frame(code, white)["concession"]) == ("match", 2)
    after = acts.act(code, white, "concede")
    assert (after.playing, after.match.state["score"], after.match.state["round"]) == (
        True,
        [0, 2],
        2,
    )
    ended = acts.act(code, white, "concede")
    assert records.outcome(history.record(ended.table)).due.places == [2, 1]


def test_conceding_costs_one_point_once_a_checker_is_off_and_needs_a_match():
    white, black = people(2)
    code = open_table([white, black], "nardy", options={"points": 3})
    position = sitting(code).match.position
    position["game"]["checkers"][0][24] -= 1
    position["game"]["checkers"][0][OFF] += 1
    Table.objects.update(position=position)
    assert acts.act(code, white, "concede").match.state["score"] == [0, 1]
    assert refusal(open_table([white, black], "nardy"), white, "concede") == "forbidden"


def knock_out(code, player):
    """The player stops at once in every round, and the others flip one card first."""
    while (now := sitting(code)).is_in_game(now.own_seat(player.user)):
        seat = now.due_seats[0]
        builds = seat.user != player.user and not now.match.state["towers"][seat.index]
        play(code, "flip" if builds else "stop")


def test_a_knocked_out_player_leaves_with_their_place_and_the_others_play_on():
    out, *others = people(4)
    code = open_table([out, *others], options={"chips": 3, "ante_every": 100})
    assert [snapshot.table.code for snapshot in unfinished(out.user)] == [code]
    knock_out(code, out)
    assert code not in browser_of(out).get("/").text
    assert frame(code, out)["resigning"] == "depart"
    after = acts.act(code, out, "resign")
    assert (after.playing, after.match.position["leavers"], kinds(code)) == (True, [], ["depart"])
    assert (frame(code, out)["can"], frame(code)["players"][0]["left"]) == ([], True)


def test_a_table_that_its_knocked_out_people_have_left_is_closed_and_not_paused(clock):
    player = guest()
    code = open_table([player], bots=["easy"] * 5, options={"chips": 2, "ante_every": 100})
    position = sitting(code).match.position
    position["game"]["out_in"][0], position["game"]["status"][0] = 1, "out"
    position["game"]["turn"] = 1
    Table.objects.update(position=position)
    pass_time(clock, code, 60)
    assert (sitting(code).table.status, sitting(code).seats[0].place) == ("finished", 6)


@pytest.mark.parametrize(
    ("seats", "ranked", "moves", "warning"),
    [
        (2, False, 0, "loss"),
        (2, True, 1, "void_and_bar"),
        (2, True, 2, "loss"),
        (3, True, 3, "loss_and_bar"),
    ],
)
def test_the_frame_says_what_resigning_would_come_to(seats, ranked, moves, warning):
    players = people(seats)
    code = open_table(players, ranked=ranked)
    play(code, *["stop"] * moves)
    assert frame(code, players[0])["resigning"] == warning
    status = acts.act(code, players[0], "resign").table.status
    assert (status == "aborted") == warning.startswith("void")
