"""Antes, pots, honour rounds and the end of the game."""

import pytest

from games.engine.texts import Refusal
from tests.rules.kon.scripts import Script

TENS_AND_NINES = "TS 9S 8S TH 9H 8H"


def all_collapse(game):
    return game.deal(TENS_AND_NINES).play(*[f"play {r}{s}" for r in "T98" for s in "SH"])


@pytest.mark.parametrize(
    ("options", "antes"), [({}, [1] * 5 + [2] * 5 + [3]), ({"ante_every": 2}, [1, 1, 2, 2, 3])]
)
def test_the_ante_rises(options, antes):
    game = Script(**options)
    pots = [game.round_won_by(number % 2)["summary"]["pot"] for number in range(len(antes))]
    assert pots == [2 * ante for ante in antes]


def test_a_short_stack_pays_what_it_has_and_wins_the_whole_pot():
    game = Script(3, chips=2, ante_every=1).round_won_by(0).round_won_by(1)
    assert game["chips"] == [2, 4, 0]


def test_a_tie_goes_to_the_earlier_seat_in_this_rounds_order():
    game = Script(3).round_won_by(0).deal("7S 8S 9S TH 8H 9H TD 8D 9D")
    game.play("stop", "play TH", "play TD", "stop", "stop")
    assert (game["summary"]["winner"], game["summary"]["reason"]) == (2, "tie")


def test_an_empty_tower_beats_a_negative_one():
    game = Script().deal("6S").play("rollback 6S 0", "stop", "stop")
    assert game["summary"]["winner"] == 1


def test_exactly_21_takes_a_chip_from_everybody_who_has_one():
    game = Script(3, chips=2).round_won_by(0).deal("AS TS")
    game.play("play AS", "stop", "stop", "play TS", "stop")
    assert (game["summary"]["bonus"], game["chips"]) == (1, [2, 4, 0])


def test_when_all_collapse_the_pot_stays_and_nobody_leaves():
    game = all_collapse(all_collapse(Script(chips=1)))
    assert (game["pot"], game["honour"], game["summary"]["out"]) == (2, [0, 1], [])
    assert game.round_won_by(1).places() == [2, 1]


def test_an_honour_round_is_free_and_is_granted_every_time():
    game = Script(chips=1).round_won_by(0).round_won_by(1)
    assert game["chips"] == [1, 1]
    game.round_won_by(0).deal()
    assert (game["honour"], game["pot"], game.places()) == ([1], 1, None)


def test_a_lost_honour_round_forfeits_the_chips_gained_in_it():
    game = Script(3, chips=2).round_won_by(0).round_won_by(0).deal("JS 7S 8S TH AH 7H 9D 8D 7D")
    game.play("play 7S", "play TH", "play 9D", "play 8S", "play AH", "play 8D", "throw JS 0")
    game.play("stop", "stop")
    assert (game["summary"]["forfeits"], game["chips"]) == (1, [4, 2, 0])
    assert game["status"][2] == "out"


def test_seats_that_are_out_get_no_cards_and_never_move_first():
    game = Script(3, chips=1).round_won_by(0).round_won_by(2)
    assert game["status"][1] == "out"
    firsts = [game.round_won_by(winner)["first"] for winner in (0, 2, 0)]
    assert (firsts, game["hand_sizes"]) == ([2, 0, 2], [3, 0, 3])


def test_going_out_in_the_same_round_shares_a_place():
    game = Script(3, chips=1).round_won_by(1).round_won_by(1)
    assert game.places() == [2, 1, 2]


def test_going_out_later_is_a_better_place():
    game = Script(4, chips=2).round_won_by(1).round_won_by(2)
    while not game.match.over:
        game.round_won_by(0)
    assert game.places() == [1, 2, 2, 4]


@pytest.mark.parametrize(("last_winner", "places"), [(1, [1, 1]), (0, [1, 2])])
def test_round_200_ends_the_game_by_chips(last_winner, places):
    game = Script(chips=100, ante_every=100)
    for number in range(199):
        game.round_won_by(number % 2)
    assert not game.match.over
    assert game.round_won_by(last_winner).places() == places


@pytest.mark.parametrize("options", [{"chips": 0}, {"ante_every": 101}, {"rescue": 1}])
def test_options_outside_their_range_are_refused(options):
    with pytest.raises(Refusal, match="must be"):
        Script(**options)
