"""The boards repeat a little of the rules, and must agree with the server."""

import json
from random import Random

import pytest

from games.engine import registry
from games.engine.match import Match
from games.engine.selfplay import chance_entry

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


def agrees(predicted, real):
    """None stands for a card that only the server knows."""
    if isinstance(predicted, list):
        return len(predicted) == len(real) and all(map(agrees, predicted, real))
    return predicted in (None, real)


@pytest.mark.parametrize(("name", "seats", "options", "fields"), GAMES)
def test_a_predicted_move_is_what_the_server_makes_of_it(visit, name, seats, options, fields):
    turns = list(turns_of(name, seats, options))
    assert len(turns) > 30
    visitor = visit()
    visitor.start(name, pace=None)
    predictions = json.loads(visitor.page.evaluate(PREDICT, [name, json.dumps(turns)]))
    for (_, move, real), predicted in zip(turns, predictions, strict=True):
        for field in fields.split():
            assert agrees(predicted[field], real[field]), (move, field)
