import copy
from random import Random

import pytest

from games.engine.cards import RANKS_52
from games.engine.match import Match
from games.rules.spider import GAME
from games.rules.spider.state import pack
from tests.rules.solo import Solo

DEALS = [(suits, seed) for suits in (1, 2, 4) for seed in range(3)]
KING_TO_TWO = " ".join(rank + "S" for rank in RANKS_52[:0:-1])


def position(*columns, stock="", rest=""):
    """Columns are written `face-down|face-up`; those left out hold `rest`."""
    solo = Solo(GAME, suits=4)
    parts = [column.rpartition("|") for column in (*columns, *[rest] * 10)[:10]]
    solo.state.update(
        hidden=[part[0].split() for part in parts],
        columns=[part[2].split() for part in parts],
        stock=stock.split()[::-1],
    )
    return solo


def test_fifty_four_cards_are_dealt_row_by_row_and_five_deals_wait():
    cards = pack(4)
    solo = Solo(GAME, chance=" ".join(cards), suits=4)
    assert solo.view["columns"] == [[card] for card in cards[50:54] + cards[44:50]]
    assert (solo.view["covered"], solo.view["deals"]) == ([5] * 4 + [4] * 6, 5)
    assert solo.play("deal").events[0] == {"type": "row", "cards": cards[54:64]}


def test_a_run_of_one_suit_goes_on_any_suit():
    assert position("8S 7S", "9H").play("move 1 2 2").view["columns"][1] == ["9H", "8S", "7S"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("move 1 2 2", "one suit"),
        ("move 1 2 1", "next higher"),
        ("move 1 2 3", "so many"),
        ("move 3 2 1", "so many"),
        ("move 1 2 0", "at least one"),
        ("move 1 1 1", "already in"),
        ("move 1 11 1", "A move in Spider"),
        ("deal", "five deals"),
        ("pass", "still a move"),
    ],
)
def test_an_illegal_move_gets_its_reason(move, reason):
    assert reason in position("9S|8S 7H", "9H").refusal(move)


def test_no_deal_over_an_empty_column_unless_too_few_cards_are_left():
    assert "empty column" in position("2S " * 9 + "|5H", stock="3D " * 10).refusal("deal")
    assert all(position("2S " * 8 + "|5H", stock="3D " * 10).play("deal").view["columns"])


@pytest.mark.parametrize("move", ["move 2 1 1", "deal"])
def test_undo_brings_back_a_completed_run_and_takes_back_a_deal(move):
    solo = position(f"4D|{KING_TO_TWO}", "AS", stock="AS " * 10, rest="KH")
    before = solo.state
    solo.play(move)
    assert (solo.view["completed"], solo.view["columns"][0]) == (["S"], ["4D"])
    assert [event["type"] for event in solo.events[1:]] == ["run", "turn"]
    solo.undo()
    assert solo.state == before


def test_the_eighth_run_wins():
    solo = position(KING_TO_TWO, "AS")
    solo.state["completed"] = ["S"] * 7
    assert solo.play(solo.hint()["move"]).match.due.places == [1]


def test_a_dead_position_is_announced_and_can_be_undone():
    solo = position("2D|8S", "9H", rest="KH").play("move 1 2 1")
    assert (solo.legal, solo.view["stuck"], solo.hint()["move"]) == (["pass"], True, None)
    solo.undo()
    assert not solo.view["stuck"]


def test_a_hint_shifts_a_card_between_equal_hosts_only_for_a_purpose():
    assert position("9H 8S", "9D", rest="KC").hint()["move"] is None
    useful = position("2C|9H 8S", "TS 9D", "TH", rest="KC")
    assert useful.hint() == {"move": "move 1 2 1", "reason": "prepare"}


def test_hints_split_runs_to_allow_a_deal_without_joining_them_again():
    solo = position(KING_TO_TWO, stock="5H " * 10)
    reasons = []
    while solo.view["deals"] and len(reasons) < 20:
        reasons.append(solo.hint()["reason"])
        solo.play(solo.hint()["move"])
    assert reasons == ["fill"] * 9 + ["deal"]


@pytest.mark.parametrize(("suits", "seed"), DEALS)
def test_cards_are_conserved_and_face_down_ones_change_nothing_that_is_shown(suits, seed):
    solo = Solo(GAME, seed, suits=suits)
    for _ in solo.wander(Random(seed), 60):
        state = solo.state
        gone = [rank + suit for suit in state["completed"] for rank in RANKS_52]
        piles = [*state["columns"], *state["hidden"], state["stock"], gone]
        assert sorted(card for pile in piles for card in pile) == sorted(pack(suits))
        blanked = Match(GAME, copy.deepcopy(solo.match.position))
        for pile in (*blanked.state["hidden"], blanked.state["stock"]):
            pile[:] = ["??"] * len(pile)
        assert (blanked.view(0), blanked.legal(0)) == (solo.view, solo.legal)


@pytest.mark.parametrize(("suits", "seed"), DEALS)
def test_undo_retraces_a_game_exactly(suits, seed):
    Solo(GAME, seed, suits=suits).check_undo_retraces(Random(seed), 80)


@pytest.mark.parametrize(("suits", "seed"), DEALS)
def test_following_hints_never_goes_in_a_circle(suits, seed):
    Solo(GAME, seed, suits=suits).check_hints_never_circle()
