"""Finding and following players."""

import re

import pytest
from django.test import Client

from accounts import blocks, personal_data
from friends import live
from friends.models import Follow, Privacy
from games.actions import acts
from games.jobs import ended_games
from realtime import online, pages
from tests.tables import browser_of, guest, open_table, people, person, play, ranked_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def present(monkeypatch):
    report = {}
    monkeypatch.setattr(online.reports, "current", lambda: report)
    return report


def following(player):
    return browser_of(player).get("/api/v1/me/following").json()["results"]


def follow(player, name):
    return browser_of(player).put(f"/api/v1/me/following/{name}")


def found(query):
    return [
        card["name"] for card in Client().get("/api/v1/players", {"q": query}).json()["results"]
    ]


def test_a_search_ignores_case_and_look_alikes_and_shows_only_profiles():
    for name in ("Тамара", "Маргарита", "Марк"):
        person(name)
    person("Марфа", must_rename=True)
    personal_data.erase(person("Марина").user)
    guest()
    assert found("МАР") == found("map") == ["Марк", "Маргарита", "Тамара"]
    assert found("guest") == found("%") == found("\0") == []
    assert "Маргарита" in Client().get("/friends/", {"q": "рита"}).text


def test_searches_are_limited(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"searches": (0, 60)}
    assert Client().get("/api/v1/players?q=a").status_code == 429
    assert "Too often" in browser_of(guest()).get("/friends/?q=a").text


def test_a_follower_sees_who_is_online_and_the_score(present):
    anna, boris, vera = people(3)
    ranked_game(anna, boris)
    ranked_game(vera, boris, anna)
    ranked_game(boris, anna)
    drawn = open_table([anna, boris], "chess")
    play(drawn, "e2e4", "e7e5")
    acts.act(drawn, anna, "draw")
    acts.act(drawn, boris, "accept")
    ended_games.count_ended_games()
    client = browser_of(anna)
    assert [card.user for card in client.get("/friends/").context["met"]] == [boris.user, vera.user]
    statuses = [follow(anna, name).status_code for name in ("Борис", "вера", "Вера", "Анна", "Ия")]
    assert statuses == [204, 204, 204, 400, 404]
    assert " hidden>" in client.get("/friends/lists/").text
    present[vera.user.pk] = frozenset()
    assert [(card["name"], card["online"], card["score"]) for card in following(anna)] == [
        ("Вера", True, {"ahead": 0, "level": 0, "behind": 1}),
        ("Борис", False, {"ahead": 2, "level": 1, "behind": 1}),
    ]
    assert "your score 2:1, 1 draw" in client.get(boris.user.get_absolute_url()).text
    front = client.get("/friends/lists/").text
    assert ("Вера" in front, "Борис" in front) == (True, False)
    client.post("/friends/follow/Вера/", {"unfollow": ""})
    assert [card["name"] for card in following(anna)] == ["Борис"]


def test_a_blocked_player_cannot_watch_for_the_blocker_and_cannot_tell(present, monkeypatch):
    anna, blocked, other = people(3)
    follow(anna, "Борис")
    blocks.set_block(anna.user, blocked.user, True)
    assert (following(anna), follow(anna, "Борис").status_code) == ([], 403)
    assert follow(blocked, "Анна").status_code == follow(other, "Анна").status_code
    while_away, mark, told = following(other), live.mark_of(blocked.user), []
    monkeypatch.setattr(pages, "state_changed", lambda user_id, name: told.append(user_id))
    present.update({player.user.pk: frozenset() for player in (anna, blocked, other)})
    live.tell_followers(came={anna.user.pk}, left=set())
    assert (following(blocked), live.mark_of(blocked.user)) == (while_away, mark)
    assert (following(other)[0]["online"], told) == (True, [other.user.pk])
    assert not anna.user.notifications.exists()


def test_follows_go_with_a_guest_into_an_account_are_exported_and_are_erased():
    anna, boris, _vera = people(3)
    visitor = guest()
    for player, name in (
        *((visitor, name) for name in ("Анна", "Борис", "Вера")),
        (anna, "Борис"),
        (boris, "Анна"),
    ):
        follow(player, name)
    personal_data.hand_over(visitor.user, anna.user, is_new=False)
    Privacy.objects.create(user=anna.user, challengers="followed")
    data = personal_data.export(anna.user)
    assert sorted(each["name"] for each in data["following"]) == ["Борис", "Вера"]
    assert data["challengers"] == "followed"
    personal_data.erase(anna.user)
    assert (Follow.objects.count(), Privacy.objects.count()) == (0, 0)


def test_several_rivals_are_offered_the_games_that_seat_them_all():
    people(2)
    page = Client().get("/challenge/", {"to": ["анна", "Борис", "Анна"]})
    assert [game.name for game in page.context["games"]] == ["kon", "durak"]
    assert Client().get("/challenge/?to=nobody").status_code == 404


def test_a_long_list_comes_by_pages_with_those_who_are_online_first(present):
    anna = person("Анна")
    followed = [person(f"Игрок{number:02}").user for number in range(45)]
    Follow.objects.bulk_create(Follow(follower=anna.user, followed=user) for user in followed)
    present[followed[44].pk] = frozenset()
    client = browser_of(anna)

    def shown(path):
        return [int(n) for n in re.findall(r"Игрок(\d\d)</a>", client.get(path).text)]

    assert shown("/friends/") == shown("/friends/?page=x") == [44, *range(19)]
    assert shown("/friends/lists/?whole&page=2") == list(range(19, 39))
    assert shown("/friends/?page=9") == list(range(39, 44))
    assert "whole&amp;page=2" in client.get("/friends/?page=2").text
    assert (shown("/friends/lists/"), len(following(anna))) == ([44], 45)
