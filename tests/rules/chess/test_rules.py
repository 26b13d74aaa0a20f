import chess
import pytest

from games.engine.match import Match
from games.engine.texts import Refusal
from games.rules.chess import GAME
from tests.rules.boards import advice, count_moves, ending, legal, played, refusal

SHUFFLE = ("g1f3", "g8f6", "f3g1", "f6g8")


def at(fen="", **options):
    return Match.begin(GAME, 2, {"fen": fen, **options})


def test_move_counts_are_the_published_ones():
    board, counts = chess.Board(), [0] * 4

    def walk(ply):
        moves = GAME.moves({"fen": board.fen()}, ply % 2)
        counts[ply] += len(moves)
        for move in moves if ply < 3 else ():
            board.push(chess.Move.from_uci(move))
            walk(ply + 1)
            board.pop()

    walk(0)
    assert counts == [20, 400, 8902, 197281]
    assert count_moves(at(), 3) == 8902


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "through or into check"),
        ("k3r3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "out of check"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", "e1g1", "has moved"),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1h1", "two squares"),
        ("", "e1c1", "between the king and the rook"),
        ("7k/8/8/KPp4r/8/8/8/8 w - c6 0 2", "b5c6", "expose your king"),
        ("k3r3/8/8/8/8/8/P7/4K3 w - - 0 1", "a2a3", "is in check"),
        ("k2r4/8/8/8/8/8/8/4K3 w - - 0 1", "e1d1", "into check"),
        ("7k/P7/8/8/8/8/8/K7 w - - 0 1", "a7a8", "Choose what"),
        ("7k/P7/8/8/8/8/8/K7 w - - 0 1", "a7a8k", "Choose what"),
        ("", "e2e4q", "Only a pawn"),
        ("", "e7e5", "no chess piece on e7"),
        ("", "a1a2", "your own piece"),
        ("", "a1a4", "in the way"),
        ("", "g1g3", "A knight"),
        ("", "e2d3", "A pawn"),
        ("", "0000", "such as e2e4"),
    ],
)
def test_an_illegal_move_is_not_listed_and_gets_its_reason(fen, move, reason):
    assert move not in legal(at(fen))
    assert reason in refusal(at(fen), move)


def test_a_pawn_may_be_promoted_to_a_knight():
    view = played(at("8/P1k4p/8/8/8/8/8/K7 w - - 0 1"), "a7a8n").view(1)
    assert (view["board"][56], view["last"]["promoted"]) == ("N", "N")
    assert (view["moves"], view["check"]) == (["a8=N+"], "c7")


def test_the_last_move_shows_the_castling_rook_and_the_pawn_taken_en_passant():
    match = played(at("r3k3/8/8/1Pp5/8/8/8/7K w q c6 0 2"), "b5c6")
    assert match.view(0)["last"]["captured"] == [{"square": "c5", "piece": "p"}]
    assert match.view(0)["taken"] == ["p", ""]
    assert played(match, "e8c8").view(0)["last"]["rook"] == ["a8", "d8"]


@pytest.mark.parametrize(
    ("fen", "moves", "expected"),
    [
        ("", ("f2f3", "e7e5", "g2g4", "d8h4"), ("checkmate", [2, 1])),
        ("7k/8/8/6Q1/8/8/8/K7 w - - 0 1", ("g5g6",), ("stalemate", [1, 1])),
        ("7k/8/8/8/8/8/r7/KN6 w - - 0 1", ("a1a2",), ("material", [1, 1])),
        ("", SHUFFLE * 2, ("repetition", [1, 1])),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", ("a1a2",), ("no_progress", [1, 1])),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", ("a1a8",), ("checkmate", [1, 2])),
    ],
)
def test_a_game_ends_by_itself(fen, moves, expected):
    assert ending(played(at(fen), *moves)) == expected


def test_playing_on_ends_at_the_fifth_repetition():
    assert ending(played(at(play_on=True), *SHUFFLE * 4)) == ("repetition", [1, 1])


@pytest.mark.parametrize(("seat", "places"), [(0, [1, 1]), (1, [1, 2])])
def test_a_flag_against_a_lone_king_is_a_draw(seat, places):
    match, _ = at("7k/8/8/8/8/8/8/KQ6 w - - 0 1").after({"table": "flag", "seat": seat})
    assert match.due.places == places


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("nonsense", "not a FEN"),
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "one king"),
        ("P6k/8/8/8/8/8/8/K7 w - - 0 1", "first or last rank"),
        ("R6k/8/8/8/8/8/8/K7 w - - 0 1", "not to move"),
    ],
)
def test_a_bad_position_is_refused_with_the_cause(fen, cause):
    with pytest.raises(Refusal, match=cause):
        at(fen)


def test_hard_finds_a_mate_in_two_that_starts_with_a_sacrifice():
    assert advice(at("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"), "hard") == "a1a6"


def test_medium_leaves_a_defended_pawn_and_takes_a_free_queen():
    assert advice(at("4k3/8/2p5/3p4/8/8/8/3QK3 w - - 0 1"), "medium") != "d1d5"
    assert advice(played(at(), "e2e4", "e7e5", "g1f3", "d8h4"), "medium") == "f3h4"


def test_the_same_view_and_seed_give_the_same_move():
    assert len({advice(at(), "medium", seed=5) for _ in range(3)}) == 1
