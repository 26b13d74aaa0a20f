"""The boards repeat a little of the rules, and must agree with the server."""

import json
from random import Random

import pytest

from games.engine import registry
from games.engine.cards import DECK_52
from games.engine.dealing import chance_entry
from games.engine.match import Match

PREDICT = """async ([game, turns]) => {
    const main = document.querySelector("script[src$='table/main.js']").src;
    const { predict } = await import(new URL(`../../games/${game}/rules.js`, main));
    return JSON.stringify(JSON.parse(turns).map(([view, move]) => predict(view, move)));
}"""
GAMES = [
    ("klondike", 1, {"draw": 3}, "columns covered foundations waste stock moves"),
    ("spider", 1, {}, "columns covered completed deals moves"),
    ("sudoku", 1, {}, "grid notes conflicts won"),
    ("durak", 3, {"variant": "perevodnoy"}, "table hand hand_sizes due defender taking"),
]


def turns_of(name, seats, options):
    """The view before, the move and the view after, in a game of hints and random moves."""
    rng, match = Random(name), Match.begin(registry.find(name), seats, options)
    match = match.after(chance_entry(match, name))[0]
    while not match.over and match.position["length"] < 200:
        seat = rng.choice(match.due.seats)
        view, legal = match.view(seat), match.legal(seat)
        hinted = seats == 1 and rng.random() < 0.8 and match.game.hint(view, legal, rng)["move"]
        move = hinted or rng.choice(legal)
        match = match.after({"seat": seat, "move": move})[0]
        # What follows the end of a bout is left to the server.
        if match.view(seat).get("table") != [] and legal != ["pass"]:
            yield view, move, match.view(seat)


def flat(value):
    return [part for item in value for part in flat(item)] if isinstance(value, list) else [value]


def face_down(view):
    unseen_stock = view.get("stock", 0) - len(view.get("seen_stock", ()))
    return sum(view.get("covered", ())) + 10 * view.get("deals", 0) + unseen_stock


def agrees(predicted, real):
    if isinstance(predicted, list) and isinstance(real, list):
        return len(predicted) == len(real) and all(map(agrees, predicted, real))
    return predicted == real or (predicted is None and real in DECK_52)


def is_right(predicted, real, turned):
    """None stands for a card that only the server knew, so for no more than the move turned up."""
    return agrees(predicted, real) and flat(predicted).count(None) <= turned


def test_a_missing_prediction_does_not_pass_for_a_hidden_card():
    assert is_right(["AS", None], ["AS", "7H"], 1)
    for predicted, real in ((None, 3), (None, ["7H"]), ([None, None], ["AS", "7H"])):
        assert not is_right(predicted, real, 1)


@pytest.mark.parametrize(("name", "seats", "options", "fields"), GAMES)
def test_a_predicted_move_is_what_the_server_makes_of_it(visit, name, seats, options, fields):
    turns = list(turns_of(name, seats, options))
    assert len(turns) > 30
    visitor = visit()
    visitor.start(name, pace=None)
    predictions = json.loads(visitor.page.evaluate(PREDICT, [name, json.dumps(turns)]))
    for (before, move, real), predicted in zip(turns, predictions, strict=True):
        turned = max(0, face_down(before) - face_down(real))
        for field in fields.split():
            assert is_right(predicted[field], real[field], turned), (move, field)
