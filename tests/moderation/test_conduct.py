"""Time out of the queue, and signs of collusion."""

from collections import Counter

import pytest

from games import counting, outages
from games.actions import acts
from moderation import collusion
from moderation.models import Encounter, Sanction
from tests.tables import browser_of, open_table, people, play_to_the_end, ranked_game

pytestmark = pytest.mark.django_db


def walk_out(player, rival):
    acts.act(open_table([player, rival], ranked=True), player, "resign")
    counting.count_ended_games()


def minutes_out(player, clock):
    player.user.refresh_from_db()
    return (
        (player.user.barred_until - clock.now).total_seconds() / 60 if player.user.is_barred else 0
    )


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


def test_the_sites_own_downtime_is_never_charged(clock):
    players = people(2)
    code = open_table(players, ranked=True)
    outages.take_pulse()
    clock.wait(600)
    outages.take_pulse()
    acts.act(code, players[0], "resign")
    counting.count_ended_games()
    assert not Sanction.objects.exists()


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
