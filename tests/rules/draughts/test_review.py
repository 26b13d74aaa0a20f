"""The judge of draughts, on real blunders and real good moves."""

from games.engine.match import Match
from games.rules.draughts import GAME
from tests.rules.boards import judged, played


def position(moves="", fen=""):
    return played(Match.begin(GAME, 2, {"fen": fen}), *moves.split())


def test_a_sound_opening_move_costs_next_to_nothing():
    verdict, _said = judged(position(), "c3-d4")
    assert verdict.cost < 0.03
    assert 0.45 < verdict.chance < 0.55


def test_giving_a_man_away():
    verdict, said = judged(position(fen="W:Wa1,c1,e1,e3:Bb8,d8,f8,c5"), "e3-d4")
    assert verdict.cost > 0.2
    assert said.startswith("This loses a piece: e3-d4 c5:e3.")


def test_allowing_a_capture_of_two():
    verdict, said = judged(position(fen="W:Wa1,c1,c3,f2,h2:Bb8,d8,f8,h8,c5"), "c3-d4")
    assert verdict.cost > 0.2
    assert said.startswith("This allows a capture of two: c5:e3:g1.")


def test_a_sacrifice_that_wins_two_is_the_best_move_and_missing_it_costs():
    match = position(fen="W:Wa1,c1,b2,c3,a3:Ba5,c5,e7,h8,b8")
    assert judged(match, "c3-b4")[0].cost == 0
    verdict, said = judged(match, "c1-d2")
    assert verdict.cost > 0.1
    assert "could have been won: c3-b4 a5:c3 b2:d4:b6" in said


def test_leaving_the_long_diagonal_throws_away_the_win():
    verdict, said = judged(position(fen="W:WKa1,Kc1,Kg1:BKa5"), "c1-d2")
    assert verdict.chance == 1
    assert verdict.cost >= 0.5
    assert "won" in said
