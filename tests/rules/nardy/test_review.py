import copy
import itertools

import pytest

from games.engine.review import Verdict
from games.engine.selfplay import play_out
from games.rules.nardy import GAME
from games.rules.nardy.review import reasons
from games.rules.nardy.state import position_of
from tests.rules.boards import advice, changed, played
from tests.rules.nardy.test_rules import VARIANTS, at, begun, rolled

JUDGE = GAME.judge()
ROLLS = [f"{one} {other}" for one, other in itertools.product(range(1, 7), repeat=2)]


def luck(match, dice):
    return JUDGE.luck(match.state, {"chance": dice}, rolled(match, dice).state)


def why(match, best, move):
    told = JUDGE.reason(match.state, match.due.seats[0], move, Verdict(best, 0.5, 0.1))
    return [said["text"] % said["details"] for said in told]


@pytest.mark.parametrize("variant", VARIANTS)
def test_luck_averages_zero_over_the_rolls_that_could_have_come(variant):
    opening = begun(variant, points=3)
    game = play_out(opening, ["medium", "easy"], "luck")
    due = [opening, *(match for _, match, _ in itertools.islice(game, 260) if match.due.chance)]
    between_games = next(match for match in due if GAME.between_rounds(match.state))
    for match in [*due[::15], between_games]:
        before = copy.deepcopy(match.state)
        lucks = [luck(match, dice) for dice in ROLLS]
        assert sum(first for first, _ in lucks) == pytest.approx(0, abs=1e-9)
        assert all(first == -second for first, second in lucks)
        assert match.state == before


@pytest.mark.parametrize("variant", VARIANTS)
def test_luck_is_what_the_roll_did_to_the_chances(variant):
    last_roll = changed(at(variant, {1: 1}, {6: 1}, "2 1"), turn=1, dice=[])
    assert JUDGE.chances(last_roll.state) == pytest.approx([0.25, 0.75])
    assert luck(last_roll, "6 5") == pytest.approx([-0.25, 0.25])
    assert luck(last_roll, "2 1") == pytest.approx([0.75, -0.75])


def test_a_move_leaves_nothing_to_chance():
    match = begun("short", "3 1")
    after = played(match, "8/5 6/5")
    assert JUDGE.luck(match.state, {"seat": 0, "move": "8/5 6/5"}, after.state) is None


def test_the_best_play_costs_nothing_however_it_is_spelled():
    match = begun("short", "3 1")
    for move in ("8/5 6/5", "6/5 8/5"):
        verdict = JUDGE.weigh(match.state, 0, move)
        assert (verdict.best, verdict.cost) == (move, 0)
        after = JUDGE.chances(played(match, move).state)
        assert verdict.chance == pytest.approx(after[0], abs=1e-5)


def test_a_bad_play_is_weighed_against_the_hint():
    match = begun("short", "1 3")
    verdict = JUDGE.weigh(match.state, 1, "6/3 3/2")
    assert verdict.best == advice(match, "expert")
    assert 0.04 < verdict.cost < 0.15
    assert verdict.stake == 1


def test_one_game_of_a_match_decides_only_a_part_of_it():
    single, long = (
        JUDGE.weigh(begun("short", "3 1", points=n).state, 0, "6/3 3/2") for n in (1, 7)
    )
    assert long.cost < single.cost / 2
    assert long.cost / long.stake > single.cost


@pytest.mark.parametrize(("distance", "rolls"), [(1, 11), (6, 17), (8, 6), (12, 3), (13, 0)])
def test_shots_are_those_of_the_well_known_table(distance, rolls):
    match = at("short", {1 + distance: 1}, {24: 1}, "2 1")
    assert reasons.shots(position_of(match.state, 0)) == rolls


def test_shots_mind_points_in_the_way_and_checkers_on_the_bar():
    assert reasons.shots(position_of(at("short", {9: 1, 5: 2}, {24: 1}, "2 1").state, 0)) == 4
    assert reasons.shots(position_of(at("short", {9: 1}, {25: 2}, "2 1").state, 0)) == 1


def test_reasons_in_short_nardy():
    assert why(begun("short", "3 1"), "8/5 6/5", "24/21 24/23")[-1] == (
        "The better move makes point 5."
    )
    match = at("short", {13: 1, 10: 1, 6: 13}, {24: 1, 6: 14}, "4 3")
    assert why(match, "13/10 6/2", "13/9 9/6") == []
    match = at("short", {10: 1, 9: 1, 6: 13}, {24: 1, 6: 14}, "4 3")
    assert why(match, "10/6 9/6", "10/7 7/3")[0] == (
        "This move leaves a blot that 15 of 36 rolls hit. The better one leaves no shot."
    )
    match = at("short", {24: 2, 13: 13}, {5: 1, 6: 14}, "4 3")
    assert why(match, "24/20 13/10", "13/9 13/10")[0] == (
        "The better move hits on point 20 and adds 20 to the rival's pips."
    )


def test_reasons_in_long_nardy():
    match = at("long", {24: 12, 14: 2, 10: 1}, {24: 15}, "5 3")
    assert why(match, "14/9 14/11", "10/5 5/2") == [
        "Points in a row in the rival's way: 3 after the better move, 1 after this one.",
        "Numbers with which the rival can leave the head: "
        "3 after the better move, 6 after this one.",
    ]
    match = at("long", {6: 2, 2: 2, 1: 2}, {6: 6}, "2 1")
    assert why(match, "2/off 1/off", "6/4 4/3") == [
        "Checkers borne off: 11 after the better move, 9 after this one."
    ]
