"""A page gets the lines and tables that it shows, however large the tournament."""

import json
from types import SimpleNamespace
from unittest import mock

import pytest
from django.test import Client

from accounts.faces import Avatar
from realtime import topics
from realtime.pages import Topic, Viewer
from tests.notifications.test_page_socket import open_page
from tests.sockets import outside
from tests.tables import browser_of
from tests.tournaments.evening import Evening, decide
from tournaments import board, scoring
from tournaments.board import View
from tournaments.results import Meeting, Results
from tournaments.scoring import Line, Outcome

HEAD = {"status": "playing", "round": 3, "in_round": True}


def field_of(count):
    """Three rounds, of which the last ten tables still play. A user's id is their entrant's."""
    user = SimpleNamespace(name="Александра", face="fox", has_profile=True)
    ids = range(1, count + 1)
    entrants = {pk: SimpleNamespace(pk=pk, user_id=pk, user=user, state="ready") for pk in ids}
    meetings = []
    for of_round in (1, 2, 3):
        for number in range(1, count // 2 + 1):
            pair = [2 * number - 1, 2 * (number + of_round) % count or count]
            is_on = of_round == 3 and number > count // 2 - 10
            outcome = Outcome(of_round, pair, None if is_on else [1, 2])
            meetings.append(Meeting(outcome, number, "table", "playing" if is_on else "finished"))
    lines = scoring.standings(ids, [meeting.outcome for meeting in meetings])
    return board.lay_out(Results(entrants, meetings, lines))


def test_a_watcher_of_512_players_gets_the_leaders_their_neighbours_and_the_live_tables():
    told = field_of(512).excerpt(HEAD, View(), 300)
    assert (told["player_count"], told["game_count"], told["going"]) == (512, 256, 10)
    assert (len(told["players"]), told["players"][16]) == (18, told["me"])
    assert (told["me"]["id"], told["me"]["rounds"]) == (300, [0, 0, 0])
    assert [game["status"] for game in told["games"]] == ["playing"] * 8 + ["finished"] * 3
    assert told["games"][9] == told["own_game"]
    assert len(json.dumps(told, ensure_ascii=False).encode()) < 8000


def test_a_page_may_open_all_the_players_or_an_earlier_round():
    laid_out = field_of(64)
    told = laid_out.excerpt(HEAD, View.of("players=all&games=all&round=1"), None)
    assert (len(told["players"]), len(told["games"]), told["shown_round"]) == (64, 32, 1)
    playing = next(player for player in told["players"] if player["id"] == 63)
    assert (playing["rounds"], playing["at_table"]) == ([1, 1, "going"], 32)
    for wrong in ("round=9", "round=-1&wall=x", "players=&=&%ff"):
        assert laid_out.excerpt(HEAD, View.of(wrong), None) == laid_out.excerpt(HEAD, View(), None)


def test_a_big_screen_turns_through_everybody():
    laid_out = field_of(100)
    pages = [laid_out.excerpt(HEAD, View(wall=turned), 1)["players"] for turned in range(4)]
    assert ([*pages[0], *pages[1], *pages[2]], pages[3]) == (laid_out.players, pages[0])
    for count in range(513):
        columns, rows, pages, _page = board.wall_of(count, 0).values()
        assert rows <= 20 and columns * rows * (pages - 1) < max(1, count) <= columns * rows * pages


def test_those_who_are_level_share_a_step_and_nobody_stands_there_without_a_point():
    def steps(*results):
        named = {"id": 0, "name": "", "face": ""}
        players = [named | {"place": place, "points": points} for place, points in results]
        return [(s["place"], len(s["winners"]), s["more"]) for s in board.podium(players)]

    assert steps((1, 2), (1, 2), (3, 0)) == [(1, 2, 0)]
    assert steps((1, 2), *[(2, 1)] * 5, (7, 0.5)) == [(1, 1, 0), (2, 3, 2)]


def test_a_tie_break_is_shown_only_where_it_decides_a_place():
    win, part = scoring.WIN, scoring.WIN * scoring.RIVALS_PARTS
    rows = [(1, 3, 2, 2), (2, 2, 5, 1), (3, 2, 4, 2), (4, 2, 4, 1), (5, 0, 3, 0), (5, 0, 3, 0)]
    lines = [Line(0, place, win * a, part * b, 2 * part * c) for place, a, b, c in rows]
    assert board.deciding_ties(lines) == [[], [5], [4, 2], [4, 1], [], []]


@pytest.mark.django_db
def test_the_page_comes_with_the_viewers_own_part_and_a_new_face_shows_at_once():
    evening = Evening(2)
    anna = evening.players[0]

    def told(client, path=""):
        return client.get(evening.url + path).context["setup"]["tournament"]

    assert told(browser_of(anna))["own_game"]["table"] == evening.tables()[0]
    assert (told(Client())["me"], told(Client(), "screen/")["wall"]["pages"]) == (None, 1)
    anna.user.avatar = next(face for face in Avatar.values if face != anna.user.face)
    anna.user.save()
    assert told(browser_of(anna))["me"]["face"] == anna.user.avatar


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("live")
async def test_each_page_follows_its_own_view_of_one_topic(monkeypatch):
    monkeypatch.setattr(board, "LEADERS", 1)
    evening = await outside(Evening, 8, rounds=1)
    pages = [await open_page(), await open_page()]
    for page, view in zip(pages, ("", "players=all"), strict=True):
        await page.send(type="subscribe", topic=f"tournament:{evening.code}", view=view)
    assert [len((await page.next("topic"))["data"]["players"]) for page in pages] == [1, 8]
    await outside(lambda: decide(evening.tables()[0]))
    for page in pages:
        while not (told := (await page.next("topic"))["data"])["is_scored"]:
            pass
        assert told["players"][0]["points"] == 1
    await pages[0].send(type="subscribe", topic=f"tournament:{evening.code}", view=[])
    assert (await pages[0].next("error"))["error"] == "bad_request"


async def test_a_page_that_has_opened_a_long_list_gets_it_less_often(monkeypatch):
    now, page = [0.0], mock.Mock(viewer=Viewer(), send_text=mock.AsyncMock())
    monkeypatch.setattr(topics, "time", SimpleNamespace(monotonic=lambda: now[0]))
    feed = topics.Feed("cup", "en", Topic(dict, None), {page: topics.Reader("players=all")})
    for now[0], letter, sent in ((0, "a", 1), (1, "b", 1), (3, "b", 2)):
        feed.snapshot, feed.text = {"list": letter * 2 * topics.VIEW_CHARACTERS_A_SECOND}, ""
        await feed.show_all()
        assert (page.send_text.await_count, feed.owes_a_frame) == (sent, now[0] == 1)
