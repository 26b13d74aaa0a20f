"""The reshuffle, which chance almost never brings about."""

import pytest

from games.engine.texts import Refusal
from tests.rules.kon.scripts import Script

HANDS = "AS AH AD  AC TS TH  TD TC 9S  9H 9D 9C  8S 8H 8D  8C 7S 6S"
DECK = "JS JH JD JC QS QH  QD QC KS KH KD KC  7H 7D 7C 6H 6D 6C"


def deck_flipped_away():
    """Six seats flip three cards each, to sums of 12, 12, 13, 12, 13 and 13."""
    return Script(6).deal(f"{HANDS} {DECK}").play(*["flip"] * 18)


def with_a_discard():
    """Seat 0 has collapsed, and it is seat 5's turn."""
    return deck_flipped_away().play("play AS", "stop", "stop", "stop", "play 8S")


def test_with_no_deck_and_no_discard_there_is_no_flip():
    game = deck_flipped_away()
    assert "flip" not in game.legal()
    with pytest.raises(Refusal, match="both empty"):
        game.play("flip")


def test_with_no_deck_and_no_discard_a_target_draws_nothing():
    game = deck_flipped_away().play("stop", "stop", "stop", "stop", "play 8S", "rollback 6S 4")
    assert (game["hand_sizes"][4], game["sums"][4], game["turn"]) == (2, 15, 4)


def test_a_flip_from_an_empty_deck_waits_for_the_discard_to_be_shuffled():
    game = with_a_discard().play("flip")
    assert sorted(game.match.due.chance.cards) == ["7H", "AS", "JS", "QD"]
    assert not game.match.due.seats
    game.deal("QD")
    assert (game["sums"][5], game["deck"], game["discard"], game["turn"]) == (16, 3, [], 4)


def test_a_draw_from_an_empty_deck_waits_for_the_shuffle_too():
    game = with_a_discard().play("rollback 6S 4").deal("AS")
    assert (game.hand(4), game["deck"], game["turn"]) == (["8H", "8D", "AS"], 3, 4)


def test_the_reshuffle_must_be_of_the_discard():
    with pytest.raises(Refusal, match="exactly the 4 cards"):
        with_a_discard().play("flip").enter({"chance": "7H AS JS QS"})
