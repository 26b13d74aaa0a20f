from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.core.management import CommandError, call_command

from core.problems import Problem
from games.actions import acts
from games.engine import registry
from games.jobs import ended_games
from games.models import Table
from ladder import updates
from ladder.facts import Facts
from ladder.ledger import Ledger
from ladder.models import Entry, LadderState, Rating, Result
from ladder.storage import ROW_STORES
from tests.tables import (
    at_once,
    guest,
    open_table,
    people,
    play,
    play_to_the_end,
    ranked_game,
    sitters,
    sitting,
    tick,
)

START = datetime(2026, 3, 2, tzinfo=UTC)


def count(ledger, users, places):
    number, seats = len(ledger.results), len(users)
    result = {"places": places, "leavers": [], "moves": [1] * seats, "figures": [{}] * seats}
    at = START + timedelta(minutes=number)
    ledger.count(
        Facts(
            number, False, "kon", "ranked", "kon", "", None, at, at, dict(enumerate(users)), result
        )
    )
    return [ledger.results[number, user].change for user in users]


def whole_ladder():
    return [shelf.load() for shelf in ROW_STORES]


@pytest.mark.slow
def test_a_sole_winner_never_falls_and_a_sole_loser_never_rises():
    ledger, rng = Ledger(), Random(1)
    for _ in range(2000):
        users = rng.sample(range(30), rng.randint(2, 6))
        scores = [rng.randrange(4) + user // 10 for user in users]
        places = [1 + sum(other > score for other in scores) for score in scores]
        changes = count(ledger, users, places)
        if places.count(1) == 1:
            assert changes[places.index(1)] >= 0
        if places.count(max(places)) == 1:
            assert changes[places.index(max(places))] <= 0


def test_equals_who_tie_move_alike_and_a_rating_becomes_established():
    ledger = Ledger()
    assert count(ledger, [1, 2, 3, 4], [1, 2, 2, 4]) == [198, 0, 0, -198]
    assert ledger.ratings["kon", "", 1].provisional
    for rival in range(10, 30):
        count(ledger, [1, rival], [1 + rival % 2, 2 - rival % 2])
    assert not ledger.ratings["kon", "", 1].provisional


def test_fifty_wins_over_one_accomplice_earn_less_and_less_and_do_not_top_an_active_ladder():
    ledger, rng = Ledger(), Random(2)
    for _ in range(600):
        one, other = rng.sample(range(30), 2)
        count(
            ledger,
            [one, other],
            [1, 2] if rng.random() < 1 / (1 + 10 ** ((other - one) / 25)) else [2, 1],
        )
    gains = [count(ledger, [100, 101], [1, 2])[0] for _ in range(50)]
    assert gains[0] > 50
    assert sum(gains[25:]) < 10
    all_time = {user: row for (_ladder, period, user), row in ledger.ratings.items() if not period}
    assert max(all_time, key=lambda user: all_time[user].shown) != 100
    assert sum(row.standing > all_time[100].standing for row in all_time.values()) == 30


@pytest.mark.django_db
def test_a_game_is_rated_once_despite_a_crash_and_a_repeat(monkeypatch):
    ranked_game(*people(2), count=False)
    with monkeypatch.context() as patch:
        patch.setattr(LadderState, "save", lambda *args, **kwargs: 1 / 0)
        ended_games.count_ended_games()
    assert not Rating.objects.exists()
    ended_games.count_ended_games()
    once = whole_ladder()
    Table.objects.update(counted=False)
    ended_games.count_ended_games()
    assert whole_ladder() == once
    assert sorted(Rating.objects.filter(period="").values_list("shown", "games")) == [
        (1434, 1),
        (1566, 1),
    ]


@pytest.mark.django_db(transaction=True)
def test_games_that_end_together_on_several_workers_leave_the_ladder_equal_to_its_rebuild():
    anna, *others = people(4)
    for other in others:
        ranked_game(anna, other, count=False)
    at_once(*[ended_games.count_ended_games] * 3)
    live = whole_ladder()
    assert Rating.objects.get(user=anna.user, period="").games == 3
    for shelf in ROW_STORES:
        shelf.model.objects.all().delete()
    updates.rebuild()
    assert whole_ladder() == live
    assert updates.rebuild() == (3, 0)


@pytest.mark.django_db
def test_games_that_waited_are_all_counted_at_once_in_short_batches(monkeypatch):
    monkeypatch.setattr(updates, "BATCH", 1)
    anna, *others = people(4)
    with monkeypatch.context() as patch:
        patch.setattr(updates, "_count_waiting", lambda state: False)
        for other in others:
            ranked_game(anna, other)
    assert not Result.objects.exists()
    updates.keep_up()
    assert Rating.objects.get(user=anna.user, period="").games == 3


@pytest.mark.django_db
def test_a_game_that_ends_during_a_rebuild_waits_and_a_rebuild_cut_short_is_finished(
    monkeypatch, clock
):
    anna, boris = people(2)
    ranked_game(anna, boris)
    Rating.objects.update(shown=9999)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Ledger, "count", lambda *args: 1 / 0)
        updates.rebuild()
    ranked_game(boris, anna)
    assert Result.objects.count() == 2
    with pytest.raises(CommandError, match="Another rebuild"):
        call_command("rebuild_ladder")
    clock.wait(60)
    updates.keep_up()
    assert Result.objects.count() == 4
    assert updates.rebuild() == (2, 0)


