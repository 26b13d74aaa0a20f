import io
import itertools

import pytest

from games.engine import files, records
from games.engine.match import Match
from games.engine.selfplay import at_random, play_out
from games.engine.texts import Refusal
from games.rules.chess import GAME

read, write = GAME.notation.read, GAME.notation.write
ABOUT = {"names": ['Маша "М"', "Петя"], "date": "2026-03-08", "url": "https://kon.test/t/1"}
ANNOTATED = """[Event "Клуб"]
[White "Иванов, Пётр"]
[Black "Ли"]
[Result "1-0"]

1.e4 {ход (не 1. d4)
[%clk 0:05:00]} e5 $1 2. Nf3!? (2. f4 exf4 (2... d5 {1-0}) 3. Nf3) 2... Nc6 ; так
3. Bc4 +- Bc5 4. 0-0 1-0
"""
MAIN_LINE = ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "O-O"]


def moves_of(record):
    return records.outcome(record).state["moves"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_an_annotated_game_opens_however_it_was_saved(encoding, newline):
    saved = io.BytesIO(ANNOTATED.replace("\n", newline).encode(encoding))
    [record] = map(files.record_of, files.listed(saved))
    assert record["players"] == ["Иванов, Пётр", "Ли"]
    assert moves_of(record) == MAIN_LINE
    assert record["log"][-1] == {"table": "resign", "seat": 1}


@pytest.mark.parametrize(
    "text",
    [
        "1. е4 е5 2. Кf3 Кс6 3. Сс4 Сс5 4. О-О",
        "1. e2–e4 e7–e5 2. ♘g1–f3 ♞c6 3.\u00a0Bc4 3… Bc5 4. o-o",
        'Мои партии (март)\n\n[Event "?"]\n1 e4 e5 2 Nf3 Nc6 3 Bc4 Bc5 4 0–0 *',
    ],
)
def test_other_spellings_of_moves_are_understood(text):
    assert [moves_of(record) for record in read(text)] == [MAIN_LINE]


@pytest.mark.parametrize("capture", ["exd6 e.p.", "exd6e.p.", "e:d6", "ed", "ed6 N"])
def test_a_pawns_capture_is_understood_as_books_print_it(capture):
    [record] = read(f"1. e4 Nf6 2. e5 d5 3. {capture} cd")
    assert moves_of(record)[-2:] == ["exd6", "cxd6"]


def test_each_game_of_a_file_keeps_its_own_result():
    text = ANNOTATED + '[Result "1/2-1/2"]\n1. d4\n[Termination "Time forfeit"]\n1. c4 0-1 1. e4 *'
    found = read(text)
    assert [records.outcome(game).due.places for game in found] == [[1, 2], [1, 1], [2, 1], None]
    assert found[2]["log"][-1] == {"table": "flag", "seat": 0}


def test_a_game_that_went_on_past_a_threefold_repetition_is_kept_whole():
    [record] = read("Nf3 Nf6 Ng1 Ng8 " * 2 + "f3 e5 g4 Qh4# 0-1")
    assert len(moves_of(record)) == 12
    assert records.outcome(record).due.places == [2, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ANNOTATED + "1. e4 e5 2. Ke3", "Game 2: the move 2. Ke3 is illegal"),
        ("1. e4 e9", "“1... e9” is not a chess move"),
        ("1. e4 oops 2. d4", "“1... oops” is not a chess move"),
        ("1. d4 d5 2. Nf3 e6 3. Nd2", "more than one piece"),
        ("1. f3 e5 2. g4 Qh4# 3. a3", "3. a3 comes after the end"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "contradicts"),
        ('[Result "0-1"] 1. e4 1-0', "Result tag differs"),
        ("1. e4\n{ e5", "line 2: “{”"),
        ("1. e4 (1. d4\n" + ANNOTATED, "Game 1, line 1: “("),
        ('[Variant "Atomic"] 1. e4', "Atomic"),
        ('[FEN "8/8"] 1. e4', "FEN tag"),
        (" \n", "no chess game"),
        ("1. e4 * " * 201, "before game 201"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(Refusal) as caught:
        read(text)
    assert message in str(caught.value)


@pytest.mark.parametrize("options", [{}, {"fen": "r3k2r/pP4pp/8/8/8/8/PP4pP/R3K2R b KQkq - 3 20"}])
def test_a_written_game_reads_back(options):
    steps = play_out(Match.begin(GAME, 2, options), [at_random] * 2, "pgn")
    log = [entry for entry, _, _ in itertools.islice(steps, 60)]
    record = {"format": 1, "game": "chess", "seats": 2, "options": options, "log": log}
    assert read(write(record, ABOUT)) == [record | {"players": ABOUT["names"]}]


def test_moves_taken_back_are_not_written():
    log = [
        {"seat": 0, "move": "e2e4"},
        {"table": "undo", "seat": 0},
        {"seat": 0, "move": "d2d4"},
        {"table": "resign", "seat": 0},
    ]
    text = write({"format": 1, "game": "chess", "seats": 2, "log": log}, ABOUT)
    assert '[Date "2026.03.08"]' in text
    assert text.endswith("\n\n1. d4 0-1\n")
