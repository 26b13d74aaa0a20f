"""The levels and styles. Their strength is measured in the benchmarks."""

from random import Random

import pytest

from games.rules.kon import GAME, odds
from tests.rules.kon.playing import seeded_game, with_hidden_cards_redealt
from tests.rules.kon.scripts import Script
from tests.rules.kon.test_empty_deck import deck_flipped_away, with_a_discard

BOTS = [*GAME.levels, *GAME.styles]


def choice(bot, match):
    seat = match.due.seats[0]
    return GAME.choose(bot, match.view(seat), match.legal(seat), Random(0))


@pytest.mark.parametrize("bot", BOTS)
def test_a_choice_is_legal_and_does_not_depend_on_hidden_cards(bot):
    matches = [m for seed in range(10) for _, m, _ in seeded_game(seed)[1][::17] if m.due.seats]
    for match in [*matches, deck_flipped_away().match, with_a_discard().match]:
        seat, move = match.due.seats[0], choice(bot, match)
        assert move in match.legal(seat)
        assert choice(bot, with_hidden_cards_redealt(match, seat, Random(1))) == move


@pytest.mark.parametrize("bot", [*GAME.levels[1:], "bully"])
def test_a_leader_on_21_is_toppled(bot):
    game = Script().deal("AS TS 7S JH 8H 9H").play("play AS", "play 8H", "play TS")
    assert choice(bot, game.match) == "throw JH 0"


@pytest.mark.parametrize("bot", GAME.levels[1:])
def test_a_beaten_tower_does_not_stop(bot):
    game = Script().deal("TS TH 7S TD 9H 8H").play("play TS", "play TD", "play TH", "play 8H")
    assert choice(bot, game.play("stop").match) == "flip"


def test_the_styles_part_ways_in_one_position():
    game = Script().deal("KS TS TH 9H JH 7H 7D 7C").play("flip", "play 9H", "flip", "play JH")
    moves = [choice(style, game.match) for style in ("careful", "gambler", "bully")]
    assert moves == ["play KS", "flip", "throw KS 1"]


def test_the_risk_of_a_flip_counts_the_unseen_cards():
    game = Script().deal("TS 8S JS 7H 8H 9H").play("play TS", "play 7H", "play 8S", "stop")
    # On 18 only the three other jacks and the four queens are safe.
    assert odds.collapse_risk(game.match.view(0)) == pytest.approx(25 / 32)


def test_a_golden_ace_and_a_rescue_are_no_risk():
    assert odds.collapse_risk(Script().deal("AS").play("play AS", "stop").match.view(0)) == 0
    game = Script(rescue=True).deal("TS 7S 6S").play("play TS", "stop", "play 7S")
    assert odds.collapse_risk(game.match.view(0)) == pytest.approx(4 / 33)


def test_with_an_empty_deck_the_risk_is_that_of_the_discard():
    assert odds.collapse_risk(with_a_discard().match.view(5)) == 1 / 4
