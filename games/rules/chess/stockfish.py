"""Stockfish over UCI, where it is installed. Every answer is None if it is absent or fails."""

import logging
import os
import shutil
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cache
from random import Random
from typing import NamedTuple

import chess
import chess.engine
from chess.engine import Limit

from games.rules.chess.state import is_reachable

logger = logging.getLogger("kon.bots")

DEBIAN_GAMES = "/usr/games"
OPTIONS = {"Threads": 1, "Hash": 16}
EXPERT_NODES = range(100_000, 150_000)
"""The count varies, so that a game against the expert cannot be replayed."""
PATIENCE_SECONDS = 5.0
"""Half of what the pool allows a job, which leaves the rest to the built-in search."""
LINGER_SECONDS = 2.0
"""A review asks again at once, and starting the program costs more than a question."""
REST_SECONDS = 120.0
"""After a failure it is left alone, so that not every move waits for a program that hangs."""


class Line(NamedTuple):
    moves: list[chess.Move]
    score: chess.engine.Score
    """For the side to move."""


def program(name: str | None = None) -> str | None:
    """The path of the program that `KON_STOCKFISH` names, by default `stockfish`."""
    name = name or os.environ.get("KON_STOCKFISH", "").strip()
    if name.lower() in ("off", "0", "false", "no"):
        return None
    places = os.pathsep.join([*os.get_exec_path(), DEBIAN_GAMES])
    path = shutil.which(name or "stockfish", path=places)
    if name and path is None:
        _warn_of_missing(name)
    return path


@cache
def _warn_of_missing(name: str) -> None:
    logger.warning("KON_STOCKFISH names %r, which is not a program that can be run.", name)


def choose(board: chess.Board, rng: Random) -> chess.Move | None:
    line = analyse(board, Limit(nodes=rng.choice(EXPERT_NODES)))
    # People think for longer than it would linger, and the pool counts its time once it has ended.
    stop()
    return line.moves[0] if line else None


def analyse(board: chess.Board, limit: Limit, first: chess.Move | None = None) -> Line | None:
    """The best line, or the best that begins with `first`. Equal questions get equal answers."""
    path = program()
    # It may crash on a position that no game can reach, and would then rest for everybody.
    if path is None or not is_reachable(board.root()):
        return None
    return _runner.analyse(path, board, limit, first)


def has_failed() -> bool:
    """Whether it is resting after a failure."""
    return time.monotonic() < _runner.resting_until


def stop() -> None:
    """End the program now, and wait until it is gone."""
    with _runner.lock:
        _runner.end()


class _Runner:
    """At most one program for each process, with a timer that always ends it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.engine: chess.engine.SimpleEngine | None = None
        self.timer: threading.Timer | None = None
        self.resting_until = 0.0

    def analyse(
        self, path: str, board: chess.Board, limit: Limit, first: chess.Move | None
    ) -> Line | None:
        with self.lock:
            if has_failed():
                return None
            deadline = time.monotonic() + PATIENCE_SECONDS
            for _attempt in range(2):
                try:
                    with self.running(path, deadline) as engine:
                        return _ask(engine, board, limit, first)
                except (chess.engine.EngineError, OSError, CancelledError) as error:
                    fault = error
                if time.monotonic() >= deadline:
                    break
            logger.warning("%s failed, and the built-in search stands in: %r", path, fault)
            self.resting_until = time.monotonic() + REST_SECONDS
            return None

    @contextmanager
    def running(self, path: str, deadline: float) -> Iterator[chess.engine.SimpleEngine]:
        try:
            if self.engine is None:
                patience = deadline - time.monotonic()
                self.engine = chess.engine.SimpleEngine.popen_uci(path, timeout=patience)
            # The library puts no time limit on a search that counts nodes.
            self.close_in(self.engine, deadline - time.monotonic())
            yield self.engine
            self.close_in(self.engine, LINGER_SECONDS)
        except BaseException:
            self.end()
            raise

    def close_in(self, engine: chess.engine.SimpleEngine, seconds: float) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = threading.Timer(seconds, engine.close)
        self.timer.start()

    def end(self) -> None:
        engine, self.engine = self.engine, None
        if self.timer:
            self.timer.cancel()
        if engine:
            engine.close()  # This kills a program that still runs.
            with suppress(TimeoutError):
                engine.returncode.result(1)


def _ask(
    engine: chess.engine.SimpleEngine, board: chess.Board, limit: Limit, first: chess.Move | None
) -> Line:
    options = {name: value for name, value in OPTIONS.items() if name in engine.options}
    # A new `game` clears the program's memory of earlier questions.
    answer = engine.play(
        board,
        limit,
        game=object(),
        info=chess.engine.INFO_SCORE | chess.engine.INFO_PV,
        root_moves=[first] if first else None,
        options=options,
    )
    if not answer.move or "score" not in answer.info:
        raise chess.engine.EngineError("it gave no move or no score")
    line = answer.info.get("pv", [])
    return Line(line if line[:1] == [answer.move] else [answer.move], answer.info["score"].relative)


_runner = _Runner()
