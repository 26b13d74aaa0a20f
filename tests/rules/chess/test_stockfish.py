"""Finding Stockfish, and living with one that fails."""

import json
import os
import time

import chess
import pytest
from chess.engine import Limit

from games.analysis import marks
from games.engine import referee
from games.engine.match import Match
from games.rules.chess import GAME, stockfish
from tests.rules.boards import advice, played

START = Match.begin(GAME, 2, {})
HANGING_QUEEN = Match.begin(GAME, 2, {"fen": "4k3/pp6/8/3q4/4P3/8/PP5P/4K3 w - - 0 1"})


def started(log):
    return [int(line.split()[1]) for line in log.read_text().splitlines() if line.startswith("pid")]


def is_gone(pid):
    for _look in range(500):
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            return True
        time.sleep(0.02)
    return False


def test_it_is_found_where_debian_puts_it_and_can_be_switched_off(
    fake_engine, monkeypatch, tmp_path, caplog
):
    fake_engine()
    monkeypatch.delenv("KON_STOCKFISH")
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    monkeypatch.setattr(stockfish, "DEBIAN_GAMES", str(tmp_path))
    assert (GAME.all_levels[-1], GAME.judge().name) == ("expert", "stockfish")
    for setting in ("off", "misspelt-fish"):
        monkeypatch.setenv("KON_STOCKFISH", setting)
        assert (GAME.all_levels[-1], GAME.judge().name) == ("hard", "search")
    assert "misspelt-fish" in caplog.text


def test_the_referee_has_an_expert_only_with_the_program(fake_engine):
    record = json.dumps({"format": 1, "game": "chess", "seats": 2, "log": []})
    assert referee.verdict(record, "expert")["error"] == "bad_request"
    fake_engine()
    assert referee.verdict(record, "expert")["advice"] == {"0": "h2h3"}


def test_the_expert_runs_with_one_thread_and_little_memory_and_leaves_no_process(fake_engine):
    log = fake_engine()
    assert advice(START, "expert") == "h2h3"
    assert "name Threads value 1\n" in log.read_text()
    assert "name Hash value 16\n" in log.read_text()
    assert is_gone(*started(log))


def test_a_program_that_dies_once_costs_a_retry(fake_engine):
    log = fake_engine("dies once")
    assert advice(START, "expert") == "h2h3"
    assert len(started(log)) == 2


@pytest.mark.parametrize("fault", ["dies", "hangs", "mute", "cheats", "gives up"])
@pytest.mark.slow
def test_the_built_in_search_stands_in_for_a_faulty_program(fake_engine, monkeypatch, fault):
    monkeypatch.setattr(stockfish, "PATIENCE_SECONDS", 1)
    log = fake_engine(fault)
    log.touch()
    assert advice(HANGING_QUEEN, "expert") == "e4d5"
    tried = started(log)
    assert all(map(is_gone, tried))
    assert advice(HANGING_QUEEN, "expert") == "e4d5"
    assert started(log) == tried


@pytest.mark.slow
def test_a_judge_whose_program_fails_goes_by_the_name_of_the_search(fake_engine):
    fake_engine("dies")
    judge = GAME.judge()
    assert judge.name == "stockfish"
    assert judge.weigh(HANGING_QUEEN.state, 0, "a2a3").best == "e4d5"
    assert judge.name == GAME.judge().name == "search"


@pytest.mark.parametrize(
    "fen", ["4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1", "4k3/8/8/8/8/3n1n2/P7/4K3 w - - 0 1"]
)
@pytest.mark.slow
def test_an_impossible_position_never_reaches_the_program(fake_engine, fen):
    log, match = fake_engine(), Match.begin(GAME, 2, {"fen": fen})
    move = advice(match, "expert")
    record = {"format": 1, "game": "chess", "seats": 2, "options": {"fen": fen}}
    assert marks.piece(record | {"log": [{"seat": 0, "move": move}]}).judge["name"] == "search"
    assert not log.exists() and GAME.judge().name == "stockfish"


def test_a_file_that_is_no_program_is_a_fault_like_any_other(fake_engine, tmp_path):
    fake_engine()
    (tmp_path / "stockfish").write_bytes(b"\0\1\2")
    assert advice(HANGING_QUEEN, "expert") == "e4d5"


def test_an_idle_program_is_ended_and_started_again_at_need(fake_engine, monkeypatch):
    log = fake_engine()
    monkeypatch.setattr(stockfish, "LINGER_SECONDS", 0.01)
    for count in (1, 2):
        assert stockfish.analyse(chess.Board(), Limit(nodes=1))
        assert len(started(log)) == count
        assert is_gone(started(log)[-1])


@pytest.mark.slow
def test_the_real_expert_mates_in_three(real_engine):
    match = Match.begin(
        GAME, 2, {"fen": "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1"}
    )
    for _ply in range(5):
        match = played(match, advice(match, "expert"))
    assert match.due.places == [2, 1]
