"""Kon's judge: what a move costs, and how luck is told from play."""

import json
from functools import cache
from itertools import chain
from random import Random

import pytest

from benchmarks.kon_review import played, review
from games.analysis import marks, report
from games.engine.review import Verdict
from games.rules.kon import GAME
from games.rules.kon.review import luck
from tests.rules.kon.playing import restless, with_hidden_cards_redealt
from tests.rules.kon.scripts import Script
from tests.rules.kon.test_empty_deck import with_a_discard

SHORT = {"chips": 2, "ante_every": 1}
JUDGE = GAME.judge()


def judged(game, seat=0, then=()):
    record = game.record | {"log": [*game.record["log"], *then]}
    piece = marks.piece(record)
    return report.of_seat(piece.marks, piece.judge, seat, record["seats"])


def luck_of(state, entry, seat):
    by_seat = JUDGE.luck(state, entry, luck.after(state, entry)[0])
    return by_seat[seat] if by_seat else 0


def said(message):
    return message["text"] % message["details"]


@cache
def reviewed(seed):
    seats = 2 + seed % 3
    rounds, places = played([restless] * seats, SHORT | {"rescue": seed % 2 == 0}, str(seed))
    return rounds, review(rounds, places, 0)


@pytest.mark.parametrize("seed", range(4))
def test_a_review_covers_my_moves_and_adds_up_to_the_result(seed):
    rounds, whole = reviewed(seed)
    mine = [(i, entry["move"]) for i, _, entry in chain(*rounds) if entry.get("seat") == 0]
    assert json.loads(json.dumps(whole)) == whole
    assert [(move["at"], move["move"]) for move in whole["moves"]] == mine
    assert all(0 <= move["cost"] <= 1 for move in whole["moves"])
    parts = sum(whole[part] for part in ("start", "luck", "skill", "rivals"))
    assert parts == pytest.approx(whole["result"], abs=1e-3)
    assert whole["chances"][-1][1] == whole["result"]
    assert 0 <= whole["accuracy"] < 90


@pytest.mark.parametrize("seed", range(4))
def test_every_move_and_reason_can_be_put_in_words(seed):
    texts = [
        text
        for move in reviewed(seed)[1]["moves"]
        for text in (move["move_words"], move["best_words"], *move.get("reason", ()))
    ]
    assert texts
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
    flip = judged(game)["moves"][-1]
    assert (flip["best"], flip["grade"]) == ("stop", "blunder")
    assert flip["cost"] > 0.1
    assert "76%" in " ".join(map(said, flip["reason"]))


@pytest.mark.parametrize(("cost", "grade"), [(0.03, "mistake"), (0.05, "blunder")])
def test_a_small_loss_is_no_blunder_however_little_the_round_decides(monkeypatch, cost, grade):
    monkeypatch.setattr(type(JUDGE), "weigh", lambda *_: Verdict("stop", 0.5, cost, stake=0.1))
    game = Script().deal("TS 8S 7S").play("play TS")
    assert judged(game)["moves"][-1]["grade"] == grade


def test_a_moves_cost_does_not_depend_on_what_the_seat_could_not_see():
    match = Script(3).deal("TS 8S JS").play("play TS", "flip", "flip").match
    states = [with_hidden_cards_redealt(match, 0, Random(seed)).state for seed in range(3)]
    assert len({JUDGE.weigh(state, 0, "flip") for state in states}) == 1


@pytest.mark.parametrize("move", ["flip", "throw JS 1"])
def test_luck_averages_zero_over_the_cards_that_could_come(move):
    state = Script().deal("TS 8S JS").play("play TS", "flip").match.state
    stacked = (state | {"deck": sorted(state["deck"], key=card.__eq__)} for card in state["deck"])
    lucks = [luck_of(each, {"seat": 0, "move": move}, 0) for each in stacked]
    assert sum(lucks) == pytest.approx(0, abs=1e-6)
    assert max(lucks) > 0.001


@pytest.mark.parametrize("move", ["flip", "rollback 6S 4"])
def test_luck_averages_zero_over_a_reshuffle(move):
    games = [with_a_discard().play(move).deal(card) for card in ("7H", "AS", "JS", "QD")]
    shuffles = [marks.steps_of(game.record)[-1] for game in games]
    lucks = [luck_of(step.before.state, step.entry, 5) for step in shuffles]
    assert sum(lucks) == pytest.approx(0, abs=1e-6)
    assert any(lucks)


def test_two_aces_in_hand_are_luck_for_one_seat_and_against_the_other():
    game = Script().deal("AS AH 7S 7H 8H 9H")
    mine, theirs = (judged(game, seat)["split"]["luck"] for seat in (0, 1))
    assert mine == pytest.approx(-theirs, abs=1e-3)
    assert mine > 0.02


def test_chances_given_up_by_resigning_count_against_skill():
    game = Script().deal("AS AH 7S")
    resigned, left_alone = (judged(game, then=[{"table": "resign", "seat": s}]) for s in (0, 1))
    assert resigned["split"]["skill"] == -resigned["chances"][0][1]
    assert left_alone["split"]["skill"] == 0
    assert left_alone["split"]["rivals"] > 0.3


def test_a_game_that_ended_before_the_deal_has_an_empty_review():
    whole = judged(Script(), then=[{"table": "close"}])
    assert (whole["moves"], whole["split"]["result"], whole["split"]["rivals"]) == ([], 0.5, 0)


def test_following_hints_is_flawless():
    def hinted(view, legal, rng):
        return GAME.hint(view, legal, rng)["move"]

    whole = review(*played([hinted, "medium", "hard"], SHORT, "hints"), 0)
    assert (whole["accuracy"], {move["grade"] for move in whole["moves"]}) == (100, {"best"})
