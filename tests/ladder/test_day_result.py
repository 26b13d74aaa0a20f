"""The day's score and place in the result dialog."""

import pytest
from django.test import Client

from games.actions import acts, daily
from games.engine import registry
from games.jobs import ended_games
from games.models import site_date
from ladder import updates
from ladder.models import Result
from tests.tables import browser_of, guest, people, tick

pytestmark = pytest.mark.django_db


def test_the_days_result_gives_its_player_the_score_the_place_and_the_days_link(clock):
    (member,), visitor = people(1), guest()
    for player in (member, visitor):
        code = daily.start(player, registry.find("kon"), site_date()).code
        tick(code)
        assert browser_of(player).get(f"/t/{code}/day/").status_code == 202
        acts.act(code, player, "resign")
    ended_games.count_ended_games()
    updates.keep_up()
    Result.objects.filter(user=member.user).update(score=20)
    answer = browser_of(visitor).get(f"/t/{code}/day/")
    assert [answer.context[name] for name in ("score", "place", "players")] == [0, 2, 2]
    assert 'data-link="http://testserver/daily/kon/"' in answer.text and code not in answer.text
    assert Client().get(f"/t/{code}/day/").text == ""


def test_a_guests_place_is_called_unofficial_and_can_be_claimed_only_that_day(clock):
    (member,), visitor, day = people(1), guest(), site_date()
    for player in (member, visitor):
        code = daily.start(player, registry.find("kon"), day).code
        tick(code)
        acts.act(code, player, "resign")
        ended_games.count_ended_games()
        updates.keep_up()
        for path in (f"/t/{code}/day/", f"/daily/kon/{day}/"):
            page = browser_of(player).get(path).text
            assert ("Unofficial place" in page) == (player is visitor)
        assert ("your result is not in it" in page) == (player is visitor)
    assert "Create an account today" in browser_of(visitor).get(f"/t/{code}/day/").text
    clock.wait(86_400)
    later = browser_of(visitor).get(f"/t/{code}/day/").text
    assert "Unofficial place" in later and "Create an account today" not in later
