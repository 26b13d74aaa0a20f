"""The expert's judgement and its hints. Its strength is measured in the benchmarks."""

from random import Random

import numpy as np
import pytest

from games.engine.match import Match
from games.engine.selfplay import play_out
from games.rules.kon import GAME, odds
from games.rules.kon.coach.choice import NEARLY_EQUAL
from games.rules.kon.expert import features
from games.rules.kon.expert import table as t
from games.rules.kon.expert.judge import WEIGHTS, expert
from tests.rules.kon.playing import seeded_game, with_hidden_cards_redealt
from tests.rules.kon.scripts import Script


def hint(match):
    seat = match.due.seats[0]
    return GAME.hint(match.view(seat), match.legal(seat), Random(0))


def positions():
    return [m for seed in range(10) for _, m, _ in seeded_game(seed)[1][::11] if m.due.seats]


def players_inputs(table):
    order, inputs = [0] * t.MOST_SEATS, [0.0] * features.inputs_for(t.MOST_SEATS)
    features.encode(table, order, features.line_up(table, order), False, inputs)
    return inputs


def test_the_weights_are_under_two_megabytes():
    assert WEIGHTS.stat().st_size < 2_000_000


def test_in_training_the_player_is_told_exactly_what_a_view_tells():
    for match in positions():
        view = match.view(match.due.seats[0])
        assert players_inputs(t.from_state(match.state)) == players_inputs(t.from_view(view))


def test_a_hint_is_nearly_the_experts_move_with_the_risk_and_depends_on_the_view_alone():
    for match in positions():
        seat, given = match.due.seats[0], hint(match)
        view = match.view(seat)
        advice = expert().advise(view, match.legal(seat))
        assert advice.costs[given["move"]] <= NEARLY_EQUAL * advice.stake
        assert given["risk"] == pytest.approx(odds.collapse_risk(view), abs=1e-4)
        assert 0 < given["chance"] < 1
        assert hint(with_hidden_cards_redealt(match, seat, Random(1))) == given


def test_the_chance_follows_the_chips():
    ahead, behind = (
        Script(chips=4).round_won_by(s).round_won_by(s).deal("7S 8S 9S") for s in (0, 1)
    )
    assert hint(ahead.match)["chance"] > hint(behind.match)["chance"] + 0.25


def test_a_stop_that_wins_the_game_is_seen_as_such():
    game = Script(chips=1).round_won_by(1).deal("TS 9S 7S").play("play TS", "stop", "play 9S")
    assert hint(game.match)["move"] == "stop"
    assert hint(game.match)["chance"] > 0.9


@pytest.mark.parametrize(
    "options", [{"chips": 1, "ante_every": 1}, {"chips": 100, "ante_every": 100}]
)
@pytest.mark.parametrize("seats", [2, 6])
def test_chances_are_about_even_at_the_start_under_extreme_options(seats, options):
    opening = Match.begin(GAME, seats, options)
    assert np.allclose(expert().chances(opening.state), 1 / seats, atol=0.12)
    dealt = next(play_out(opening, ["expert"] * seats, "seed"))[1]
    assert sum(expert().chances(dealt.state)) == pytest.approx(1)


def test_in_a_lost_round_it_does_not_advise_a_sure_collapse():
    game = (
        Script().deal("AS TS 7S TH 7H 8H TD").play("play AS", "play TH", "play TS", "flip", "stop")
    )
    assert hint(game.match)["move"] in ("flip", "stop")
