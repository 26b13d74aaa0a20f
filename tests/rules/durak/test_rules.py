import pytest

from games.engine.cards import DECK_36
from games.engine.match import Match
from games.rules.durak import GAME
from tests.rules.durak.positions import play, position, refusal


def dealt(seats, cards=DECK_36):
    return Match.begin(GAME, seats, {}).after({"chance": " ".join(cards)})[0]


def test_hands_are_blocks_from_the_top_and_seat_zero_leads_without_trumps():
    match = dealt(2)
    assert match.state["hands"] == [list(DECK_36[:6]), list(DECK_36[6:12])]
    assert (match.view(None)["trump_card"], match.due.seats) == ("AC", (0,))


def test_with_six_players_the_trump_is_shown_in_the_last_hand_and_the_lowest_trump_leads():
    view = dealt(6).view(0)
    assert (view["deck"], view["known"][5]) == (0, ["AC"])
    assert (view["attacker"], view["defender"]) == (4, 5)


def test_the_hand_sorts_itself_with_trumps_together():
    assert position("7C AS 6C 9H", "6S").view(0)["hand"] == ["9H", "AS", "6C", "7C"]


def test_several_cards_of_one_rank_are_led_in_any_order():
    match = position("6S 6H 7S", "8S 8H 8D")
    assert "attack 6S 6H" in match.legal(0)
    assert play(match, "0 attack 6H 6S").state["hands"][0] == ["7S"]


def test_of_two_players_throwing_the_last_card_one_lands_and_the_other_is_told_why():
    match = play(position("6S 6H", "8S 8H", "6D 9S"), "0 attack 6S")
    throws = {0: "6H", 2: "6D"}
    for quick, late in ((0, 2), (2, 0)):
        assert f"attack {throws[late]}" in match.legal(late)
        landed = play(match, f"{quick} attack {throws[quick]}")
        assert "too few cards" in refusal(landed, f"{late} attack {throws[late]}")
        assert throws[late] in landed.view(late)["hand"]


def test_a_race_with_room_for_both_loses_neither_card():
    match = play(position("6S 6H", "8S 8H 8D", "6D 9S"), "0 attack 6S")
    both = play(match, "2 attack 6D", "0 attack 6H")
    assert len(both.state["table"]) == 3
    assert GAME.meaning(both.state) == GAME.meaning(match.state)


def test_a_defender_with_two_cards_is_never_attacked_with_three():
    match = position("6S 6H 6D", "8S 8H")
    assert "too few cards" in refusal(match, "0 attack 6S 6H 6D")
    for answer in ("1 take", "1 beat 6S 8S"):
        assert "too few cards" in refusal(play(match, "0 attack 6S 6H", answer), "0 attack 6D")
    match = play(position("6S 6H 7S", "6D 8H 9H", "AS AH", variant="perevodnoy"), "0 attack 6S")
    assert "too few cards" in refusal(play(match, "0 attack 6H"), "1 transfer 6D")
    assert "too few cards" in refusal(play(match, "1 transfer 6D"), "0 attack 6H")


@pytest.mark.parametrize(("first", "limit", "word"), [(True, 5, "five"), (False, 6, "six")])
def test_a_bout_holds_six_cards_and_five_before_the_first_defence(first, limit, word):
    match = position("6S 6H 6D 6C 7H 7D 7C", "7S 8S 9S TS JS QS KS", first=first)
    match = play(match, "0 attack 6S 6H 6D 6C", "1 beat 6S 7S", "1 take")
    match = play(match, *["0 attack 7H", "0 attack 7D"][: limit - 4])
    assert word in refusal(match, "0 attack 7C")


def test_beating_the_last_attack_with_the_last_card_is_a_draw():
    assert play(position("6S", "7S"), "0 attack 6S", "1 beat 6S 7S").due.places == [1, 1]


