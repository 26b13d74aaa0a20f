"""The game of the day, and statistics of games for one."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from core.problems import Problem
from games.actions import acts, daily, presence
from games.actions.move import move
from games.engine import registry
from games.jobs import ended_games, pool_jobs
from games.models import DailyDeal, Table, site_date
from games.rules.klondike import solver
from ladder.models import Rating, Result, Tally
from tests.tables import (
    browser_of,
    frame,
    guest,
    log_of,
    open_table,
    people,
    play,
    play_to_the_end,
    post,
    program_of,
    sitters,
    sitting,
    tick,
)

pytestmark = pytest.mark.django_db
KON, SUDOKU = registry.find("kon"), registry.find("sudoku")


def solve(code):
    tick(code)
    while (now := sitting(code)).playing:
        play(code, now.game.hint(now.match.view(0), now.match.legal(0), Random(0))["move"])
    ended_games.count_ended_games()


def test_everybody_meets_the_same_deals_and_bots_in_one_unrated_attempt(clock):
    players = people(2)
    codes = [daily.start(player, KON, site_date()).code for player in players]
    for code in codes:
        play_to_the_end(code, seed=4)
    assert log_of(codes[0]) == log_of(codes[1])
    assert daily.start(players[0], KON, site_date()).code == codes[0]
    assert not Rating.objects.exists()
    page = browser_of(players[0]).get("/daily/kon/").context
    assert [(place, row.score) for place, row in page["rows"]] == [
        (1, log_of(codes[0])[-1]["scores"][0])
    ] * 2


def test_the_score_to_beat_is_what_the_expert_scores_at_a_real_table(clock):
    (player,) = people(1)
    table = daily.start(player, KON, site_date())
    while (now := sitting(table.code)).playing:
        if 0 in now.match.due.seats:
            view = now.match.view(0)
            text = KON.choose(
                "expert", view, now.match.legal(0), Random(pool_jobs.daily_seed(table.seed, view))
            )
            move(table.code, player, now.table.seq, text)
        else:
            tick(table.code)
    assert log_of(table.code)[-1]["scores"][0] == pool_jobs.daily_score("kon", table.seed)


def test_the_days_replays_and_seed_open_only_when_the_day_is_over(clock):
    clock.now = datetime(2031, 6, 1, 20, 0, tzinfo=UTC)
    (player,) = people(1)
    code = daily.start(player, KON, site_date()).code
    assert program_of(player).get(f"/api/v1/tables/{code}").status_code == 403
    assert post(browser_of(player), f"/tables/{code}/hint").status_code == 403
    play_to_the_end(code)
    paths = [
        f"/t/{code}/",
        f"/t/{code}/replay/",
        f"/t/{code}/review/",
        f"/api/v1/tables/{code}/record",
    ]
    assert {Client().get(path).status_code for path in paths} == {403}
    assert browser_of(player).get(paths[3]).status_code == 403
    clock.wait(3600)
    assert {Client().get(path, follow=True).status_code for path in paths} == {200}


@pytest.mark.parametrize("resigns", [False, True])
def test_a_player_who_is_knocked_out_scores_their_rounds_at_once(clock, resigns):
    (player,) = people(1)
    DailyDeal.objects.create(game="kon", day=site_date(), seed="knock-out")
    code = daily.start(player, KON, site_date()).code
    while (now := sitting(code)).playing and now.is_in_game(now.seats[0]):
        if resigns and now.match.state["round"] == 2:
            acts.act(code, player, "resign")
        else:
            play(code, "stop") if 0 in now.match.due.seats else tick(code)
    ended_games.count_ended_games()
    assert (now.table.status, now.table.position["ending"]) == ("finished", "close")
    assert Result.objects.get().score == (0 if resigns else now.match.state["out_in"][0])


def test_past_days_are_practice_and_nobody_plays_tomorrow():
    assert daily.start(guest(), KON, site_date() - timedelta(days=1)).kind == "practice"
    tomorrow = f"/daily/sudoku/{site_date() + timedelta(days=1)}/"
    assert (Client().get(tomorrow).status_code, Client().post(tomorrow).status_code) == (404, 404)


def test_an_attempt_that_is_finished_after_its_day_is_not_on_the_days_table(clock):
    (player,) = people(1)
    code = daily.start(player, KON, site_date()).code
    clock.wait(86_400)
    presence.look(code, player)
    play_to_the_end(code)
    assert (Result.objects.get().score, Tally.objects.get().played) == (None, 1)


@pytest.mark.slow
def test_the_days_klondike_is_one_deal_for_everybody_and_can_be_won(clock):
    clock.now = datetime(2031, 6, 1, 10, 0, tzinfo=UTC)
    DailyDeal.objects.create(game="klondike", day=site_date(), seed="a day")
    browsers = [browser_of(player) for player in people(2)]
    codes = [browser.post("/daily/klondike/").url.split("/")[2] for browser in browsers]
    for code in codes:
        tick(code)
    assert log_of(codes[0]) == log_of(codes[1])
    state = sitting(codes[0]).match.state
    assert state["hidden"][6][0] not in str(frame(codes[0], sitters(codes[0])[0])["view"])
    clock.wait(90)
    play(codes[0], *solver.solve(state))
    play(codes[1], "draw")
    acts.act(codes[1], sitters(codes[1])[0], "resign")
    ended_games.count_ended_games()
    rows = Client().get("/daily/klondike/").context["rows"]
    assert [(row.user.name, row.score) for _place, row in rows] == [("Анна", -90)]
    winner, loser = (browser.get("/today/").text for browser in browsers)
    assert "Time: 1:30" in winner and "data-begun" not in loser and "1 day in a row" in loser


def test_klondikes_forms_offer_winnable_deals_and_the_api_still_deals_any():
    anna, boris = people(2)
    assert Client().get("/games/klondike/", follow=True).context["form"]["option_winnable"].value()
    assert '"winnable": true' in Client().get("/offline/").text
    browser_of(anna).post("/play/klondike/")
    post(program_of(boris), "/tables", game="klondike", seats=1)
    options = Table.objects.order_by("pk").values_list("options", flat=True)
    assert [each["winnable"] for each in options] == [True, False]


def test_the_days_sudoku_is_one_puzzle_in_every_zone_with_a_table_of_times(clock):
    clock.now = datetime(2031, 6, 1, 10, 0, tzinfo=UTC)
    players, codes = people(2), []
    for player, zone, seconds in zip(
        players, ("Pacific/Kiritimati", "Pacific/Pago_Pago"), (200, 100), strict=True
    ):
        with timezone.override(zone):
            codes.append(daily.start(player, SUDOKU, site_date()).code)
        tick(codes[-1])
        clock.wait(seconds)
        solve(codes[-1])
    assert log_of(codes[0])[0] == log_of(codes[1])[0]
    rows = Client().get("/daily/sudoku/").context["rows"]
    assert [(row.user.name, row.score) for _place, row in rows] == [("Борис", -100), ("Анна", -200)]


def test_a_win_counts_once_and_an_abandoned_game_is_a_loss(clock):
    player = guest()
    code = open_table([player], "sudoku")
    tick(code)
    clock.wait(20)
    solve(code)
    with pytest.raises(Problem):
        acts.act(code, player, "undo")
    solve(acts.act(code, player, "restart").table.code)
    tally = Tally.objects.get()
    assert (tally.played, tally.won, tally.streak, tally.best_seconds) == (1, 1, 1, 20)
    for moves in (0, 1):
        code = open_table([player], "sudoku")
        tick(code)
        play(code, *sitting(code).match.legal(0)[:moves])
        browser_of(player).post("/games/sudoku/", {"option_level": "hard"})
        assert not sitting(code).playing
    ended_games.count_ended_games()
    tally.refresh_from_db()
    assert (tally.played, tally.won, tally.streak, tally.best_streak) == (2, 1, 0, 1)
