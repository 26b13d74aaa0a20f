"""What holds at every step of every game."""

import json
import re
from random import Random

import pytest

from games.engine.cards import DECK_36
from games.engine.events import visible
from games.rules.kon.state import LAST_ROUND
from tests.rules.kon.playing import seeded_game, with_hidden_cards_redealt

pytestmark = pytest.mark.parametrize("seed", range(15))


def test_chips_and_cards_are_conserved(seed):
    opening, steps = seeded_game(seed)
    for _entry, match, _events in steps:
        state = match.state
        assert min(state["chips"]) >= 0
        assert sum(state["chips"]) + state["pot"] == sum(opening.state["chips"])
        fell = (state["summary"] or {}).get("statuses", state["status"])
        standing = [t for t, s in zip(state["towers"], fell, strict=True) if s != "collapsed"]
        piles = [state["deck"], state["discard"], *state["hands"], *standing]
        assert sorted(card.lstrip("-") for pile in piles for card in pile) == sorted(DECK_36)


def test_the_game_ends_with_the_winner_holding_every_chip(seed):
    opening, steps = seeded_game(seed)
    last = steps[-1][1]
    assert last.state["round"] < LAST_ROUND
    assert last.state["chips"][last.due.places.index(1)] == sum(opening.state["chips"])


def test_no_view_or_event_shows_a_hidden_card(seed):
    opening, steps = seeded_game(seed)
    rng = Random(seed)
    for _entry, match, events in steps:
        viewer, state = rng.choice([None, *range(opening.seats)]), match.state
        hidden = {card for s, hand in enumerate(state["hands"]) if s != viewer for card in hand}
        view = match.view(viewer)
        # After a reshuffle, a collapsed tower still pictures cards that everybody has seen.
        pictured = {card.lstrip("-") for tower in view["towers"] for card in tower}
        shown = set(re.findall(r"[6-9TJQKA][SHDC]", json.dumps([view, visible(events, viewer)])))
        assert not (shown - pictured) & (hidden | set(state["deck"]))
        assert with_hidden_cards_redealt(match, viewer, rng).view(viewer) == view


def test_a_summary_accounts_for_every_chip(seed):
    opening, steps = seeded_game(seed)
    before, carried, topples = opening.state["chips"], 0, [0] * opening.seats
    for _entry, match, events in steps:
        for event in events:
            if event["type"] == "collapse" and event["by"] is not None:
                topples[event["by"]] += event["chips"]
                topples[event["seat"]] -= event["chips"]
        if summary := match.state["summary"]:
            parts, now = summary["parts"], match.state["chips"]
            moved = [sum(chips[seat] for chips in parts.values()) for seat in range(opening.seats)]
            assert moved == summary["gains"] == [a - b for a, b in zip(now, before, strict=True)]
            assert parts.get("topples", [0] * opening.seats) == topples
            assert summary["pot"] == carried - sum(parts.get("ante", []))
            assert sum(parts.get("bonus", [])) == sum(parts.get("forfeits", [])) == 0
            before, carried, topples = now, match.state["pot"], [0] * opening.seats
