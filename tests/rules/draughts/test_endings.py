"""The tables of endings against the rules, and the bot that uses them."""

from random import Random

import numpy as np
import pytest

from games.engine.match import Match
from games.rules.draughts import GAME, endings
from games.rules.draughts.board import DARK, EMPTY, after, crowned, legal
from games.rules.draughts.endings import MATERIALS, SURE
from games.rules.draughts.state import Counts
from tests.rules.boards import changed, played_out
from training import draughts_endings

PETROV = "W:WKa1,Kc1,Ke1:BKh4"


def position(fen):
    return Match.begin(GAME, 2, {"fen": fen})


def cell(board, turn):
    if not legal(board, turn):
        return -SURE
    return endings.outcome(endings.hunt(board, turn), Counts())


def test_the_shipped_tables_are_what_the_training_makes():
    with np.load(endings.TABLES) as shipped:
        for material, table in draughts_endings.solve(MATERIALS[:4]).items():
            assert np.array_equal(table, shipped[endings.key(material)])


@pytest.mark.parametrize("material", MATERIALS)
def test_each_result_follows_from_those_after_the_legal_moves(material):
    rng, (kings, men) = Random(str(material)), material
    for _position in range(200):
        king, man, lone = rng.choice(["WwB", "BbW"])
        placed = dict(zip(rng.sample(DARK, 5), lone + king * kings + man * men, strict=False))
        if any(crowned(piece, at) != piece for at, piece in placed.items()):
            continue
        board, turn = "".join(placed.get(at, EMPTY) for at in range(64)), rng.randrange(2)
        results = []
        for move in legal(board, turn):
            later = after(board, move)
            result = -cell(later, 1 - turn)
            converts = Counts().after(board, move, later).balance_plies == 0
            hunt_goes_on = kings == 4 and later.count(king) == 3
            results.append(SURE * np.sign(result) if converts and not hunt_goes_on else result)
        best = max(results, default=-SURE - 1)
        assert cell(board, turn) == best - np.sign(best), (board, turn)


@pytest.mark.parametrize("fen", [PETROV, "W:WKc1,Ke1,Kg1,Kh2:BKf6", "W:WKa1,Kc1,Ke1,h2:BKa7"])
@pytest.mark.slow
def test_hard_catches_the_lone_king_within_the_rules(fen):
    assert played_out(position(fen)).due.places == [1, 2]


def test_hard_wins_with_black_too():
    assert played_out(position("B:WKa5:BKh8,Kf8,Kd8")).due.places == [2, 1]


def test_a_lone_king_on_the_long_diagonal_holds_against_three():
    assert played_out(position("W:WKc1,Ke1,Kg1:BKf6")).due.places == [1, 1]


def test_a_win_that_needs_more_moves_than_are_left_is_a_draw():
    for moves, chance in ((0, 1), (13, 0.5)):
        match = changed(position(PETROV), hunt_moves=moves)
        assert GAME.judge().weigh(match.state, 0, "a1-b2").chance == chance
