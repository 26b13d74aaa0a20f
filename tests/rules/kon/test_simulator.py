"""The fast simulator that trains the expert and runs its baseline obeys the real rules."""

import pytest

from games.engine import records
from games.engine.cards import RANKS_36
from games.rules.kon.expert import table as t
from tests.rules.kon.playing import seeded_game
from tests.rules.kon.test_empty_deck import deck_flipped_away, with_a_discard
from training import kon_simulator as simulator


def comparable(table):
    """Once a seat is out, its honour and its tower mean nothing."""
    table = list(table)
    for seat in range(table[t.SEATS]):
        if table[t.STATUS + seat] == t.OUT:
            tower = t.TOWER + seat * t.RANKS
            table[t.HONOUR + seat], table[tower : tower + t.RANKS] = 0, [0] * t.RANKS
    return table


def follow(opening, steps):
    table, before, waiting = t.from_state(opening.state), opening, None
    for entry, match, _events in steps:
        if "move" in entry:
            actions = [0] * t.ACTIONS
            listed = actions[: simulator.list_actions(table, actions)]
            assert set(listed) == {t.action_of(move) for move in before.legal(entry["seat"])}
            action, deck = t.action_of(entry["move"]), before.state["deck"]
            if match.state["awaited"]:
                waiting = action
                continue
            coming = RANKS_36.index(deck[-1][0]) if deck else simulator.NO_CARD
            simulator.advance(table, action, coming)
        elif waiting is not None:
            simulator.advance(table, waiting, RANKS_36.index(entry["chance"][0]))
            waiting = None
        else:
            simulator.open_round(table)
            for seat, hand in enumerate(match.state["hands"]):
                for card in hand:
                    simulator.give(table, seat, RANKS_36.index(card[0]))
        assert comparable(table) == comparable(t.from_state(match.state))
        before = match


@pytest.mark.parametrize("seed", range(30))
def test_it_follows_a_whole_game(seed):
    follow(*seeded_game(seed))


def test_it_follows_an_empty_deck():
    for game in (
        with_a_discard().play("flip").deal("QD"),
        with_a_discard().play("rollback 6S 4").deal("AS"),
        deck_flipped_away().play("stop", "stop", "stop", "stop", "play 8S", "rollback 6S 4"),
    ):
        (_, opening, _), *steps = records.replay(game.record)
        follow(opening, steps)


def test_every_card_of_the_deck_is_equally_likely_to_come():
    table = t.from_state(seeded_game(0)[1][0][1].state)
    ranks = [simulator.next_rank(table, (place + 0.5) / 30) for place in range(30)]
    assert [ranks.count(rank) for rank in range(t.RANKS)] == table[t.DECK : t.DISCARD]
