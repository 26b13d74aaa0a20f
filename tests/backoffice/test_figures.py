from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from backoffice import charts, days
from backoffice.figures import Span
from games.actions import seating
from games.models import site_date
from lobby.models import EndedSearch, Search
from lobby.search import searches
from lobby.search.terms import Terms
from owner.models import Day
from tests.tables import browser_of, open_table, people

pytestmark = pytest.mark.django_db
DAY = 24 * 3600


@pytest.fixture(autouse=True)
def at_noon(clock, no_limits):
    clock.now = days.start_of(site_date()) + timedelta(hours=12)


def last(count):
    first = site_date() - timedelta(days=count - 1)
    return Span(first, site_date(), days.since(first))


@pytest.mark.parametrize("stored", [False, True])
def test_a_player_counts_once_in_a_period_whether_or_not_its_days_are_stored(clock, stored):
    anna, boris, vera = people(3)
    for pause, company in ((0, [anna, boris]), (2, [anna]), (0, [anna]), (8, [boris, vera])):
        clock.wait(pause * DAY)
        if stored:
            days.sum_up()
        open_table(company, bots=["easy"] * (2 - len(company)))
    clock.wait(DAY)
    open_table([vera], "spider")
    assert Day.objects.count() == (10 if stored else 0)
    assert [(last(n).newcomers, last(n).returning) for n in (1, 2, 10, 30)] == [
        (0, 1),
        (1, 1),
        (1, 2),
        (3, 0),
    ]
    assert last(30).kinds == {"friendly": 2, "computer": 2, "alone": 1}
    assert last(30).games == {"kon": 4, "spider": 1}
    # Anna came back in her first week and Boris did not. Vera's week is not over.
    assert last(30).came_back == 0.5


def test_a_table_that_waited_overnight_counts_on_the_day_when_it_began(clock):
    anna, boris = people(2)
    waiting = open_table([anna], seats=2)
    open_table([boris], bots=["easy"])
    clock.wait(DAY)
    days.sum_up()
    seating.join(waiting, boris)
    assert [day.games for day in last(2).days] == [{"kon": 1}, {"kon": 1}]


def test_a_search_leaves_its_length_and_how_it_ended(clock):
    (anna,) = people(1)
    searches.start(anna, Terms(["kon"]))
    clock.wait(7)
    searches.start(anna, Terms(["chess"]))
    clock.wait(20)
    searches.stop(anna.user)
    assert not Search.objects.exists()
    assert last(1).days[0].waits == {"switched": {"7": 1}, "gave_up": {"20": 1}}


def test_the_queues_chart_has_the_median_and_the_ninth_decile(clock):
    EndedSearch.objects.bulk_create(
        EndedSearch(ended_at=clock.now, seconds=n, end="seated") for n in range(1, 11)
    )
    EndedSearch.objects.create(ended_at=clock.now, seconds=500, end="gave_up")
    chart = charts.overview("week")["charts"][2]
    assert [row.values for row in chart.rows[-2:]] == [[None, None], [5, 9]]
    assert chart.scale == (10, 5, 0)
    paths = [(1, "M61 100.00V50.00h8V100.00z"), (2, "M61 50.00V10.00h8V50.00z")]
    assert [column["paths"] for column in chart.columns[-2:]] == [[], paths]


@pytest.mark.parametrize("period", [*charts.PERIODS, "nonsense"])
def test_the_front_page_says_so_when_the_site_is_empty_and_draws_once_it_is_not(desk, period):
    assert desk.get("/admin/", {"period": period}).text.count("Nothing in this period") == 5
    open_table(people(2))
    page = desk.get("/admin/", {"period": period}).text
    assert page.count('role="img"') == page.count("As a table") == 2
    assert "<b>2</b>People who played" in page


def test_a_moderator_is_shown_no_figures(moderator):
    page = browser_of(moderator).get("/admin/").text
    assert "Open reports" in page
    assert "How the site lives" not in page
    assert "A word to the players" not in page


def test_more_days_and_games_cost_no_more_queries(clock):
    company, counts = people(2), []
    for length in (1, 5):
        for _day in range(length):
            open_table(company)
            clock.wait(DAY)
        days.sum_up()
        with CaptureQueriesContext(connection) as queries:
            charts.overview("month")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_busy_day_is_not_counted_again_at_every_look(monkeypatch):
    monkeypatch.setattr(days, "BUSY_DAY", 2)
    company, seen = people(2), []
    for _game in range(3):
        open_table(company)
        seen.append(last(1).games.total())
    assert seen == [1, 2, 2]
