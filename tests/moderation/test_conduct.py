"""Time out of the queue, and signs of collusion."""

from collections import Counter

import pytest
from django.utils import translation

from games.actions import acts
from games.jobs import ended_games
from games.models import Move
from games.tables import outages
from moderation import collusion, conduct, sanctions
from moderation.models import Conduct, Encounter, Sanction
from tests.tables import browser_of, open_table, people, play_to_the_end, ranked_game, sitting

pytestmark = pytest.mark.django_db


def walk_out(player, rival):
    acts.act(open_table([player, rival], ranked=True), player, "resign")
    ended_games.count_ended_games()


def minutes_out(player, clock):
    player.user.refresh_from_db()
    return (
        (player.user.barred_until - clock.now).total_seconds() / 60 if player.user.is_barred else 0
    )


@pytest.mark.slow
def test_leaving_costs_minutes_then_days_and_fades_with_good_games(clock, no_limits):
    (anna, boris), terms = people(2), []
    for _ in range(7):
        walk_out(anna, boris)
        terms.append(minutes_out(anna, clock))
        clock.wait(terms[-1] * 60)
    assert terms == [2, 10, 30, 120, 720, 1440, 4320]
    for _ in range(30):
        ranked_game(boris, anna)
    assert minutes_out(anna, clock) == 0
    walk_out(anna, boris)
    assert minutes_out(anna, clock) == 10
    assert "Leaving a ranked game" in browser_of(anna).get("/notices/").text


@pytest.mark.parametrize(("reversed_one", "left"), [(0, 1.0), (1, 0.6)])
def test_a_reversed_time_out_leaves_the_strikes_as_if_it_had_never_been(
    moderator, clock, no_limits, reversed_one, left
):
    anna, boris = people(2)
    walk_out(anna, boris)
    clock.wait(600)
    anna.user.refresh_from_db()
    for _ in range(2):
        ranked_game(boris, anna)
    walk_out(anna, boris)
    sanctions.reverse(Sanction.objects.order_by("pk")[reversed_one], moderator.user, "Сбой")
    assert Conduct.objects.get(user=anna.user).strikes == left


def test_a_time_out_from_before_strikes_had_a_history_is_taken_back_too(moderator):
    anna, boris = people(2)
    walk_out(anna, boris)
    Conduct.objects.filter(user=anna.user).update(strikes=3, carried=0, recent=[])
    sanctions.reverse(Sanction.objects.get(), moderator.user, "Сбой")
    assert Conduct.objects.get(user=anna.user).strikes == 2


@pytest.mark.parametrize(
    ("entry", "actor", "strikes"),
    [
        ({"table": "resign", "seat": 0}, "person", 2),
        ({"table": "resign", "seat": 0}, "house", 1),
        ({"table": "abort", "seat": 0}, "house", 1),
        ({"table": "abandon", "seat": 0}, "person", 2),
        ({"table": "flag", "seat": 0, "absent": True}, "clock", 2),
        ({"table": "flag", "seat": 0}, "clock", 0.8),
        ({"table": "depart", "seat": 0}, "person", 0.8),
        ({"table": "concede", "seat": 0}, "person", 0.8),
    ],
)
def test_what_each_way_out_of_a_game_does_to_one_strike(entry, actor, strikes):
    now = sitting(open_table(people(4), ranked=True))
    table, player = now.table, now.seats[0].user
    Move.objects.create(
        table=table, index=999, seq=0, actor=actor, entry=entry, events=[], delta=[]
    )
    table.seats.update(place=1)
    Conduct.objects.create(user=player, strikes=1)
    conduct.judge(table)
    assert Conduct.objects.get(user=player).strikes == strikes
    assert Sanction.objects.count() == (strikes == 2)


def test_the_sites_reason_is_read_in_each_readers_language():
    anna, boris = people(2)
    with translation.override("ru"):
        walk_out(anna, boris)
        in_russian = translation.gettext(conduct.LEFT)
    assert conduct.LEFT in browser_of(anna).get("/notices/").text
    assert in_russian in browser_of(anna, "ru").get("/notices/").text
    assert in_russian not in str(anna.user.notices.get().details)


def test_the_sites_own_downtime_is_never_charged(clock):
    players = people(2)
    code = open_table(players, ranked=True)
    outages.take_pulse()
    clock.wait(600)
    outages.take_pulse()
    acts.act(code, players[0], "resign")
    ended_games.count_ended_games()
    assert not Sanction.objects.exists()


@pytest.mark.slow
def test_chances_to_topple_are_counted_from_the_log():
    chances = Counter()

    def watch(now):
        for seat in now.match.due.seats:
            chances[now.seats[seat].user_id] += bool(now.game.blows(now.match.state, seat))

    players = people(2)
    for seed in range(4):
        play_to_the_end(open_table(players, ranked=True, seed=str(seed)), seed, watch)
    assert chances.total() > 0
    assert dict(Encounter.objects.values_list("player", "chances")) == chances


def test_the_view_shows_a_pair_who_spare_each_other_and_punishes_nobody(moderator):
    players = [player.user for player in people(6)]
    for player in players:
        for rival in set(players) - {player}:
            spared = 20 if {player, rival} == set(players[:2]) else 2
            Encounter.objects.create(
                player=player, rival=rival, games=20, ahead=10, behind=10, chances=20, spared=spared
            )
    rows = browser_of(moderator).get("/admin/moderation/encounter/").context["rows"]
    assert {(row["sign"].kind, row["player"].name, row["rival"].name) for row in rows} == {
        ("spares", "Анна", "Борис"),
        ("spares", "Борис", "Анна"),
    }
    assert not Sanction.objects.exists()


def test_the_binomial_tail_is_right():
    assert collusion._at_least(9, 10, 0.5) == pytest.approx(11 / 1024)
