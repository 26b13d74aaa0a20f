"""Earning awards, keeping them equal to their rebuild, and what they unlock."""

import re
from datetime import UTC, datetime, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from accounts import looks, personal_data
from accounts.callers import Caller
from games.actions import acts
from games.actions.move import move
from games.jobs import ended_games
from games.models import Kind, Table
from games.tables.policy import POLICIES
from konsite.environment import ASSETS
from ladder import updates
from ladder.awards import collection
from ladder.awards.catalogue import AWARDS
from ladder.models import AwardProgress, EarnedAward, Entry, Rating
from tests.tables import (
    PASSWORD,
    browser_of,
    guest,
    open_table,
    people,
    person,
    play,
    play_to_the_end,
    program_of,
    ranked_game,
    sitting,
)

pytestmark = pytest.mark.django_db
FOOLS_MATE = ("f2f3", "e7e5", "g2g4", "d8h4")
MATE = {"first-game", "first-win", "company", "checkmate"}
NEW_YEAR = datetime(2030, 12, 31, 21, tzinfo=UTC)
"""Midnight in Moscow."""


def keys(player):
    return set(player.user.awards.values_list("key", flat=True))


def equals_its_rebuild():
    updates.keep_up()
    return updates.rebuild()[1] == 0


def mate(winner, loser, **order):
    code = open_table([loser, winner], "chess", **order)
    play(code, *FOOLS_MATE)
    ended_games.count_ended_games()
    return code


def test_every_award_has_its_picture_and_every_prize_its_award():
    assert {path.stem for path in (ASSETS / "static/img/awards").iterdir()} == set(AWARDS)
    assert sorted(award.prize for award in AWARDS.values() if award.prize) == sorted(looks.PRIZES)


@pytest.mark.slow
def test_a_guests_first_game_earns_an_award_that_the_result_and_their_own_page_show():
    newcomer = guest()
    browser = browser_of(newcomer)
    code = play_to_the_end(open_table([newcomer], bots=["easy"])).table.code
    assert "A start is made" in browser.get(f"/t/{code}/changes/").text
    assert Client().get(f"/t/{code}/changes/").text == ""
    page = browser.get("/me/").text
    assert all(words in page for words in ("A start is made", "Within reach", "/my-games/"))


def test_a_game_that_earns_nothing_names_the_next_award():
    anna, boris = people(2)
    mate(anna, boris)
    dialog = browser_of(anna).get(f"/t/{mate(anna, boris)}/changes/").text
    assert "The next award · 1 / 3" in dialog


def test_the_pages_open_for_a_visitor_and_name_an_unknown_player():
    anna, boris = people(2)
    mate(anna, boris)
    visitor = Client(headers={"accept-language": "en"})
    assert "0 of 32" in visitor.get("/me/").text
    assert "0 of 32" in visitor.get("/awards/").text
    assert "4 of 32" in visitor.get("/players/Анна/awards/").text
    assert visitor.get("/players/Никто/awards/").status_code == 404
    assert browser_of(anna).get("/me/").url == anna.user.get_absolute_url()


def test_the_api_and_the_export_list_awards_with_the_end_of_their_game(clock):
    clock.now = NEW_YEAR
    anna, boris = people(2)
    mate(anna, boris)
    listed = program_of(boris).get("/api/v1/players/Анна").json()["awards"]
    assert {"key": "checkmate", "title": "Checkmate", "at": "2030-12-31T21:00:00Z"} in listed
    exported = personal_data.export(anna.user)
    assert {row["key"] for row in listed} == {row["key"] for row in exported["awards"]} == MATE
    assert exported["award_progress"]["games-10"] == 1


def test_deleting_an_account_erases_its_awards_for_good_and_leaves_the_rivals():
    anna, boris = people(2)
    mate(anna, boris)
    personal_data.erase(boris.user)
    assert (keys(boris), keys(anna), AwardProgress.objects.count()) == (set(), MATE, 1)
    assert equals_its_rebuild()


def test_awards_follow_an_annulment_and_its_reversal_and_equal_their_rebuild():
    anna, boris = people(2)
    first, second = (sitting(mate(anna, boris)).table.pk for _game in range(2))
    for tables, annulled, earned_in in (
        ([first], True, {second}),
        ([second], True, set()),
        ([first, second], False, {first}),
    ):
        updates.set_annulled(tables, annulled)
        updates.keep_up()
        assert set(anna.user.awards.values_list("entry__table", flat=True)) == earned_in
    assert keys(anna) == MATE
    assert equals_its_rebuild()


def test_awards_follow_a_guest_into_an_old_account_and_equal_their_rebuild(clock):
    clock.now = NEW_YEAR
    (anna, boris), visitor = people(2), guest()
    for winner, loser in ((boris, anna), (visitor, boris), (boris, anna)):
        mate(winner, loser)
        clock.wait(24 * 3600)
    assert keys(anna) == {"first-game", "company"}
    browser_of(visitor).post("/accounts/login/", {"login": "Анна", "password": PASSWORD})
    assert (keys(anna), keys(visitor)) == (MATE | {"days-3"}, set())
    assert equals_its_rebuild()


def test_an_upgrade_reaches_back_to_the_stored_games():
    anna, boris = people(2)
    mate(anna, boris)
    for model in (EarnedAward, AwardProgress):
        model.objects.all().delete()
    Entry.objects.update(feats=None)
    migration = import_module("ladder.migrations.0015_award_stored_games")
    migration.want_rebuild(apps, connection.schema_editor())
    updates.keep_up()
    assert keys(anna) == MATE


