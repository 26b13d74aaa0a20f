"""From the first round to the last, through everything that can happen on the way."""

import json
from collections import Counter
from itertools import combinations
from unittest import mock

import pytest
from django.test import Client

from accounts import personal_data
from accounts.callers import Caller
from accounts.models import Block, User
from background import pool
from games.actions import presence
from games.engine import records
from games.models import Pulse, Table
from games.tables import history, outages
from ladder.models import Rating
from notifications.models import Notification
from tests.tables import (
    PASSWORD,
    at_once,
    browser_of,
    frame,
    guest,
    kinds,
    open_table,
    pass_time,
    person,
    play,
    sitters,
    sitting,
    tick,
)
from tests.tournaments.evening import Evening, decide
from tournaments import entries, live, organising, results, rounds
from tournaments.api import TournamentState

pytestmark = pytest.mark.django_db


def come(code, *seats):
    for seat in seats:
        presence.look(code, sitters(code)[seat])


def passes_the_referee(code):
    record = json.loads(json.dumps(history.record(sitting(code).table)))
    return records.outcome(record).due.places == frame(code)["places"]


def test_five_players_in_five_rounds_have_one_bye_each_and_it_scores():
    evening = Evening(5, rounds=5)
    for _round in range(5):
        evening.play_round()
    shown = evening.shown()
    byes = [game["players"][0] for game in shown["games"] if game["status"] == "bye"]
    assert len(set(byes)) == len(byes) == 5
    assert (shown["status"], shown["round"]) == ("finished", 5)
    assert evening.points() == {"Анна": 5, "Борис": 4, "Вера": 3, "Глеб": 2, "Даша": 1}
    assert [line["place"] for line in shown["standings"]] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(("seats", "sizes"), [(3, [2, 2, 3]), (4, [3, 4]), (6, [3, 4])])
def test_with_seven_in_kon_nobody_sits_out(seats, sizes):
    evening = Evening(7, "kon", seats=seats)
    assert sorted(len(sitters(code)) for code in evening.tables()) == sizes
    assert len(evening.seated()) == 7
    evening.play_round()
    assert sum(evening.points().values()) == pytest.approx(3.5, abs=0.02)


def test_more_rounds_than_fresh_pairs_are_all_played_with_the_fewest_repeats():
    evening = Evening(4, rounds=7)
    for _round in range(7):
        evening.play_round()
    shown = evening.shown()
    met = Counter(pair for g in shown["games"] for pair in combinations(sorted(g["players"]), 2))
    assert (shown["status"], sorted(met.values())) == ("finished", [2, 2, 2, 2, 3, 3])


def test_a_no_show_costs_the_first_moves_limit_and_is_left_out_until_they_return(clock):
    evening = Evening(4)
    code, other = evening.tables()
    missing, present = sitters(code)
    come(code, 1)
    pass_time(clock, code, 89, [present])
    assert sitting(code).playing
    decide(other)
    pass_time(clock, code, 2, [present])
    assert (frame(code)["places"], kinds(code)) == ([2, 1], ["no_show", "result"])
    assert passes_the_referee(code)
    evening.go_on()
    assert (evening.now.round, evening.state_of(missing)) == (2, "absent")
    assert evening.shown(missing)["table"] is None
    assert missing.user.name not in evening.seated()
    assert Notification.objects.filter(user=missing.user, kind="tournament").count() == 1
    entries.join(evening.code, missing)
    evening.play_round()
    assert missing.user.name in evening.seated()


