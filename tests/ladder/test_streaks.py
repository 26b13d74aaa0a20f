"""The one streak, and its calendar."""

from datetime import date, datetime, timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import personal_data
from coach import stock
from coach.models import Attempt
from games.actions import acts, daily, presence
from games.engine import registry
from games.engine.clock import TimeControl
from games.jobs import ended_games
from games.models import site_date
from ladder import streaks, updates
from ladder.models import PlayedDay, Rating, Tally
from tests.tables import (
    browser_of,
    guest,
    open_table,
    pass_time,
    people,
    play,
    play_to_the_end,
    sitters,
)

pytestmark = pytest.mark.django_db
FIRST = date(2031, 3, 1)


def go_to(clock, day, hour=12, minute=0):
    """Day 1 is the first of March, and day 0 the last of February."""
    first = datetime(2031, 3, 1, hour, minute, tzinfo=timezone.get_default_timezone())
    clock.wait((first + timedelta(days=day - 1) - clock.now).total_seconds())


def begin_chess(player, **order):
    code = open_table([player], "chess", bots=["easy"], **order)
    play(code, "e2e4")
    return code


def give_up(code, player):
    acts.act(code, player, "resign")
    ended_games.count_ended_games()


def play_chess(player):
    give_up(begin_chess(player), player)


def answer_a_puzzle(player):
    code, puzzle = next(iter(stock.shipped().items()))
    assert browser_of(player).post(f"/puzzles/{code}/answer/", {"move": puzzle.best}).json()


def days_of(player):
    return sorted((day - FIRST).days + 1 for day in streaks.of(player.user).days)


def test_any_game_or_puzzle_keeps_the_one_streak_and_a_missed_day_ends_it(clock):
    player, lengths = guest(), []
    for day, deeds in enumerate([[play_chess], [answer_a_puzzle], [play_chess] * 2, [], []], 1):
        go_to(clock, day)
        for deed in deeds:
            deed(player)
        lengths.append(streaks.of(player.user).length)
    assert (lengths, streaks.of(player.user).best) == ([1, 2, 3, 3, 0], 3)


def test_a_game_counts_from_the_moment_when_it_ends_and_no_sooner(clock):
    go_to(clock, 1)
    player = guest()
    code = begin_chess(player)
    assert days_of(player) == []
    acts.act(code, player, "resign")
    assert days_of(player) == [1]


def test_a_game_in_which_the_player_never_moved_marks_no_day(clock):
    go_to(clock, 1)
    code = open_table(people(2), "chess")
    white, black = sitters(code)
    play(code, "e2e4")
    give_up(code, black)
    assert (days_of(white), days_of(black)) == ([1], [])


@pytest.mark.parametrize("played_earlier", [False, True])
def test_when_the_day_and_month_turn_in_a_game_it_counts_once_and_the_streak_holds(
    clock, played_earlier
):
    players = people(2)
    for day in (-1, 0) if played_earlier else (-1,):
        go_to(clock, day)
        answer_a_puzzle(players[0])
    go_to(clock, 0, 23, 59)
    code = open_table(players, "chess", ranked=True)
    play(code, "f2f3", "e7e5")
    clock.wait(65)
    assert (site_date(), streaks.of(players[0].user).length) == (FIRST, 2)
    play(code, "g2g4", "d8h4")
    assert streaks.of(players[0].user).length == 2
    ended_games.count_ended_games()
    streak = streaks.of(players[0].user)
    assert (days_of(players[0]), streak.length, streak.played_today) == ([-1, 0], 2, False)
    months = Rating.objects.filter(user=players[0].user).exclude(period="")
    assert ([month.games for month in months], updates.rebuild()[1]) == ([1], 0)


def test_a_game_of_the_day_that_runs_past_midnight_keeps_its_day_and_leaves_the_next_open(clock):
    (player,), kon = people(1), registry.find("kon")
    go_to(clock, 1, 23, 59)
    code = daily.start(player, kon, site_date()).code
    clock.wait(120)
    presence.look(code, player)
    play_to_the_end(code)
    assert (days_of(player), Tally.objects.get().played) == ([1], 1)
    assert daily.start(player, kon, site_date()).code != code


def test_a_slow_game_marks_the_day_of_each_players_last_move_and_not_that_of_its_flag(clock):
    go_to(clock, 1)
    code = open_table(people(2), "chess", clock=TimeControl(turn_days=3))
    for day, move in ((1, "e2e4"), (2, "e7e5"), (3, "g1f3")):
        go_to(clock, day)
        play(code, move)
    pass_time(clock, code, 4 * 86_400)
    ended_games.count_ended_games()
    assert [days_of(player) for player in sitters(code)] == [[3], [2]]


def test_a_guests_days_join_the_accounts_and_are_exported_and_erased_with_it(clock):
    (anna,), visitor = people(1), guest()
    for day, players in enumerate([[anna], [anna, visitor], [visitor]], 1):
        go_to(clock, day)
        for player in players:
            play_chess(player)
    personal_data.hand_over(visitor.user, anna.user, is_new=False)
    assert (streaks.of(anna.user).length, days_of(visitor)) == (3, [])
    assert [day.day for day in personal_data.export(anna.user)["played_days"]] == [1, 2, 3]
    begin_chess(anna)
    personal_data.erase(anna.user)
    ended_games.count_ended_games()
    assert not PlayedDay.objects.exists()


def test_an_upgrade_finds_the_same_days_in_the_stored_games_and_puzzles(clock):
    player = guest()
    for day, deed in ((1, play_chess), (2, answer_a_puzzle), (4, play_chess), (5, begin_chess)):
        go_to(clock, day, 0, 30)
        deed(player)
    Attempt.objects.update(made_at=clock.now - timedelta(days=3))
    PlayedDay.objects.all().delete()
    for name in ("ladder.migrations.0013_played_days", "coach.migrations.0002_played_days"):
        import_module(name).fill(apps, SimpleNamespace(connection=connection))
    assert sorted(day.day.day for day in PlayedDay.objects.all()) == [1, 2, 4]


def test_the_calendar_shows_a_players_own_days_month_by_month(clock):
    (anna,) = people(1)
    for day in (0, 1, 2):
        go_to(clock, day)
        play_chess(anna)
    browser = browser_of(anna)
    now, before = (browser.get(f"/today/{query}") for query in ("", "?month=2031-02"))
    assert [
        [day.date.day for week in page.context["weeks"] for day in week if day and day.played]
        for page in (now, before)
    ] == [[1, 2], [28]]
    assert "3 days in a row" in now.text and "?month=2031-02" in now.text
    assert "?month=2031-03" in before.text and "?month=2031-01" not in before.text
    stranger = Client(headers={"accept-language": "en"})
    assert "Begin a streak" in stranger.get("/today/").text
    assert "#calendar" not in stranger.get(anna.user.get_absolute_url()).text


@pytest.mark.parametrize(("month", "status"), [("2031-13", 400), ("x", 400), ("0001-01", 200)])
def test_a_month_that_is_none_is_refused_with_the_way_to_write_one(month, status):
    page = Client().get("/today/", {"month": month})
    assert (page.status_code, "2031-03." in page.text) == (status, status == 400)


def test_a_reminder_that_is_asked_for_on_the_days_page_returns_there(clock):
    go_to(clock, 1)
    assert 'name="next" value="/today/#gathering"' in Client().get("/today/").text