@pytest.mark.slow
def test_two_accounts_that_trade_resignations_earn_nothing_that_rests_on_merit(clock, no_limits):
    clock.now = NEW_YEAR + timedelta(days=9)
    anna, boris = people(2)
    for winner, loser in [(anna, boris)] * 6 + [(boris, anna)] * 6:
        ranked_game(winner, loser)
    clock.wait(31 * 24 * 3600)
    updates.keep_up()
    assert keys(anna) == keys(boris) == {"first-game", "company"}


def test_a_program_earns_only_first_steps():
    anna, boris = people(2)
    code = open_table([boris, anna], "chess")
    play(code, *FOOLS_MATE[:-1])
    move(code, Caller(anna.user, by_token=True), sitting(code).table.seq, FOOLS_MATE[-1])
    ended_games.count_ended_games()
    assert keys(anna) == MATE - {"checkmate"}
    assert not AwardProgress.objects.filter(user=anna.user).exists()


@pytest.mark.parametrize("kind", [Kind.PRACTICE, "unknown"])
def test_only_the_listed_kinds_of_table_earn(kind, monkeypatch):
    monkeypatch.setitem(POLICIES, "unknown", POLICIES[Kind.CASUAL])
    anna, boris = people(2)
    code = open_table([boris, anna], "chess")
    Table.objects.update(kind=kind)
    play(code, *FOOLS_MATE)
    ended_games.count_ended_games()
    assert Entry.objects.exists()
    assert not EarnedAward.objects.exists()
    assert "award" not in browser_of(anna).get(f"/t/{code}/changes/").text


def test_a_mate_from_a_set_position_is_no_feat():
    anna, boris = people(2)
    code = open_table([anna, boris], "chess", options={"fen": "7k/8/6K1/8/8/8/8/R7 w - - 0 1"})
    play(code, "a1a8")
    ended_games.count_ended_games()
    assert "first-win" in keys(anna)
    assert "checkmate" not in keys(anna)


def test_a_game_across_midnight_counts_once_and_neither_breaks_nor_doubles_a_streak(clock):
    anna, boris = people(2)
    clock.now = NEW_YEAR - timedelta(days=1, hours=5)
    mate(anna, boris)
    clock.now = NEW_YEAR - timedelta(seconds=5)
    code = open_table([boris, anna], "chess")
    play(code, *FOOLS_MATE[:2])
    clock.wait(10)
    play(code, *FOOLS_MATE[2:])
    ended_games.count_ended_games()
    items = collection.of(anna.user).items
    assert (items["days-3"].count, items["days-3"].at, items["games-10"].count) == (2, None, 2)
    mate(anna, boris)
    assert "days-3" in keys(anna)
    assert equals_its_rebuild()


def test_a_game_across_the_turn_of_the_month_counts_for_one_podium(clock, monkeypatch):
    monkeypatch.setattr("ladder.ledger.CERTAIN_SIGMA", 9)
    anna, boris, vera = people(3)
    clock.now = NEW_YEAR - timedelta(seconds=5)
    ranked_game(anna, boris)
    code = open_table([vera, anna], ranked=True)
    play(code, "stop", "stop")
    updates.keep_up()
    assert "podium" not in keys(anna)
    clock.wait(10)
    acts.act(code, anna, "resign")
    ended_games.count_ended_games()
    updates.keep_up()
    assert collection.of(anna.user).items["champion"].at == NEW_YEAR
    assert "podium" not in keys(vera)
    clock.wait(31 * 24 * 3600)
    updates.keep_up()
    champions = EarnedAward.objects.filter(key="champion").values_list("user__username", "month")
    assert dict(champions) == {"Анна": "2030-12", "Вера": "2031-01"}
    assert equals_its_rebuild()


def test_a_game_that_is_counted_after_its_month_was_closed_still_decides_the_podium(
    clock, monkeypatch
):
    monkeypatch.setattr("ladder.ledger.CERTAIN_SIGMA", 9)
    anna, boris = people(2)
    clock.now = NEW_YEAR - timedelta(seconds=1)
    ranked_game(anna, boris)
    ranked_game(boris, anna, count=False)
    clock.wait(2)
    updates.keep_up()
    assert "champion" in keys(anna)
    ended_games.count_ended_games()
    updates.keep_up()
    assert Rating.objects.filter(period="2030-12").latest("shown").user == boris.user
    assert EarnedAward.objects.get(key="champion").user == boris.user
    assert equals_its_rebuild()


def felt_of(browser):
    return re.search(r'<html[^>]* data-felt="(\w+)"', browser.get("/awards/").text)[1]


def test_a_prize_is_refused_until_it_is_earned_and_goes_with_its_award():
    anna, boris = people(2)
    browser = browser_of(anna)
    refused = browser.post("/preferences/", {"felt": "plum"})
    assert (refused.status_code, "comes with an award" in refused.text) == (403, True)
    assert 'value="plum" disabled' in browser.get("/settings/").text
    code = mate(anna, boris)
    assert 'value="plum">' in browser.get("/settings/").text
    browser.post("/preferences/", {"felt": "plum"})
    assert felt_of(browser) == "plum"
    updates.set_annulled([sitting(code).table.pk], True)
    updates.keep_up()
    assert felt_of(browser) == "green"


def test_a_cookie_left_by_another_player_unlocks_nothing():
    for browser in (Client(), browser_of(person("Анна"))):
        browser.cookies.load({"felt": "plum", "unsaved": "felt"})
        assert felt_of(browser) == "green"
