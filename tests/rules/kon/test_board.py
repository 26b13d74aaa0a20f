"""The board repeats a little of the rules for its previews and risks, and must agree with them."""

import json
import os
import shutil
import subprocess
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from games.engine.cards import DECK_36
from games.rules.kon import GAME, odds
from games.rules.kon.coach import facts
from tests.harness.site import ROOT

HOUSE_RULES = [{}, {"rescue": True}, {"golden_any": True}, {"rescue": True, "golden_any": True}]


def positions():
    """Every turn of seeded rounds in which cards are played at random."""
    rng = Random("kon board")
    for number in range(160):
        options = {"chips": 8, "ante_every": 5, "rescue": False, "golden_any": False}
        state = GAME.start(2 + number % 3, options | HOUSE_RULES[number % 4])
        state["round"], state["first"] = 1, number % 2
        GAME.deal(state, " ".join(rng.sample(DECK_36, 36)))
        while state["turn"] is not None and state["deck"]:
            seat = state["turn"]
            yield deepcopy(state)
            high = state["sums"][seat] >= 17 and rng.random() < 0.5
            GAME.play(state, seat, "stop" if high else rng.choice(GAME.moves(state, seat)))


@pytest.fixture(scope="module")
def judged():
    """Each position, its mover's view, and what the board makes of that view."""
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node is not installed")
    states = list(positions())
    asked = [{"view": GAME.view(s, s["turn"]), "legal": GAME.moves(s, s["turn"])} for s in states]
    done = subprocess.run(
        ["node", "--import", "./tests/js/page.js", "tests/js/kon-positions.js"],
        cwd=ROOT,
        input=json.dumps(asked),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    views = [one["view"] for one in asked]
    return list(zip(states, views, json.loads(done.stdout), strict=True))


def played(state, move):
    """The state after the move, the sum that its card made, and what became of that tower."""
    after = deepcopy(state)
    events = GAME.play(after, state["turn"], move)
    happened = {event.get("reason", event["type"]) for event in events}
    outcomes = {"golden": "golden", "rescue": "rescued", "collapse": "falls"}
    outcome = next((outcomes[kind] for kind in outcomes if kind in happened), "stands")
    return after, events[0]["sum"], outcome


def test_a_preview_is_what_the_move_does(judged):
    seen = Counter()
    for state, view, board in judged:
        assert len(board["previews"]) == len(GAME.moves(state, view["seat"])) - 2
        for preview in board["previews"]:
            after, total, outcome = played(state, preview["move"])
            seen[preview["outcome"], outcome] += 1
            assert preview["sum"] == total
            if predicted := preview["predicted"]:
                real = GAME.view(after, view["seat"])
                for field in ("towers", "sums", "hand", "status", "chips"):
                    assert predicted[field] == real[field]
    certain = {(outcome, outcome) for outcome in ("stands", "falls", "golden", "rescued")}
    assert set(seen) == certain | {("may-fall", "falls"), ("may-fall", "rescued")}


def test_the_risk_on_the_button_is_the_risk_of_a_flip(judged):
    for _state, view, board in judged:
        assert board["risk"] == pytest.approx(100 * odds.collapse_risk(view), abs=0.501)


def test_the_board_and_the_coach_give_the_same_chance_of_being_toppled(judged):
    risks = [
        (shown, 100 * facts.topple_risk_of(view, move))
        for _state, view, board in judged
        for move, shown in board["toppled"].items()
    ]
    assert all(abs(shown - counted) <= 0.501 for shown, counted in risks)
    assert sum(shown > 0 for shown, _counted in risks) > 300
