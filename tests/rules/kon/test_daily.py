"""The deal of the day."""

from random import Random

import pytest

from games.engine.match import Match
from games.engine.selfplay import play_out
from games.rules.kon import GAME
from tests.rules.kon.scripts import Script


def scores(game):
    return [GAME.daily.score(game.match.state, seat) for seat in range(game.match.seats)]


def test_a_win_scores_by_speed_and_a_loss_by_the_rounds_played():
    game = Script(3, chips=1).round_won_by(0).round_won_by(2).round_won_by(0).round_won_by(0)
    assert scores(game) == [26, 2, 4]


def test_the_slowest_win_still_beats_the_longest_loss():
    game = Script(chips=1, ante_every=100)
    for number in range(21):
        game.round_won_by(number % 2)
    assert scores(game.round_won_by(0)) == [15, 14]


def test_a_game_given_up_in_the_lead_is_no_win():
    assert scores(Script().round_won_by(0).deal())[0] == 2


@pytest.mark.parametrize("bot", GAME.daily.bots)
def test_the_days_bots_answer_everybody_alike_whatever_their_random_numbers(bot):
    opening = Match.begin(GAME, 3, GAME.daily.options)
    for _entry, match, _events in play_out(opening, ["easy"] * 3, "day"):
        for seat in match.due.seats:
            view, legal = match.view(seat), match.legal(seat)
            assert len({GAME.choose(bot, view, legal, Random(seed)) for seed in range(2)}) == 1
