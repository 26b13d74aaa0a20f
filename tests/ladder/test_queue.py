import pytest

from accounts.models import Block
from core.problems import Problem
from games.engine import registry
from games.models import Table
from ladder import queue
from ladder.models import Ticket
from tests.tables import at_once, browser_of, guest, people

pytestmark = pytest.mark.django_db
KON = registry.find("kon")


def enter(*players, seats=2):
    for player in players:
        queue.enter(player, KON, KON.presets[0], seats)


def poll(clock, *players, times=3):
    for _ in range(times):
        for player in players:
            clock.wait(0.5)
            queue.poll(player.user)


@pytest.mark.parametrize("seats", [2, 4])
def test_waiting_players_get_one_ranked_table(clock, seats):
    players = people(seats)
    enter(*players, seats=seats)
    poll(clock, *players)
    table = Table.objects.get()
    assert (table.kind, table.status, table.turn_seconds) == ("ranked", "playing", 30)
    answer = browser_of(players[0]).post("/queue/poll/")
    assert answer["HX-Redirect"] == table.get_absolute_url()


def test_the_nearest_rating_is_preferred_and_the_range_widens_with_waiting(clock):
    anna, boris, vera, gleb = players = people(4)
    enter(*players)
    for player, rating in zip(players, (1500, 2400, 1550, 1900), strict=True):
        Ticket.objects.filter(user=player.user).update(rating=rating)
    poll(clock, *players)
    assert {seat.user for seat in Table.objects.get().seats.all()} == {anna.user, vera.user}
    poll(clock, boris, gleb, times=30)
    assert Table.objects.count() == 2


def test_two_tabs_are_one_place_and_a_closed_tab_is_never_seated(clock):
    anna, boris = people(2)
    enter(anna, anna)
    poll(clock, anna, anna)
    enter(boris)
    poll(clock, boris, times=20)
    assert (Ticket.objects.count(), Table.objects.count()) == (2, 0)
    assert [ticket.user for ticket in queue.waiting()] == [boris.user]


def test_a_blocked_player_is_never_paired_with_the_blocker(clock):
    anna, boris = people(2)
    Block.objects.create(blocker=anna.user, blocked=boris.user)
    enter(anna, boris)
    poll(clock, anna, boris, times=10)
    assert not Table.objects.exists()
    assert "Анна" not in browser_of(boris).post("/queue/poll/").text


def test_a_guest_is_sent_to_register():
    with pytest.raises(Problem):
        enter(guest())
    assert browser_of(guest()).post("/ranked/kon/").url.startswith("/accounts/signup/?next=")


@pytest.mark.django_db(transaction=True)
def test_polls_on_several_workers_seat_each_player_once():
    players = people(4)
    enter(*players)
    for _ in range(8):
        at_once(*(lambda player=player: queue.poll(player.user) for player in players))
    assert [player.user.seats.count() for player in players] == [1] * 4
