"""The tips of a first game."""

import pytest

from core.problems import Problem
from games.actions.hint import hint, tip
from tests.tables import open_table, people, sitters, sitting

pytestmark = pytest.mark.django_db


def refused(code, caller):
    with pytest.raises(Problem) as refusal:
        tip(code, caller)
    return refusal.value.code


def test_a_tip_is_the_hint_with_one_of_its_reasons():
    players = people(2)
    code = open_table(players)
    told, hinted = tip(code, players[0]), hint(code, players[0])
    assert (told["move"], told["length"]) == (hinted["move"], hinted["length"])
    assert told["reason"]
    assert told["reason"] in hinted["reason"]


def test_there_is_none_out_of_turn_for_a_stranger_or_in_a_game_that_has_none():
    anna, boris, stranger = people(3)
    code = open_table([anna, boris])
    assert (refused(code, boris), refused(code, stranger)) == ("stale", "forbidden")
    assert refused(open_table([anna, boris], "chess"), anna) == "forbidden"


def test_there_is_none_in_a_ranked_game():
    code = open_table(people(2), ranked=True)
    assert refused(code, sitters(code)[sitting(code).match.due.seats[0]]) == "forbidden"
