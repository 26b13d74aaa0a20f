"""The house rule `rounds`, and those who know when the game ends."""

from copy import deepcopy
from random import Random

import pytest

from games.engine.match import Match
from games.engine.selfplay import play_out
from games.engine.texts import Refusal
from games.management.commands import verify_logs
from games.rules.kon import GAME
from games.rules.kon.game import PARTY, QUICK
from tests.rules.kon.playing import restless
from tests.rules.kon.scripts import Script, alone_on_19


def test_the_game_ends_after_its_last_round_with_everybody_ranked_by_chips():
    game = Script(3, rounds=2).round_won_by(2)
    assert game.places() is None
    assert game.round_won_by(2)["chips"] == [6, 6, 12]
    assert game.places() == [2, 2, 1]


def test_a_pot_that_nobody_won_in_the_last_round_is_left_out():
    game = Script(rounds=1).deal("TS TH TD 9S 9H 9D")
    game.play("play TS", "play 9S", "play TH", "play 9H", "play TD", "play 9D")
    assert (game["pot"], game.places()) == (2, [1, 1])


def test_a_loser_on_honour_gives_up_the_rounds_gains_and_plays_on():
    game = Script(3, chips=1, rounds=4).round_won_by(1).deal("TS 9S 7S 7H 8H 9H KS 7D 8D")
    game.play("play TS", "play 7H", "flip", "play 9S", "stop", "throw KS 1", "stop")
    assert (game["chips"], game["summary"]["forfeits"]) == ([0, 1, 2], 1)
    assert game["summary"]["out"] == []
    assert (game.deal()["status"], game["honour"]) == (["playing"] * 3, [0])


def test_one_player_with_every_chip_does_not_end_the_game():
    game = Script(chips=1, rounds=3).round_won_by(0).round_won_by(0)
    assert (game["chips"], game.places()) == ([2, 0], None)
    assert game.round_won_by(1).places() == [1, 1]


@pytest.mark.parametrize("rounds", [-1, 51, True, "8", 2.0])
def test_a_bad_number_of_rounds_is_refused_by_name(rounds):
    with pytest.raises(Refusal) as refused:
        Match.begin(GAME, 2, {"rounds": rounds})
    assert "“rounds” must be a whole number from 0 to 50" in refused.value.words(str)


@pytest.mark.parametrize("seats", [2, 6])
def test_everybody_plays_every_round_and_the_chances_add_up(seats):
    steps = list(play_out(Match.begin(GAME, seats, PARTY), [restless] * seats, "party"))
    for _entry, match, _events in steps[::5]:
        assert "out" not in match.state["status"]
        assert sum(match.state["chips"]) + match.state["pot"] == seats * PARTY["chips"]
        assert sum(GAME.judge().chances(match.state)) == pytest.approx(1)
    assert steps[-1][1].state["round"] == PARTY["rounds"]


def test_options_stored_before_the_rule_keep_their_preset_and_play_on():
    stored = QUICK | {"golden_any": False, "rescue": False}
    assert GAME.preset_of(stored).key == "quick"
    match = Script(**QUICK).deal().match
    del match.state["options"]["rounds"]
    *_, (_entry, last, _events) = play_out(match, ["hard", "medium"], "old")
    assert sorted(last.due.places) == [1, 2]


@pytest.mark.parametrize("bot", ["medium", "hard", "expert"])
@pytest.mark.parametrize(("rounds", "move"), [(0, "stop"), (8, "stop"), (1, "flip")])
def test_a_bot_risks_a_won_pot_only_when_nothing_but_21_wins_the_game(bot, rounds, move):
    match = alone_on_19(rounds)
    assert GAME.choose(bot, match.view(0), match.legal(0), Random(0)) == move


def test_the_hint_and_the_review_know_that_the_round_is_the_last():
    match = alone_on_19(1)
    hint = GAME.hint(match.view(0), match.legal(0), Random(0))
    assert (hint["move"], hint["reasons"][0]["kind"]) == ("flip", "needs 21")
    verdict = GAME.judge().weigh(match.state, 0, "stop")
    jacks = 4 / 33
    assert (verdict.best, verdict.cost) == ("flip", pytest.approx(jacks, abs=0.01))
    assert GAME.judge().chances(match.state)[0] < 0.2


def test_a_stored_position_may_lack_the_new_fields_but_not_differ():
    replayed = Script().round_won_by(0).match.position
    stored = deepcopy(replayed)
    del stored["game"]["options"]["rounds"], stored["game"]["summary"]["parts"]
    assert verify_logs.agrees(stored, replayed)
    assert not verify_logs.agrees(replayed, stored)
    stored["game"]["options"]["chips"] = 9
    assert not verify_logs.agrees(stored, replayed)
