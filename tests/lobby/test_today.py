"""The cards of the day, and the next gathering."""

from datetime import datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.actions import acts, daily
from games.engine import registry
from games.jobs import ended_games
from games.models import site_date
from lobby import gatherings, today
from lobby.models import GatheringReminder
from notifications import inbox
from notifications.models import Notification
from realtime import pages
from tests.tables import browser_of, people
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db
HOUR = 3600


@pytest.fixture(autouse=True)
def _noon(clock):
    noon = datetime(2031, 3, 5, 12, tzinfo=timezone.get_default_timezone())
    clock.wait((noon - clock.now).total_seconds())


def test_the_evening_is_counted_down_to_then_is_on_and_then_is_tomorrows(clock):
    pages_seen = []
    for hours in (0, 8.5, 1):
        clock.wait(hours * HOUR)
        pages_seen.append(Client(headers={"accept-language": "en"}).get("/").text)
    assert 'data-seconds="28800"' in pages_seen[0] and "It is on now" in pages_seen[1]
    assert 'data-seconds="81000"' in pages_seen[2]


def test_one_tap_reminds_even_a_newcomer_once_when_the_evening_begins(clock):
    visitor = Client()
    assert visitor.post("/lobby/gathering/", follow=True).context["is_reminded"]
    counts = []
    for hours in (7.9, 0.2, 24):
        clock.wait(hours * HOUR)
        gatherings.remind()
        counts.append(Notification.objects.filter(kind="gathering", url="/search/").count())
    assert counts == [0, 1, 1]
    visitor.post("/lobby/gathering/")
    visitor.post("/lobby/gathering/", {"cancel": ""})
    assert not GatheringReminder.objects.exists()


@pytest.mark.parametrize(("status", "told"), [("waiting", ["tournament_soon"]), ("aborted", [])])
def test_a_public_tournament_is_the_gathering_and_its_reminder_follows_it(clock, status, told):
    (anna,), at = people(1), clock.now + timedelta(hours=2)
    Tournament.objects.create(name="Кубок двора", game="kon", listed=True, starts_at=at)
    page = browser_of(anna).post("/lobby/gathering/", follow=True).text
    assert (page.count("Кубок двора"), 'data-seconds="7200"' in page) == (1, True)
    Tournament.objects.update(starts_at=at + timedelta(hours=1), status=status)
    clock.wait(2 * HOUR)
    gatherings.remind()
    assert inbox.page(anna.user)[0] == []
    clock.wait(HOUR - 300)
    gatherings.remind()
    assert [item.kind for item in inbox.page(anna.user)[0]] == told
    assert not GatheringReminder.objects.exists()


def test_open_pages_hear_of_the_gathering_of_midnight_and_of_a_tournament(clock, monkeypatch):
    today.announce_change()
    heard = []
    monkeypatch.setattr(pages, "topic_changed", heard.append)
    for hours, changes in ((1, 0), (7, 1), (1, 2), (2, 2), (1, 3)):
        clock.wait(hours * HOUR)
        today.announce_change()
        assert heard == ["today"] * changes
    Tournament.objects.create(name="Кубок", game="kon", listed=True)
    today.announce_change()
    assert (len(heard), today.version()["version"] in Client().get("/lobby/today/").text) == (
        4,
        True,
    )


def test_a_players_pages_hear_when_their_game_of_the_day_is_counted(monkeypatch):
    (anna,), heard = people(1), []
    monkeypatch.setattr(pages, "tell_user", lambda *told: heard.append(told))
    code = daily.start(anna, registry.find("kon"), site_date()).code
    assert "data-begun" in browser_of(anna).get("/today/").text
    acts.act(code, anna, "resign")
    ended_games.count_ended_games()
    assert (anna.user.pk, {"type": "today"}) in heard
    assert "data-begun" not in browser_of(anna).get("/today/").text
