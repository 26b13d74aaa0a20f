import json
import re
from random import Random

import pytest

from games.engine.cards import DECK_52, RANKS_52, SUITS
from games.engine.texts import Refusal
from games.rules.klondike import GAME, solver
from tests.rules.solo import Solo

DEALS = [(draw, seed) for draw in (1, 3) for seed in range(6)]


def position(*columns, waste="", foundations=(0, 0, 0, 0), draw=1):
    """Columns are written `face-down|face-up`; those left out are empty."""
    solo = Solo(GAME, draw=draw)
    parts = [column.rpartition("|") for column in (*columns, *[""] * 7)[:7]]
    solo.state.update(
        hidden=[part[0].split() for part in parts],
        columns=[part[2].split() for part in parts],
        stock=[],
        waste=waste.split(),
        foundations=list(foundations),
    )
    return solo


def test_the_deal_goes_row_by_row_and_the_rest_is_the_stock():
    solo = Solo(GAME, chance=" ".join(DECK_52), draw=3)
    assert solo.view["columns"] == [[DECK_52[i]] for i in (0, 7, 13, 18, 22, 25, 27)]
    assert solo.view["covered"] == list(range(7))
    assert solo.play("draw").view["waste"] == list(DECK_52[28:31])


def test_part_of_a_run_moves_and_a_card_comes_back_from_a_foundation():
    solo = position("2C|9H 8S 7H", "9D", "3H", foundations=(2, 0, 0, 0))
    solo.play("move 8S 2", "move 2S 3")
    assert solo.view["columns"][:3] == [["9H"], ["9D", "8S", "7H"], ["3H", "2S"]]
    assert (solo.view["foundations"][0], solo.view["moves"]) == (1, 2)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("move 8S 2", "alternate"),
        ("move 7H 2", "next higher"),
        ("move 8S 7", "Only a king"),
        ("move 8S 1", "already in"),
        ("move 8S f", "one at a time"),
        ("move 7H f", "from the ace"),
        ("move AD f", "top card"),
        ("move AC f", "not face up"),
        ("move 8S 8", "looks like"),
        ("finish", "cannot finish"),
        ("pass", "still a move"),
    ],
)
def test_an_illegal_move_gets_its_reason(move, reason):
    assert reason in position("AC|8S 7H", "9C", waste="AD 5D").refusal(move)


def test_a_refusal_does_not_tell_where_a_hidden_card_is():
    solo = Solo(GAME)
    cards = (solo.state["stock"][0], solo.state["hidden"][6][0])
    assert len({solo.refusal(f"move {card} f") for card in cards}) == 1


def test_undo_across_a_recycling_restores_the_exact_order():
    solo = Solo(GAME, draw=3).play(*["draw"] * 8)
    before = solo.state
    solo.play("draw", "draw")
    assert solo.view["waste"] == before["waste"][:3]
    solo.undo()
    solo.undo()
    assert solo.state == before


def test_undo_hides_a_turned_card_again():
    solo = position("2C|8S", "9D").play("move 8S 2")
    assert solo.events[1] == {"type": "turn", "column": 1, "card": "2C"}
    solo.undo()
    assert "2C" not in json.dumps([solo.view, solo.events, solo.legal])
    assert GAME.open_view(solo.state, 0)["hidden"][0] == ["2C"]


def test_a_dead_position_is_announced_and_can_be_undone():
    solo = position("3C 2C|8S", "9D").play("move 8S 2")
    assert (solo.legal, solo.view["stuck"], solo.hint()["move"]) == (["pass"], True, None)
    assert "both empty" in solo.refusal("draw")
    solo.undo()
    assert not solo.view["stuck"]


def test_finish_counts_every_move_it_makes_and_a_win_cannot_be_undone():
    solo = position("KS QH", "KH", waste="QS KD", foundations=(11, 11, 12, 13)).play("finish")
    assert (solo.match.due.places, GAME.figures(solo.state, 0)) == ([1], {"moves": 5})
    with pytest.raises(Refusal, match="over"):
        solo.undo()


def test_an_abandoned_game_is_over_and_not_won():
    solo = Solo(GAME).play("draw")
    solo.enter({"table": "resign", "seat": 0})
    assert (solo.match.over, solo.match.due.places) == (True, None)


def test_a_hint_splits_a_run_only_for_a_purpose():
    idle = position("2C|9H 8S", "3C|9D", "KS")
    assert "move 8S 2" in idle.legal
    assert idle.hint()["move"] is None
    useful = position("2C|9H 8S", "3C|9D", foundations=(0, 8, 0, 0))
    assert useful.hint() == {"move": "move 8S 2", "reason": "prepare"}


def test_a_hint_takes_a_card_back_from_a_foundation_to_turn_another():
    solo = position("2C|4H", "3C|6D", foundations=(5, 0, 0, 0))
    assert solo.hint()["move"] == "move 5S 2"
    assert solo.play("move 5S 2").hint()["move"] == "move 4H 2"


def test_a_way_out_too_deep_for_a_glance_is_hinted_and_not_called_stuck():
    solo = position(
        "KC QD JC TD 9S", "KD QS JD TS 9H", "8S 7H 6S", "9C 8H", "KH QC JH TC", "5S 7S KS|JS TH",
        waste="QH", foundations=(4, 6, 9, 8),
    )  # fmt: skip
    assert not solo.view["stuck"]
    for _ in range(7):
        solo.play(solo.hint()["move"])
    assert solo.view["covered"][5] < 3


def test_drawing_three_a_card_that_never_comes_up_is_no_use():
    assert position("2C|9H", waste="AS 5D 5H", draw=3).view["stuck"]
    assert position("2C|9H", waste="AS 5D 5H", draw=1).hint()["move"] == "draw"


@pytest.mark.parametrize(("draw", "seed"), DEALS)
def test_cards_are_conserved_and_unseen_ones_stay_on_the_server(draw, seed):
    solo, drawn = Solo(GAME, seed, draw=draw), set()
    for _ in solo.wander(Random(seed), 150):
        state = solo.state
        home = [
            r + s for s, n in zip(SUITS, state["foundations"], strict=True) for r in RANKS_52[:n]
        ]
        piles = [*state["columns"], *state["hidden"], state["stock"], state["waste"], home]
        assert sorted(card for pile in piles for card in pile) == sorted(DECK_52)
        drawn |= set(state["waste"])
        secret = set(state["stock"]).union(*state["hidden"]) - drawn
        told = json.dumps([solo.view, solo.events, solo.legal, solo.hint()])
        assert not secret & set(re.findall(r"\b\w\w\b", told))


@pytest.mark.parametrize(("draw", "seed"), DEALS)
def test_undo_retraces_a_game_exactly(draw, seed):
    Solo(GAME, seed, draw=draw).check_undo_retraces(Random(seed), 80)


@pytest.mark.parametrize(("draw", "seed"), DEALS)
@pytest.mark.slow
def test_following_hints_never_goes_in_a_circle(draw, seed):
    solo = Solo(GAME, seed, draw=draw)
    list(solo.wander(Random(seed), seed * 20))
    solo.check_hints_never_circle()


@pytest.mark.parametrize(("draw", "seed"), DEALS[::2])
@pytest.mark.slow
def test_a_winnable_deal_follows_from_its_seed_and_the_solver_wins_it(draw, seed):
    solo = Solo(GAME, seed, draw=draw, winnable=True)
    assert solo.state == Solo(GAME, seed, draw=draw, winnable=True).state
    assert solo.play(*solver.solve(solo.state)).match.due.places == [1]
