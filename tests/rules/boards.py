"""Short ways to set up and play the two-seat board games."""

from random import Random

import pytest

from games.engine.match import Match
from games.engine.texts import Refusal


def played(match, *moves):
    for move in moves:
        match, _events = match.after({"seat": match.due.seats[0], "move": move})
    return match


def legal(match):
    return sorted(match.legal(match.due.seats[0]))


def refusal(match, move):
    with pytest.raises(Refusal) as caught:
        played(match, move)
    return str(caught.value)


def ending(match):
    """Why the game ended, and the places."""
    return match.view(None)["result"]["reason"], match.due.places


def advice(match, level, seed=0):
    seat = match.due.seats[0]
    return match.game.choose(level, match.view(seat), match.legal(seat), Random(seed))


def count_moves(match, depth):
    """How many ways there are to make that many moves."""
    if match.over:
        return 0
    if depth == 1:
        return len(legal(match))
    return sum(count_moves(played(match, move), depth - 1) for move in legal(match))


def changed(match, **fields):
    """The match with some fields of its state replaced."""
    return Match(match.game, match.position | {"game": match.state | fields})


def judged(match, move):
    """The verdict on a move, and its reasons as one text."""
    judge, seat = match.game.judge(), match.due.seats[0]
    verdict = judge.weigh(match.state, seat, move)
    said = judge.reason(match.state, seat, move, verdict) if verdict.cost else ()
    assert 0 <= verdict.cost <= verdict.chance <= 1
    played(match, verdict.best)
    return verdict, " ".join(words["text"] % words["details"] for words in said)


def played_out(match):
    """The end of a game between two hard bots."""
    while not match.over:
        match = played(match, advice(match, "hard"))
    return match
