"""The judge of ugolki."""

from games.engine.match import Match
from games.rules.ugolki import GAME
from games.rules.ugolki.board import NAMES
from tests.rules.boards import changed, judged

CORNER = "f6 g6 h6 f7 g7 h7 f8 g8 h8"


def position(white, black, plies=0):
    pieces = dict.fromkeys(white.split(), "w") | dict.fromkeys(black.split(), "b")
    board = "".join(pieces.get(name, ".") for name in NAMES)
    return changed(Match.begin(GAME, 2, {}), board=board, moves=["pass"] * plies)


def test_the_start_is_even():
    verdict, _said = judged(Match.begin(GAME, 2, {}), "c2-d2")
    assert verdict.cost < 0.05
    assert 0.4 < verdict.chance < 0.6


def test_a_step_back_costs_and_says_so():
    match = position("a1 b1 c1 a2 b2 c2 a3 c3 e3", CORNER)
    verdict, said = judged(match, "e3-e2")
    assert verdict.cost > 0.05
    assert verdict.best in said


def test_a_longer_path_to_the_same_square_is_the_same_move():
    match = position("a1 b1 c1 a2 b2 c2 a3 b3 d2", CORNER)
    one, other = (judged(match, path)[0] for path in ("a3-c3", "a3-c3-a3-c3"))
    assert (one.chance, one.cost) == (other.chance, other.cost)


def test_staying_at_home_on_the_fortieth_move_loses():
    match = position("c3 e5 e6 f5 g5 h5 e7 e8 d8", "a4 b4 a5 b5 a6 b6 d1 e1 f1", plies=78)
    verdict, said = judged(match, "f5-f6")
    assert verdict.cost == verdict.chance > 0.2
    assert "must be empty by move 40" in said
    assert "wins by force" in said


def test_missing_the_last_step():
    match = position("e6 g6 h6 f7 g7 h7 f8 g8 h8", "a1 b1 c1 a2 b2 c2 a3 b3 e3", plies=60)
    assert judged(match, "e6-f6")[0].chance == 1
    verdict, said = judged(match, "e6-e5")
    assert verdict.cost >= 0.5
    assert "e6-f6 would have won by force." in said