def test_a_card_that_could_beat_two_or_transfer_has_a_move_for_each():
    match = play(position("7S 7H 8S 9S TS", "7C 6D", variant="perevodnoy"), "0 attack 7S 7H")
    assert match.legal(1) == ["beat 7S 7C", "beat 7H 7C", "transfer 7C", "take"]
    assert play(match, "1 beat 7H 7C").state["table"][0]["defence"] is None
    moved = play(match, "1 transfer 7C")
    assert (moved.state["attacker"], moved.state["defender"]) == (1, 0)
    assert GAME.meaning(moved.state) != GAME.meaning(match.state)


def test_a_transfer_needs_the_variant_a_later_bout_the_rank_and_no_card_beaten():
    hands = ("7S 7H 8S 9S TS", "7C AS 6D")
    assert "podkidnoy" in refusal(play(position(*hands), "0 attack 7S"), "1 transfer 7C")
    first = position(*hands, variant="perevodnoy", first=True)
    assert "first bout" in refusal(play(first, "0 attack 7S"), "1 transfer 7C")
    match = play(position(*hands, variant="perevodnoy"), "0 attack 7S 7H")
    assert "same rank" in refusal(match, "1 transfer 6D")
    assert "once you have beaten" in refusal(play(match, "1 beat 7S AS"), "1 transfer 7C")


def test_every_change_asks_the_throwers_again_and_a_taker_loses_the_turn():
    match = play(position("6S 6H 9D", "7H 8H", "AS"), "0 attack 6S", "0 pass", "2 pass")
    assert match.due.seats == (1,)
    match = play(match, "1 take", "2 pass", "0 attack 6H")
    assert match.due.seats == (0, 2)
    match = play(match, "0 pass", "2 pass")
    assert (match.state["attacker"], match.view(2)["known"][1]) == (2, ["6S", "6H"])


def test_the_attacker_refills_first_and_the_defender_last():
    match = position("6S 6H 7H 8H 9H TH", "7S", "6D 7D 8D 9D TD", deck="AS AC")
    match = play(match, "0 attack 6S", "1 beat 6S 7S", "0 pass", "2 pass")
    assert [hand[-1:] for hand in match.state["hands"]] == [["AS"], [], ["AC"]]
    assert (GAME.in_game(match.state, 1), match.state["attacker"]) == (False, 2)
    assert GAME.standings(match.state) == [2, 1, 2]


def test_those_who_leave_in_one_bout_share_a_place_before_the_durak():
    match = play(position("6S", "7H 8H", "6D"), "0 attack 6S", "2 attack 6D", "1 take")
    assert match.due.places == [1, 3, 1]
    assert GAME.figures(match.state, 1)["durak"] == 1


def test_fifty_bouts_with_nothing_drawn_or_discarded_are_a_tie():
    match = position("6S 7S 8S", "7H 8H")
    match.state["idle_bouts"] = 48
    match = play(match, "0 attack 6S", "1 take", "0 pass")
    assert not match.over
    assert play(match, "0 attack 7S", "1 take", "0 pass").due.places == [1, 1]


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], "0 pass", "your lead"),
        ([], "0 attack 8S 9C", "one rank"),
        ([], "0 attack 8S 8S", "twice"),
        ([], "0 attack AS", "not among yours"),
        ([], "0 ", "looks like"),
        ([], "0 take", "Only the defender"),
        (["0 attack 8S"], "0 attack 9C", "lies on the table"),
        (["0 attack 8S"], "0 attack 8H 8D", "one card at a time"),
        (["0 attack 8S"], "1 beat 8S 7S", "higher card"),
        (["0 attack 9C"], "1 beat 9C AS", "higher trump"),
        (["0 attack 8S"], "1 beat 8H AS", "not being attacked"),
        (["0 attack 8S"], "1 pass", "defending"),
        (["0 attack 8S 8H", "1 beat 8S AS"], "1 beat 8S 6C", "already beaten"),
    ],
)
def test_an_illegal_move_gets_its_reason(before, move, reason):
    assert reason in refusal(play(position("8S 8H 8D 9C", "7S AS 6C"), *before), move)
