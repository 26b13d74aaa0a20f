"""Fixtures that give a test no Stockfish, a fake one, or the real one."""

import os
import shlex
import sys
from pathlib import Path

import pytest

from games.rules.chess import stockfish


@pytest.fixture
def no_engine(monkeypatch):
    monkeypatch.setenv("KON_STOCKFISH", "off")
    monkeypatch.setattr(stockfish, "_runner", stockfish._Runner())
    yield
    stockfish.stop()


@pytest.fixture
def real_engine(no_engine, monkeypatch):
    monkeypatch.delenv("KON_STOCKFISH")
    monkeypatch.setattr(stockfish, "PATIENCE_SECONDS", 60)
    if not stockfish.program() and not os.environ.get("CI"):
        pytest.skip("Stockfish is not installed")
    assert stockfish.program()


@pytest.fixture
def fake_engine(no_engine, monkeypatch, tmp_path):
    """Installs a program that behaves as asked, and gives the file of what it was told."""

    def install(behaviour="works"):
        log, program = tmp_path / "log", tmp_path / "stockfish"
        script = Path(__file__).with_name("fake_engine.py")
        command = shlex.join(map(str, [sys.executable, "-S", script, log, behaviour]))
        program.write_text(f"#!/bin/sh\nexec {command}\n")
        program.chmod(0o755)
        monkeypatch.setenv("KON_STOCKFISH", str(program))
        return log

    return install
