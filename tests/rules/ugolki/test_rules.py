import pytest

from games.engine.match import Match
from games.engine.selfplay import play_out
from games.rules.ugolki import GAME
from games.rules.ugolki.board import NAMES
from tests.rules.boards import advice, changed, ending, legal, played, refusal

START = Match.begin(GAME, 2, {})
NEARLY_WHITE = "e6 g6 h6 f7 g7 h7 f8 g8 h8"
NEARLY_BLACK = "d3 a1 b1 c1 a2 b2 c2 a3 b3"


def at(white, black, plies=0):
    pieces = dict.fromkeys(white.split(), "w") | dict.fromkeys(black.split(), "b")
    board = "".join(pieces.get(name, ".") for name in NAMES)
    return changed(START, board=board, moves=["pass"] * plies)


def test_the_first_move_is_one_of_six_steps_or_six_jumps():
    steps = ["a3-a4", "b3-b4", "c3-c4", "c1-d1", "c2-d2", "c3-d3"]
    jumps = ["a2-a4", "b2-b4", "c2-c4", "b1-d1", "b2-d2", "b3-d3"]
    assert legal(START) == sorted(steps + jumps)


def test_a_chain_may_stop_anywhere_and_captures_nothing():
    match = at("b3 c3", "d4")
    assert {"b3-d3", "b3-d3-d5"} <= set(legal(match))
    view = played(match, "b3-d3-d5").view(1)
    assert view["board"] == at("d5 c3", "d4").state["board"]
    assert view["last"]["path"] == ["b3", "d3", "d5"]


def test_one_path_is_listed_for_each_end_and_any_is_accepted():
    match = at("d4", "e4 f5 d5 e6")
    assert len([move for move in legal(match) if move.endswith("f6")]) == 1
    ways = ("d4-f4-f6", "d4-d6-f6", "d4-f4-d4-d6-f6")
    assert len({played(match, way).state["board"] for way in ways}) == 1
    assert "where it began" in refusal(match, "d4-f4-f6-d6-d4")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("c3-d4", "along a rank or file"),
        ("a3-d3", "over one piece"),
        ("c3-e3", "nothing on d3"),
        ("a1-a3", "a3 is occupied"),
        ("b3-d3-d4", "never both"),
        ("f6-f5", "None of your"),
        ("pass", "only when"),
        ("c3", "Write a step"),
    ],
)
def test_an_illegal_move_gets_its_reason(move, reason):
    assert reason in refusal(START, move)


def test_a_player_with_no_move_passes():
    match = at("a1", "a2 a3 b1 c1")
    assert legal(match) == ["pass"]
    assert GAME.prompt(match.state, 0, False).move == "pass"
    assert played(match, "pass").due.seats == (1,)


def test_the_second_player_has_one_more_move_to_draw():
    match = played(at(NEARLY_WHITE, NEARLY_BLACK), "e6-f6")
    assert ending(played(match, "d3-c3")) == ("filled", [1, 1])
    assert ending(played(match, "d3-d4")) == ("filled", [1, 2])


def test_the_second_player_wins_at_once():
    assert ending(played(at(NEARLY_WHITE, NEARLY_BLACK), "e6-e5", "d3-c3")) == ("filled", [2, 1])


@pytest.mark.parametrize(
    ("white", "black", "places"),
    [("a1 d4", "e5", [2, 1]), ("d4", "e5 h8", [1, 2]), ("a1 b1 d4", "e5 h8", [1, 1])],
)
def test_a_piece_kept_at_home_loses_after_the_fortieth_move(white, black, places):
    match = played(at(white, black, 76), "d4-d5", "e5-e4", "d5-d6", "e4-e3")
    assert ending(match) == ("stayed_home", places)


def test_going_back_home_later_loses_too():
    assert ending(played(at("d3", "e5", 100), "d3-c3", "e5-e4")) == ("stayed_home", [2, 1])


@pytest.mark.parametrize(("move", "places"), [("d3-c3", [1, 1]), ("d3-d2", [1, 2])])
def test_after_eighty_moves_the_pieces_that_arrived_are_counted(move, places):
    assert ending(played(at("e6", "d3", 158), "e6-f6", move)) == ("count", places)


@pytest.mark.parametrize("seed", "abc")
def test_medium_bots_finish_the_race(seed):
    *_, (_, match, _) = play_out(START, ["medium"] * 2, seed)
    assert ending(match)[0] == "filled"


def test_hard_takes_the_last_chance_to_draw():
    assert advice(played(at(NEARLY_WHITE, NEARLY_BLACK), "e6-f6"), "hard") == "d3-c3"
