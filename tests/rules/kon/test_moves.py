"""What each move does to the towers, and why a move is refused."""

import pytest

from games.engine.events import visible
from games.engine.texts import Refusal
from tests.rules.kon.scripts import Script


@pytest.mark.parametrize(
    ("rank", "worth"), list(zip("6789TJQKA", [6, 7, 8, 9, 10, 2, 3, 4, 11], strict=True))
)
def test_a_card_counts_the_same_flipped_or_played(rank, worth):
    game = Script().deal(f"{rank}S 7C 8C 9C TC JC {rank}H").play(f"play {rank}S", "flip")
    assert game["sums"] == [worth, worth]
    assert game["hand_sizes"] == [2, 3]


def test_hands_are_blocks_from_the_top_starting_with_the_first_mover():
    game = Script(3).round_won_by(0).deal("6S 7S 8S 6H 7H 8H 6D 7D 8D")
    assert game["turn"] == 1
    assert [game.hand(seat)[0] for seat in range(3)] == ["6D", "6S", "6H"]
    assert (game["deck"], game["towers"], game["discard"]) == (27, [[], [], []], [])


def test_the_legal_moves_are_exactly_those_of_the_hand_and_the_open_towers():
    game = Script(3).deal("7S 8S 9S 6H JH AH").play("stop")
    assert set(game.legal()) == {
        *("flip", "stop", "play 6H", "play JH", "play AH"),
        *("throw 6H 2", "throw JH 2", "rollback 6H 1", "rollback 6H 2"),
    }


def test_the_last_player_goes_on_alone():
    game = Script().deal("7S 8S 9S JH QH KH").play("stop", "play JH", "play QH")
    assert game["turn"] == 1
    assert game.play("stop")["summary"]["winner"] == 1


@pytest.mark.parametrize(("move", "total"), [("throw 6S 1", 6), ("rollback 6S 1", -6)])
def test_a_target_draws_a_card_that_it_alone_is_shown(move, total):
    game = Script(3).deal("6S 7S 8S 7H 8H 9H 7D 8D 9D AC").play(move)
    assert (game["sums"], game["hand_sizes"]) == ([0, total, 0], [2, 4, 3])
    assert "AC" in game.hand(1)
    shown = {viewer: "AC" in str(visible(game.events, viewer)) for viewer in (0, 1, 2, None)}
    assert shown == {0: False, 1: True, 2: False, None: False}


def test_rolling_back_ones_own_tower_draws_nothing():
    game = Script().deal("6S").play("rollback 6S 0")
    assert (game["sums"], game["hand_sizes"], game["deck"]) == ([-6, 0], [2, 3], 30)


def test_a_collapse_by_ones_own_card_discards_the_tower_and_costs_no_chip():
    game = Script(3).deal("TS 9S 8S 7H 8H 9H 7D 8D 9D")
    game.play("play TS", "stop", "play 7D", "play 9S", "play 8D", "play 8S")
    assert (game["status"][0], game["sums"][0], game["chips"]) == ("collapsed", 27, [7, 7, 7])
    assert game["discard"] == ["TS", "9S", "8S"]
    assert game.play("play 9D")["summary"]["winner"] == 1


@pytest.mark.parametrize(("chips", "after"), [(8, [6, 8]), (1, [0, 0])])
def test_toppling_21_takes_a_chip_if_there_is_one_and_the_victim_draws_nothing(chips, after):
    game = Script(chips=chips).deal("AS TS 7S JH 8H 9H")
    game.play("play AS", "play 8H", "play TS", "throw JH 0")
    assert (game["status"][0], game["chips"], game.hand(0)) == ("collapsed", after, ["7S"])
    assert game["discard"] == ["AS", "TS", "JH"]


@pytest.mark.parametrize("second_ace", ["play AH", "flip"])
def test_two_aces_on_22_win_the_pot_at_once_without_a_bonus(second_ace):
    game = Script().deal("AS AH 7S 7H 8H 9H AD").play("play AS", "play 7H", second_ace)
    assert (game["summary"]["reason"], game["chips"], game["turn"]) == ("golden", [9, 7], None)


def test_a_rivals_card_can_make_a_tower_golden():
    game = Script().deal("AS AH 6S 6H 7H 8H")
    game.play("rollback 6S 0", "play 7H", "play AS", "play 8H", "play AH", "throw 6H 0")
    assert (game["summary"]["reason"], game["summary"]["winner"]) == ("golden", 0)
    assert game["hand_sizes"] == [0, 0]


@pytest.mark.parametrize(("golden_any", "winner"), [(False, 1), (True, 0)])
def test_two_aces_on_another_sum_are_golden_only_by_the_house_rule(golden_any, winner):
    game = Script(golden_any=golden_any).deal("AS AH JS")
    assert game.play("play JS", "stop", "play AS", "play AH")["summary"]["winner"] == winner


def test_22_without_two_aces_collapses():
    game = Script().deal("AS 9S JS").play("play AS", "stop", "play 9S", "play JS")
    assert game["status"][0] == "collapsed"


@pytest.mark.parametrize(
    ("rescue", "card", "total", "hand"),
    [(True, "7D", 21, ["6C"]), (True, "8D", 28, ["6C", "6H"]), (False, "7D", 27, ["6C", "6H"])],
)
def test_rescue_saves_up_to_27_with_the_first_six_in_suit_order(rescue, card, total, hand):
    game = Script(rescue=rescue).deal(f"6C 6H TS 7H 8H 9H TD {card}")
    game.play("play TS", "stop", "flip", "flip")
    assert (game["sums"][0], game.hand(0)) == (total, hand)
    assert (game["status"][0] == "collapsed") == (total > 21)


def test_a_rescued_target_still_draws_and_keeps_its_chip():
    game = Script(rescue=True).deal("TS TH 6S KH 7H 8H AC")
    game.play("play TS", "play 7H", "play TH", "throw KH 0")
    assert (game["sums"][0], game.hand(0), game["chips"]) == (18, ["AC"], [7, 7])


def test_golden_comes_before_rescue():
    game = Script(rescue=True).deal("AS AH 6S").play("play AS", "stop", "play AH")
    assert (game["summary"]["reason"], game.hand(0)) == ("golden", ["6S"])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("pass", "A move is flip"),
        ("flip 6H", "A move is flip"),
        ("play 2H", "no card"),
        ("play 7S", "not in your hand"),
        ("throw AH 2", "An ace"),
        ("throw TH 2", "Only a jack"),
        ("rollback TH 1", "Only a six"),
        ("throw 6H 1", "thrown to a rival"),
        ("throw 6H 0", "stopped tower"),
        ("rollback 6H 0", "stopped tower"),
        ("throw 6H 3", "no such seat"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(move, reason):
    game = Script(3).deal("7S 8S 9S 6H TH AH").play("stop")
    with pytest.raises(Refusal, match=reason):
        game.play(move)


def test_a_collapsed_tower_cannot_be_a_target():
    game = Script().deal("AS TS 7S JH QH 9H").play("play AS", "play 9H", "play TS", "throw JH 0")
    with pytest.raises(Refusal, match="out of the round"):
        game.play("throw QH 0")
