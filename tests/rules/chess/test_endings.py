"""The tables of endings, against the rules and known figures; and the bot that uses them."""

from random import Random

import chess
import numpy as np
import pytest

from games.engine.match import Match
from games.rules.chess import GAME, endings
from tests.rules.boards import advice, played_out
from training import chess_endings

LONGEST_MATES = {"q": 10, "r": 16, "p": 28, "bb": 19, "nb": 33}


def position(fen):
    return Match.begin(GAME, 2, {"fen": fen})


def test_the_longest_mates_are_the_known_ones():
    with np.load(endings.TABLES) as tables:
        assert {k: t[t != endings.ATTACKED].max() for k, t in tables.items()} == LONGEST_MATES


def test_the_shipped_table_is_what_the_training_makes():
    with np.load(endings.TABLES) as tables:
        assert np.array_equal(chess_endings.solve("p"), tables["p"])


@pytest.mark.parametrize("material", endings.MATERIALS)
def test_each_distance_follows_from_those_after_the_legal_moves(material):
    rng, checked = Random(material), 0
    while checked < 150:
        board, pieces = chess.Board.empty(), map(chess.Piece.from_symbol, "kK" + material.upper())
        board.set_piece_map(dict(zip(rng.sample(range(64), 4), pieces, strict=False)))
        board.turn = rng.random() < 0.5
        side = rng.random() < 0.5
        board = board if side else board.mirror()
        if not board.is_valid() or board.is_game_over():
            continue
        after = []
        for move in board.legal_moves:
            board.push(move)
            after.append(endings.plies_to_mate(board, side))
            board.pop()
        wins = [plies + 1 for plies in after if plies is not None]
        if board.turn == side:
            expected = min(wins, default=None)
        else:
            expected = None if None in after else max(wins)
        assert endings.plies_to_mate(board, side) == expected, board.fen()
        checked += 1


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/8/4k3/8/8/8/KBN5 w - - 0 1",
        "8/8/8/4k3/8/8/8/KBB5 w - - 0 1",
        "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1",
    ],
)
def test_hard_mates_against_the_longest_defence(fen):
    end = played_out(position(fen))
    assert end.due.places == [1, 2]
    assert len(end.state["moves"]) == endings.plies_to_mate(chess.Board(fen), chess.WHITE)


def test_hard_holds_a_drawn_pawn_ending():
    assert played_out(position("8/8/8/4k3/8/4K3/4P3/8 w - - 0 1")).due.places == [1, 1]


@pytest.mark.slow
def test_hard_keeps_its_spare_pieces():
    end = played_out(position("8/8/8/8/8/2k5/8/RR4K1 w - - 0 1"))
    assert (end.due.places, end.state["taken"]) == ([1, 2], ["", ""])


def test_hard_exchanges_into_a_won_ending():
    assert advice(position("3r4/4k3/8/4K3/8/8/4P3/3R4 w - - 0 1"), "hard") == "d1d8"


def test_a_mate_beyond_the_fifty_moves_is_a_draw():
    for clock, chance in ((0, 1), (90, 0.5)):
        match = position(f"8/8/8/4k3/8/8/8/KBN5 w - - {clock} 100")
        assert GAME.judge().weigh(match.state, 0, "a1b2").chance == chance