@pytest.mark.django_db
def test_a_leaver_is_last_even_if_their_stand_in_wins_and_the_others_are_rated_by_their_places():
    code = open_table(people(4), ranked=True)
    leaver = sitters(code)[0]
    play(code, "stop", "stop", "stop", "stop")
    acts.act(code, leaver, "resign")
    while (now := sitting(code)).playing:
        seat = now.match.due.seats[0]
        if seat == 0:
            tick(code)
        else:
            play(code, "flip" if seat > 1 and "flip" in now.match.legal(seat) else "stop")
    ended_games.count_ended_games()
    assert now.game.due(now.match.state).places[0] == 1
    results = list(Result.objects.order_by("place"))
    assert (results[-1].user, results[-1].place, results[-1].left) == (leaver.user, 4, True)
    assert results[0].change > 0 > results[-1].change
    assert [result.change for result in results] == sorted(
        (r.change for r in results), reverse=True
    )


@pytest.mark.django_db
def test_a_game_abandoned_before_everybody_moved_is_void():
    code = open_table(people(2), ranked=True)
    play(code, "flip")
    acts.act(code, sitters(code)[1], "resign")
    ended_games.count_ended_games()
    assert (sitting(code).table.status, Entry.objects.count()) == ("aborted", 0)


@pytest.mark.django_db
def test_ranked_tables_have_no_bots_guests_or_house_rules_and_drawn_seats(no_limits):
    players = people(2)
    for refused in ({"bots": ["easy"]}, {"options": {"rescue": True}}, {"turn_seconds": None}):
        with pytest.raises(Problem):
            open_table(players, ranked=True, **refused)
    with pytest.raises(Problem):
        open_table([players[0], guest()], ranked=True)
    assert {sitters(open_table(players, ranked=True))[0] for _ in range(25)} == set(players)


@pytest.mark.django_db
@pytest.mark.slow
def test_each_nardy_variant_has_its_own_ladder_and_friendly_games_have_none():
    players = people(2)
    play_to_the_end(open_table(players))
    play_to_the_end(open_table(players, "nardy", options={"variant": "quick"}, ranked=True))
    assert set(Rating.objects.values_list("ladder", flat=True)) == {"nardy-quick"}


@pytest.mark.django_db
def test_the_months_ladder_turns_over_at_midnight_in_moscow(clock):
    players = people(2)
    clock.now = datetime(2031, 1, 31, 20, 59, 59, tzinfo=UTC)
    ranked_game(*players)
    clock.wait(1)
    ranked_game(*players)
    assert dict(players[0].user.ratings.values_list("period", "games")) == {
        "": 2,
        "2031-01": 1,
        "2031-02": 1,
    }


@pytest.mark.django_db
def test_retiring_a_preset_or_an_option_changes_no_counted_game(monkeypatch):
    players = people(2)
    code = open_table(players, "nardy", options={"variant": "short"}, ranked=True)
    for _turn in range(2):
        play(code, sitting(code).match.legal(sitting(code).match.due.seats[0])[0])
    acts.act(code, players[0], "resign")
    ranked_game(*players)
    before = list(Rating.objects.order_by("pk").values())
    nardy, kon = registry.find("nardy"), registry.find("kon")
    monkeypatch.setattr(nardy, "presets", nardy.presets[:1])
    monkeypatch.setattr(kon, "options", kon.options[:-1])
    assert updates.rebuild() == (2, 0)
    assert list(Rating.objects.order_by("pk").values()) == before
    assert {row["ladder"] for row in before} == {"kon", "nardy-short"}
