"""Kon's judge, mostly through the released `Reviewer`, which lays its verdicts out by round."""

import json
from functools import cache
from random import Random

import pytest

from benchmarks.kon_review import played, review
from games.engine import records
from games.rules.kon import GAME
from games.rules.kon.review import luck, words
from games.rules.kon.state import living
from tests.rules.kon.playing import restless, with_hidden_cards_redealt
from tests.rules.kon.scripts import Script
from tests.rules.kon.test_empty_deck import with_a_discard

SHORT = {"chips": 2, "ante_every": 1}


def last_round(game):
    replayed = list(records.replay(game.record))
    steps = [(i, replayed[i][1].state, entry) for i, entry in enumerate(game.record["log"])]
    opening = max(i for i, state, entry in steps if "chance" in entry and not state["awaited"])
    return steps[opening:]


def judged(game, seat=0):
    return GAME.reviewer.judge_round(last_round(game), seat)


def said(message):
    return message["text"] % message["details"]


@cache
def reviewed(seed):
    seats = 2 + seed % 3
    rounds, places = played([restless] * seats, SHORT | {"rescue": seed % 2 == 0}, str(seed))
    judged = [GAME.reviewer.judge_round(steps, 0) for steps in rounds]
    return rounds, GAME.reviewer.sum_up(judged, places, 0)


@pytest.mark.parametrize("seed", range(4))
def test_a_review_covers_my_moves_and_adds_up_to_the_result(seed):
    rounds, whole = reviewed(seed)
    mine = [
        (i, entry["move"]) for steps in rounds for i, _, entry in steps if entry.get("seat") == 0
    ]
    assert json.loads(json.dumps(whole)) == whole
    assert [(move["at"], move["move"]) for move in whole["moves"]] == mine
    assert all(0 <= move["cost"] <= 1 and 0 <= move["risk"] <= 1 for move in whole["moves"])
    parts = sum(whole[part] for part in ("start", "luck", "skill", "rivals"))
    assert parts == pytest.approx(whole["result"])
    assert whole["chances"][-1][1] == whole["result"]
    assert 0 <= whole["accuracy"] < 90
    assert len(whole["turning_points"]) == 3


@pytest.mark.parametrize("seed", range(4))
def test_every_move_and_turn_of_fortune_can_be_put_in_words(seed):
    rounds, whole = reviewed(seed)
    texts = [move[key] for move in whole["moves"] for key in ("move_text", "best_text")]
    for _index, state, entry in (step for steps in rounds for step in steps):
        following, events = luck.after(state, entry)
        swings = [0.1 if seat == following["first"] else -0.1 for seat in range(len(state["sums"]))]
        for seat in living(state) if events else ():
            texts.append(words.story(state, following, events, seat, swings))
    assert all("%(" not in said(text) and "" not in text["details"].values() for text in texts)


def test_the_experts_own_game_is_flawless():
    whole = review(*played(["expert", "medium"], SHORT, "flawless"), 0)
    assert whole["accuracy"] == 100
    assert whole["skill"] > 0
    assert all(move["best"] == move["move"] for move in whole["moves"])


def test_the_medium_bots_play_is_par():
    assert review(*played(["medium", "easy"], SHORT, "par"), 0)["skill"] == 0


def test_a_reckless_flip_is_costly_and_is_told_with_its_risk():
    game = Script(chips=2).deal("TS 8S 7S 7H 8H 9H 9D").play("play TS", "stop", "play 8S", "flip")
    round_ = judged(game)
    flip, turning = round_["moves"][-1], round_["turning_points"][-1]
    assert (flip["best"], flip["sum"], flip["risk"]) == (
        "stop",
        18,
        pytest.approx(25 / 33, abs=1e-3),
    )
    assert flip["cost"] > 0.1
    assert round_["skill"] < 0
    assert turning["swing"] < -0.1
    assert said(turning) == "On 18 a flip would collapse you 76% of the time, and it did: 9♦ came."


def test_a_moves_cost_does_not_depend_on_what_the_seat_could_not_see():
    match = Script(3).deal("TS 8S JS").play("play TS", "flip", "flip").match
    states = [with_hidden_cards_redealt(match, 0, Random(seed)).state for seed in range(3)]
    steps = [[(4, state, {"seat": 0, "move": "flip"})] for state in states]
    moves = [GAME.reviewer.judge_round(each, 0)["moves"] for each in steps]
    assert moves[0] == moves[1] == moves[2]


@pytest.mark.parametrize("move", ["flip", "throw JS 1"])
def test_luck_averages_zero_over_the_cards_that_could_come(move):
    state = Script().deal("TS 8S JS").play("play TS", "flip").match.state
    lucks = []
    for card in state["deck"]:
        stacked = state | {"deck": sorted(state["deck"], key=card.__eq__)}
        lucks.append(
            GAME.reviewer.judge_round([(3, stacked, {"seat": 0, "move": move})], 0)["luck"]
        )
    assert sum(lucks) == pytest.approx(0, abs=1e-6)
    assert max(lucks) > 0.001


@pytest.mark.parametrize("move", ["flip", "rollback 6S 4"])
def test_luck_averages_zero_over_a_reshuffle(move):
    games = [with_a_discard().play(move).deal(card) for card in ("7H", "AS", "JS", "QD")]
    lucks = [GAME.reviewer.judge_round(last_round(game)[-2:], 5)["luck"] for game in games]
    assert sum(lucks) == pytest.approx(0, abs=1e-6)
    assert any(lucks)


def test_two_aces_in_hand_are_luck_for_one_seat_and_against_the_other():
    game = Script().deal("AS AH 7S 7H 8H 9H")
    assert judged(game, 0)["luck"] == pytest.approx(-judged(game, 1)["luck"])
    assert judged(game, 0)["luck"] > 0.02


def test_chances_given_up_by_resigning_count_against_skill():
    rounds = [judged(Script().deal("AS AH 7S"))]
    resigned, left_alone = (GAME.reviewer.sum_up(rounds, places, 0) for places in ([2, 1], [1, 2]))
    assert resigned["skill"] == -rounds[0]["chances"][-1][1]
    assert left_alone["skill"] == 0
    assert left_alone["rivals"] > 0.3


def test_a_game_that_ended_before_the_deal_has_an_empty_review():
    whole = GAME.reviewer.sum_up([], [1, 1], 0)
    assert (whole["moves"], whole["result"], whole["rivals"]) == ([], 0.5, 0)


def test_following_hints_is_flawless():
    def hinted(view, legal, rng):
        return GAME.hint(view, legal, rng)["move"]

    whole = review(*played([hinted, "medium", "hard"], SHORT, "hints"), 0)
    assert (whole["accuracy"], {move["grade"] for move in whole["moves"]}) == (100, {"best"})
