"""Both judges of chess, on real blunders and real good moves."""

import pytest

from games.engine.match import Match
from games.engine.review import Turn
from games.engine.search_judge import UNMARKED
from games.rules.chess import GAME
from tests.rules.boards import judged, played


@pytest.fixture(autouse=True, params=["no_engine", "real_engine"])
def either_judge(request):
    request.getfixturevalue(request.param)


def position(moves="", fen="", **options):
    return played(Match.begin(GAME, 2, {"fen": fen, **options}), *moves.split())


SCHOLAR = "e2e4 e7e5 f1c4 b8c6 d1h5"
OPPOSITION = "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1"


@pytest.mark.parametrize(
    ("match", "move", "reason"),
    [
        (position(SCHOLAR), "g8f6", "This allows mate at once: Qxf7#."),
        (position(f"{SCHOLAR} g8f6"), "h5d1", "There was mate at once: Qxf7#."),
        (position("e2e4 e7e5 g1f3"), "d8h4", "This loses the queen: 2...Qh4 3. Nxh4."),
        (position("e2e4 e7e5 g1f3 d8h4"), "d2d3", "The queen could have been won: 3. Nxh4."),
        (position(fen="7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"), "f1f7", "This is stalemate"),
        (position(fen=OPPOSITION), "e3d2", "This ending was won with best play"),
    ],
)
@pytest.mark.slow
def test_a_blunder_costs_much_and_says_why(match, move, reason):
    verdict, said = judged(match, move)
    assert verdict.cost > 0.25
    assert reason.replace(" ", "") in said.replace(" ", "")


def test_a_missed_mate_in_two_is_named_by_its_sacrifice():
    match = position(fen="r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1")
    assert judged(match, "a2a3")[1] == "There was mate in 2 moves, beginning with Qd8+."
    assert judged(match, "d5d8")[0].cost == 0


@pytest.mark.parametrize(
    ("moves", "move"),
    [("", "e2e4"), ("e2e4 e7e5", "g1f3"), (SCHOLAR, "g7g6"), ("e2e4 d7d5 e4d5", "d8d5")],
)
def test_a_book_move_costs_next_to_nothing(moves, move):
    verdict, _said = judged(position(moves), move)
    assert verdict.cost < 0.03
    assert 0.4 < verdict.chance < 0.6


@pytest.mark.slow
def test_the_same_question_gets_the_same_answer_whatever_came_between():
    first = judged(position("d2d4 d7d5"), "g2g4")
    judged(position("d2d4 d7d5 g2g4"), "c8g4")
    assert judged(position("d2d4 d7d5"), "g2g4") == first


def test_only_the_repetition_that_draws_is_a_blunder():
    fen, there_and_back = "4k3/8/8/8/8/8/8/R3K3 b - - 0 1", "e8d8 a1a2 d8e8"
    assert judged(position(there_and_back, fen), "a2a1")[0].cost == 0
    twice = f"{there_and_back} a2a1 {there_and_back}"
    verdict, said = judged(position(twice, fen), "a2a1")
    assert (verdict.cost, said) == (0.5, "This draws by repeating the position.")
    assert judged(position(twice, fen, play_on=True), "a2a1")[0].cost == 0


OPERA = (
    "e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 b1c3 c7c6 c1g5 b7b5 "
    "c3b5 c6b5 c4b5 b8d7 e1c1 a8d8 d1d7 d8d7 h1d1 e7e6 b5d7 f6d7 b3b8 d7b8 d1d8"
)


def verdict_in(game, at):
    match, turns = position(), []
    for move in game.split():
        turns.append(Turn(match.state, match.due.seats[0], move))
        match = played(match, move)
    return GAME.judge().weigh_played(turns[at], turns[at + 1 :])


@pytest.mark.slow
@pytest.mark.parametrize("number", [10, 13, 15])
def test_morphys_sacrifices_are_no_mistakes(number):
    assert verdict_in(OPERA, 2 * number - 2).cost <= UNMARKED


@pytest.mark.slow
def test_allowing_mate_is_marked_even_in_a_lost_position():
    verdict, said = judged(position(fen="1k2r3/1pp5/8/8/1n6/2b5/5PPP/3R2K1 w - - 0 1"), "d1d7")
    assert verdict.cost / verdict.stake > UNMARKED
    assert said.startswith("This allows mate at once")