@pytest.mark.parametrize("ranked", [False, True])
def test_no_shows_at_a_large_table_are_waited_for_once_and_the_others_play_on(
    clock, ranked, django_capture_on_commit_callbacks
):
    evening = Evening(4, "kon", seats=4, ranked=ranked)
    (code,) = evening.tables()
    pass_time(clock, code, 5)
    due = sitting(code).due_seats[0].index
    absent, present = [due, (due + 2) % 4], [(due + 1) % 4, (due + 3) % 4]
    come(code, *present)
    with django_capture_on_commit_callbacks(execute=True):
        pass_time(clock, code, 31)
    assert (sitting(code).playing, kinds(code)) == (True, ["no_show", "no_show"])
    late, gone = (sitters(code)[seat] for seat in absent)
    # One comes back while the game is still on, and the round's end must not undo that.
    assert evening.state_of(late) == "absent"
    entries.join(evening.code, late)
    evening.play_round()
    assert [frame(code)["places"][seat] for seat in absent] == [3, 3]
    assert sorted(evening.points().values()) == [0, 0, 0.67, 1]
    assert evening.seated() == {player.user.name for player in evening.players} - {gone.user.name}
    assert Rating.objects.exists() == ranked
    assert passes_the_referee(code)


def test_a_table_to_which_nobody_comes_scores_nothing_and_its_players_are_left_out(clock):
    evening = Evening(2)
    pass_time(clock, evening.tables()[0], 91)
    evening.go_on()
    assert [evening.state_of(player) for player in evening.players] == ["absent", "absent"]
    assert set(evening.points().values()) == {0}
    assert (evening.now.status, evening.now.round) == ("finished", 1)


def test_when_everybody_withdraws_it_ends_and_pairs_nobody():
    evening = Evening(4)
    for player in evening.players:
        entries.withdraw(evening.code, player.user)
    evening.play_round()
    shown = evening.shown()
    assert (shown["status"], shown["ending"], shown["round"]) == ("finished", "too_few", 1)
    assert Table.objects.count() == 2
    assert sorted(evening.points().values()) == [0, 0, 1, 1]


def test_a_player_who_joins_in_round_two_plays_from_round_three_with_no_points():
    evening, late = Evening(3), guest()
    evening.play_round()
    entries.join(evening.code, late)
    assert (evening.now.round, evening.shown(late)["table"]) == (2, None)
    evening.play_round()
    assert evening.points()[late.user.name] == 0
    assert evening.shown(late)["table"] in evening.tables()
    refused = browser_of(guest()).post(f"/api/v1/tournaments/{evening.code}/join")
    assert (refused.status_code, refused.json()["message"]) == (
        409,
        "The last round has already begun.",
    )


@pytest.mark.django_db(transaction=True)
def test_the_last_two_games_end_at_once_and_one_next_round_starts():
    evening = Evening(4)

    def finish(code):
        decide(code)
        rounds.keep_going()

    for number in (2, 3):
        endings = [lambda code=code: finish(code) for code in evening.tables()]
        at_once(*endings, rounds.keep_going)
        assert (evening.now.round, len(evening.tables())) == (number, 2)
        assert Table.objects.count() == evening.now.pairings.count() == 2 * number


def test_a_worker_that_dies_while_seating_leaves_the_rest_to_another(monkeypatch):
    evening, seat = Evening(6, begun=False), rounds.notifications.call_to_table

    def die_at_the_second_table(user, tournament, table):
        if Table.objects.count() == 2:
            raise SystemExit
        seat(user, tournament, table)

    with monkeypatch.context() as patched:
        patched.setattr(rounds.notifications, "call_to_table", die_at_the_second_table)
        with pytest.raises(SystemExit):
            evening.start()
    assert Table.objects.count() == 1
    evening.go_on()
    assert (evening.now.round, Table.objects.count(), len(evening.seated())) == (1, 3, 6)


def test_a_withdrawal_during_the_pairing_is_honoured(monkeypatch):
    evening, pair = Evening(5, begun=False), rounds.swiss.pair

    def pair_slowly(*arguments):
        entries.withdraw(evening.code, evening.players[0].user)
        return pair(*arguments)

    monkeypatch.setattr(rounds.swiss, "pair", pair_slowly)
    evening.start()
    assert evening.seated() == {"Борис", "Вера", "Глеб", "Даша"}


def test_a_large_field_is_paired_in_another_process(monkeypatch):
    monkeypatch.setattr(rounds, "PAIRED_IN_PLACE", 2)
    try:
        assert len(Evening(4).seated()) == 4
    finally:
        pool.stop()


