"""What reversing a sanction gives back, who may decide it, and what a banned player is shown."""

import pytest
from django.contrib.auth.models import Group
from django.utils import translation

from core.problems import Problem
from games.actions import acts
from games.jobs import ended_games
from ladder import updates
from ladder.models import Entry, Rating
from moderation import news, refunds, sanctions
from moderation.models import Appeal
from tests.moderation.cases import appeal_against, impose, page_of
from tests.tables import browser_of, frame, open_table, people, person, play, sitters, sitting
from tests.tournaments.evening import Evening
from tournaments import organising

pytestmark = pytest.mark.django_db


def ratings():
    ended_games.count_ended_games()
    updates.keep_up()
    refunds.tell()
    return dict(Rating.objects.filter(period="").values_list("user__username", "shown"))


@translation.override("ru")
def told(caller):
    return news.in_words(list(caller.user.notices.order_by("pk")))


def under_way(players):
    code = open_table(players, "chess", ranked=True)
    play(code, "e2e4", "e7e5")
    return code


def colleague():
    other = person("Коллега")
    other.user.groups.add(Group.objects.get(name="Moderators"))
    other.user.refresh_from_db()
    return other


@pytest.mark.parametrize("counted", [True, False])
def test_reversing_a_ban_annuls_the_game_that_it_forfeited_and_no_other(moderator, counted):
    anna, boris = people(2)
    acts.act(under_way([anna, boris]), anna, "resign")
    before = ratings()
    under_way([anna, boris])
    ban = impose(moderator, "ban", anna)
    if counted:
        assert ratings()["Анна"] < before["Анна"]
    sanctions.reverse(ban, moderator.user, "Ошибка")
    assert ratings() == before
    assert "Партии, прерванные блокировкой, аннулированы" in " ".join(told(anna))
    assert told(boris)[-1].endswith("пересчитан.")
    assert boris.user.notices.latest("pk").details["after"] == before["Борис"]


def test_a_ban_that_runs_its_term_leaves_its_game_lost(moderator, clock):
    anna, boris = people(2)
    under_way([anna, boris])
    impose(moderator, "ban", anna, hours=1)
    lost = ratings()
    clock.wait(3601)
    sanctions.expire()
    assert ratings() == lost != {}


def test_a_game_that_outlasts_the_reversal_is_annulled_as_it_ends(moderator):
    anna, boris, vera = people(3)
    code = open_table([anna, boris, vera])
    sanctions.reverse(impose(moderator, "ban", anna), moderator.user, "Ошибка")
    assert sitting(code).playing
    acts.act(code, boris, "resign")
    ratings()
    assert Entry.objects.get().annulled


@pytest.mark.parametrize("begun", [False, True])
def test_reversing_the_last_ban_gives_a_place_in_a_tournament_back(moderator, begun):
    evening = Evening(4, begun=begun)
    anna = evening.players[0]
    first, second = (impose(moderator, "ban", anna, hours=hours) for hours in (24, 48))
    sanctions.reverse(first, moderator.user, "Ошибка")
    assert ("Анна" in evening.points()) == begun
    assert evening.state_of(anna) == "withdrawn"
    assert "места в турнирах" not in told(anna)[-1]
    sanctions.reverse(second, moderator.user, "Ошибка")
    assert "Ваши места в турнирах возвращены" in told(anna)[-1]
    evening.play_round() if begun else evening.start()
    assert "Анна" in evening.seated()


def test_a_player_whom_the_organiser_removed_meanwhile_stays_out(moderator):
    evening = Evening(3)
    anna = evening.players[0]
    ban = impose(moderator, "ban", anna)
    organising.remove(evening.code, evening.host.user, anna.user.entrants.get().pk)
    sanctions.reverse(ban, moderator.user, "Ошибка")
    assert evening.state_of(anna) == "removed"


@pytest.mark.parametrize("decision", ["dismiss", "reverse"])
def test_an_appeal_goes_to_another_moderator_if_there_is_one(moderator, decision):
    appeal = appeal_against(impose(moderator, "mute", person("Анна")))
    desk, form = browser_of(moderator), {"decision": decision, "reason": "Решено"}
    assert "recused" not in desk.get(page_of(appeal)).context
    other = colleague()
    assert "You imposed this sanction" in desk.post(page_of(appeal), form).text
    assert Appeal.objects.get().verdict == "open"
    browser_of(other).post(page_of(appeal), form)
    assert Appeal.objects.get().verdict != "open"


def test_a_moderator_who_won_by_the_ban_leaves_the_appeal_to_its_author(moderator):
    anna, rival = person("Анна"), colleague()
    under_way([anna, rival])
    appeal = appeal_against(impose(moderator, "ban", anna))
    with pytest.raises(Problem):
        sanctions.dismiss_appeal(appeal, rival.user, "Нет")
    sanctions.dismiss_appeal(appeal, moderator.user, "Нет")
    assert Appeal.objects.get().verdict == "dismissed"


def test_a_banned_player_can_fetch_the_end_of_their_own_game_and_nobody_gets_a_rematch(moderator):
    code = open_table(people(2), "chess")
    loser, winner = sitters(code)
    path, stranger = f"/notices/tables/{code}/", person("Прохожий")
    assert browser_of(loser).get(path).status_code == 404
    for player in (loser, stranger):
        impose(moderator, "ban", player)
    assert browser_of(stranger).get(path).status_code == 404
    last = browser_of(loser).get(path).json()
    assert (last["seat"], last["places"], last["banned"], last["can"]) == (0, [2, 1], True, [])
    assert (frame(code, winner)["banned"], frame(code, winner)["can"]) == (False, [])
