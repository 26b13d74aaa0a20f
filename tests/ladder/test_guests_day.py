"""A guest's attempt at the game of the day."""

from datetime import UTC, datetime

import pytest
from django.test import Client

from accounts.models import Pace
from games.models import Seat, Table
from ladder import updates
from ladder.models import Rating
from tests.ladder.test_daily_and_solo import solve
from tests.tables import PASSWORD, person, play_to_the_end, post

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("game", ["kon", "sudoku"])


@pytest.fixture
def guest(clock):
    clock.now = datetime(2031, 6, 1, 10, 0, tzinfo=UTC)
    return Client(headers={"accept-language": "en"})


def begin(client, game):
    return client.post(f"/daily/{game}/").url.split("/")[2]


def finish(code):
    Seat.objects.filter(table__code=code).update(pace=Pace.INSTANT)
    (play_to_the_end if Table.objects.get(code=code).game == "kon" else solve)(code)


def sign_up(client):
    client.post("/accounts/signup/", {"username": "Маша", "password1": PASSWORD})


def listed(game):
    return [row.user.name for _, row in Client().get(f"/daily/{game}/2031-06-01/").context["rows"]]


@every_game
@pytest.mark.parametrize("finished_first", [False, True])
def test_it_is_the_real_one_and_counts_on_creating_an_account_that_day(guest, game, finished_first):
    code = begin(guest, game)
    assert post(guest, f"/tables/{code}/hint").status_code == 403
    if finished_first:
        finish(code)
        assert (listed(game), "Create an account today" in guest.get(f"/daily/{game}/").text) == (
            [],
            True,
        )
    sign_up(guest)
    assert begin(guest, game) == code
    finish(code)
    assert (listed(game), updates.rebuild()[1], Rating.objects.count()) == (["Маша"], 0, 0)


@every_game
def test_it_does_not_count_for_an_old_account_which_keeps_its_own_attempt(guest, game):
    person("Анна")
    code = begin(guest, game)
    finish(code)
    guest.post("/accounts/login/", {"login": "Анна", "password": PASSWORD})
    assert (listed(game), updates.rebuild()[1]) == ([], 0)
    assert begin(guest, game) != code


def test_it_does_not_count_for_an_account_made_on_a_later_day(guest, clock):
    finish(begin(guest, "sudoku"))
    clock.wait(86_400)
    sign_up(guest)
    assert listed("sudoku") == []
    assert "rests on honour" in guest.get("/daily/sudoku/").text