def test_a_guest_registers_and_an_account_is_deleted_and_the_standings_stay_whole():
    evening, visitor = Evening(3, begun=False), guest()
    entries.join(evening.code, visitor)
    evening.start()
    evening.play_round()
    before = evening.shown()["standings"]
    table = evening.shown(visitor)["table"]
    browser_of(visitor).post("/accounts/signup/", {"username": "Новенькая", "password1": PASSWORD})
    registered = Caller(User.objects.get(username="Новенькая"))
    assert evening.shown(registered)["table"] == table
    assert [line["points"] for line in evening.shown()["standings"]] == [1, 1, 0, 0]
    personal_data.erase(evening.players[0].user)
    evening.play_round()
    evening.play_round()
    shown = evening.shown()
    assert shown["status"] == "finished"
    assert {line["id"] for line in shown["standings"]} == {line["id"] for line in before}
    assert set(evening.points()) == {"Deleted player", "Борис", "Вера", "Новенькая"}
    assert (evening.points()["Deleted player"], sum(evening.points().values())) == (1, 6)
    assert "Кубок" in Client().get("/players/Новенькая/").text


def test_a_guest_who_signs_in_to_an_entered_account_does_not_play_twice():
    evening, visitor = Evening(3, begun=False), guest()
    entries.join(evening.code, visitor)
    evening.start()
    browser_of(visitor).post("/accounts/login/", {"login": "Анна", "password": PASSWORD})
    evening.play_round()
    assert (len(evening.points()), evening.state_of(visitor)) == (4, "withdrawn")
    assert visitor.user.name not in evening.seated()


def test_a_rest_lasts_one_round_and_a_removal_for_good():
    evening = Evening(4)
    resting, removed = evening.players[:2]
    entries.rest(evening.code, resting.user)
    organising.remove(evening.code, evening.host.user, evening.shown(removed)["player"])
    assert len(evening.seated()) == 4
    evening.play_round()
    assert evening.seated() == {"Вера", "Глеб"}
    evening.play_round()
    playing = {p for g in evening.shown()["games"] if g["round"] == 3 for p in g["players"]}
    assert evening.shown(resting)["player"] in playing
    assert evening.shown(removed)["player"] not in playing
    assert browser_of(removed).post(f"/api/v1/tournaments/{evening.code}/join").status_code == 403


def test_a_blocked_player_never_meets_the_blocker():
    evening = Evening(4, begun=False, rounds=4)
    Block.objects.create(blocker=evening.players[0].user, blocked=evening.players[1].user)
    evening.start()
    for _round in range(4):
        assert len(evening.seated()) == 4
        for code in evening.tables():
            assert {caller.user.name for caller in sitters(code)} != {"Анна", "Борис"}
        evening.play_round()


def test_games_of_a_cancelled_tournament_finish_and_count():
    evening = Evening(2)
    organising.cancel(evening.code, evening.host.user)
    evening.go_on()
    assert (evening.now.status, len(evening.tables())) == ("aborted", 1)
    evening.play_round()
    assert (evening.points(), evening.now.round) == ({"Анна": 1, "Борис": 0}, 1)
    assert evening.players[0].user.entrants.get().place == 1


def test_the_break_is_kept_unless_the_organiser_cuts_it_short(clock):
    evening = Evening(2, break_seconds=30)
    evening.play_round()
    clock.wait(29)
    evening.go_on()
    assert evening.now.round == 1
    clock.wait(1)
    evening.go_on()
    assert evening.now.round == 2
    evening.play_round()
    evening.start()
    evening.start()
    assert (evening.now.round, len(evening.tables())) == (3, 1)


def play_kon_for(clock, code, seconds, thinking):
    """Everybody stops, which in a game of so many chips decides nothing."""
    started = clock.now
    while (clock.now - started).total_seconds() < seconds:
        if due := sitting(code).due_seats:
            clock.wait(thinking[due[0].index])
            play(code, "stop")
        else:
            tick(code)


def long_kon(**terms):
    evening = Evening(2, "kon", begun=False, rounds=1, round_minutes=1, **terms)
    type(evening.now).objects.update(options=evening.now.options | {"chips": 100})
    evening.start()
    return evening, evening.tables()[0]


