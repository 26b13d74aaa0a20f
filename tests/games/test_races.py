"""Things that happen at the same moment, in real threads and transactions."""

import pytest

from core.problems import Problem
from games.actions import acts, seating
from games.actions.move import move
from games.models import Table
from tests.tables import (
    QUICK,
    at_once,
    durak_with,
    guest,
    log_of,
    open_table,
    people,
    play,
    play_to_the_end,
    sitters,
    sitting,
    tick,
)

pytestmark = pytest.mark.django_db(transaction=True)


def test_of_two_people_taking_the_last_seat_one_sits_and_the_other_is_told():
    host, *others = people(3)
    code = open_table([host], seats=2)
    results = at_once(*(lambda other=other: seating.join(code, other) for other in others))
    assert results.count("table_full") == 1
    assert len(sitting(code).seats) == 2


def test_the_same_move_sent_twice_flips_one_card_even_for_the_last_player_in_the_round():
    players = people(2)
    code = open_table(players)
    play(code, "stop")
    seq = sitting(code).table.seq
    results = at_once(*[lambda: move(code, players[1], seq, "flip")] * 2)
    assert results.count("stale") == 1
    assert (len(sitting(code).match.state["towers"][1]), sitting(code).match.due.seats) == (1, (1,))


@pytest.mark.parametrize("attempt", range(3))
def test_of_a_move_and_its_timeout_exactly_one_counts(clock, attempt):
    players = people(2)
    code = open_table(players, turn_seconds=10)
    play(code, "stop", "stop")
    seq = sitting(code).table.seq
    clock.wait(11)
    works = [lambda: move(code, players[1], seq, "stop"), lambda: tick(code), lambda: tick(code)]
    at_once(*works[attempt:], *works[:attempt])
    assert [entry["seat"] for entry in log_of(code)[4:] if "move" in entry] == [1]


def test_two_rematch_requests_give_one_table_with_another_first_mover_and_the_score():
    players = people(2)
    code = open_table(players, bots=["easy"], turn_seconds=45)
    old = play_to_the_end(code)
    results = at_once(
        *(lambda one=one: acts.act(code, one, "rematch").table.code for one in players)
    )
    assert results[0] == results[1]
    assert Table.objects.count() == 2
    new = sitting(results[0])
    assert (new.playing, new.table.options, new.table.turn_seconds) == (True, old.table.options, 45)
    assert [seat.user for seat in new.seats] == [players[1].user, None, players[0].user]
    assert [seat.wins_before for seat in new.seats] == [old.seats[i].place == 1 for i in (1, 2, 0)]


def send(code, player, *moves):
    for text in moves:
        move(code, player, sitting(code).table.seq, text)


def test_two_throwers_racing_in_durak_both_land_while_there_is_room():
    code, (attacker, _defender, third) = durak_with(
        "6S 7H 7D 9C TC JC", "8H 8D 8C QH QD QC", "7C 9H TH JH KH AH"
    )
    send(code, attacker, "attack 7H")
    seq = sitting(code).table.seq
    at_once(
        lambda: move(code, attacker, seq, "attack 7D"), lambda: move(code, third, seq, "attack 7C")
    )
    assert {entry.get("move") for entry in log_of(code)[2:]} == {"attack 7D", "attack 7C"}


def test_of_two_throwers_of_the_last_allowed_card_one_lands_and_the_other_gets_the_reason():
    code, (attacker, defender, third) = durak_with(
        "6S 7H 7D 7C 7S 8D", "8H 9D 9C QH QD QC", "8C 9H TH JH KH AH"
    )
    send(code, attacker, "attack 7H 7D 7C 7S")
    send(code, defender, "beat 7H 8H")
    seq = sitting(code).table.seq
    move(code, attacker, seq, "attack 8D")
    with pytest.raises(Problem) as lost:
        move(code, third, seq, "attack 8C")
    assert lost.value.code == "stale"
    assert lost.value.message.count(".") >= 2
    assert "8C" in sitting(code).match.view(2)["hand"]


def test_a_move_outlives_a_change_that_did_not_touch_the_game():
    code = open_table([guest(), guest()], options=QUICK)
    first, second = sitters(code)
    seq = sitting(code).table.seq
    acts.act(code, second, "pace", "fast")
    move(code, first, seq, "flip")
    with pytest.raises(Problem, match="изменилось"):
        move(code, second, seq, "flip")


def test_a_fault_in_one_of_the_threads_fails_the_test():
    with pytest.raises(ZeroDivisionError):
        at_once(lambda: 1, lambda: 1 / 0)