def test_a_card_game_is_placed_as_it_stands_at_the_deadline(clock):
    evening, code = long_kon()
    play_kon_for(clock, code, 60, [4, 5])
    chips = frame(code)["view"]["chips"]
    evening.go_on()
    assert frame(code)["ending"] == "deadline"
    assert frame(code)["places"] == [1 + (other > own) for own, other in (chips, chips[::-1])]
    assert evening.now.status == "finished"
    assert passes_the_referee(code)


@pytest.mark.parametrize("staller", [0, 1])
def test_whoever_stalls_up_to_the_deadline_is_placed_last(clock, staller):
    evening, code = long_kon()
    play_kon_for(clock, code, 60, [25 if seat == staller else 3 for seat in (0, 1)])
    evening.go_on()
    assert (frame(code)["leavers"], frame(code)["places"][staller]) == ([staller], 2)


def test_an_outage_is_not_taken_from_the_round(clock):
    Pulse.objects.create(pk=1, at=clock.now)
    evening, code = long_kon(turn_seconds=120)

    def stay_up(seconds):
        for _pulse in range(seconds // 2):
            clock.wait(2)
            outages.take_pulse()
        evening.go_on()

    stay_up(20)
    clock.wait(3600)
    evening.go_on()
    outages.take_pulse()
    stay_up(38)
    assert sitting(code).playing
    stay_up(2)
    assert frame(code)["ending"] == "deadline"


@pytest.mark.parametrize("game", ["kon", "durak", "chess", "draughts", "nardy", "ugolki"])
def test_every_game_for_two_is_played_without_help_increment_or_rematch(game):
    evening = Evening(2, game, rounds=1)
    (code,) = evening.tables()
    assert sitting(code).table.increment_seconds == 0
    for player in evening.players:
        assert not {"hint", "undo"} & set(frame(code, player)["can"])
    evening.play_round()
    assert "rematch" not in frame(code, evening.players[0])["can"]
    assert evening.points() == {"Анна": 1, "Борис": 0}


def test_a_page_is_told_of_the_table_and_of_the_games_that_would_not_wait():
    evening = Evening(2, begun=False)
    player = evening.players[0]
    with_friend = open_table([player, person("Друг")])
    open_table([player], bots=["easy"])
    assert live.call(player.user) is None
    evening.start()
    (code,) = evening.tables()
    call = live.call(player.user)
    assert (call["table"], call["has_come"]) == (f"/t/{code}/", False)
    assert set(call["live_games"]) == {f"/t/{code}/", f"/t/{with_friend}/"}
    presence.look(code, player)
    assert live.call(player.user)["has_come"]
    decide(code)
    assert live.call(player.user) is None


def test_polling_reads_the_logs_only_after_a_change_and_is_never_stale():
    evening = Evening(4)
    first = evening.shown()
    assert TournamentState.model_validate(first).model_dump().keys() == first.keys()
    with mock.patch.object(results, "read", wraps=results.read) as read:
        own = evening.shown(evening.players[0])
        assert (own["standings"], read.call_count) == (first["standings"], 0)
    assert own["table"] and own["player"] and not first["table"] and not first["player"]
    decide(evening.tables()[0])
    assert sum(evening.points().values()) == 1
    entries.rest(evening.code, evening.players[0].user)
    assert "resting" in {line["state"] for line in evening.shown()["standings"]}
    User.objects.filter(pk=evening.players[0].user.pk).update(must_rename=True)
    assert "Анна" not in evening.points()


def test_those_who_have_not_come_are_called_again():
    evening = Evening(2)
    [code] = evening.tables()
    came, awaited = sitters(code)
    presence.look(code, came)
    with mock.patch("realtime.pages.state_changed") as told:
        live.call_again()
    assert told.call_args_list == [mock.call(awaited.user.pk, live.STATE)]


def test_the_list_of_tournaments_calls_a_round_by_another_word_than_kon_does():
    evening = Evening(2)
    page = browser_of(evening.players[0]).get("/tournaments/", headers={"Accept-Language": "ru"})
    assert "Тур 1 из" in page.text
