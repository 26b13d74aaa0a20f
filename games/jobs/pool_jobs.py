"""The work that runs in processes of its own: bots, hints and picked deals."""

import contextlib
import json
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from random import Random
from types import FrameType
from typing import Any

from games.engine import registry
from games.engine.dealing import chance_entry
from games.engine.entries import ChanceEntry
from games.engine.game import Json, View
from games.engine.match import Match, Position
from games.engine.selfplay import Policy, play_out


def end_with_parent() -> None:
    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, args=(multiprocessing.parent_process(),), daemon=True).start()


def open_up(niceness: int = 5) -> None:
    end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with contextlib.suppress(AttributeError):
        # Thinking yields the processor to the workers that carry people's moves.
        os.nice(niceness)


def _processor_time() -> float:
    """With that of the programs that a job ran, such as a chess engine."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def timed(seconds: float, work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """The result and the processor time it took, or TimeoutError after `seconds`."""

    def overrun(number: int, frame: FrameType | None) -> None:
        raise TimeoutError(f"{work.__name__} took more than {seconds} s")

    can_interrupt = hasattr(signal, "setitimer")
    if can_interrupt:
        signal.signal(signal.SIGALRM, overrun)
        signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        started = _processor_time()
        return work(*arguments), _processor_time() - started
    finally:
        if can_interrupt:
            signal.setitimer(signal.ITIMER_REAL, 0)


def daily_seed(seed: str, view: View) -> str:
    """In a game of the day, a bot meets the same view with the same move for everybody."""
    return seed + json.dumps(view, sort_keys=True)


def choose(name: str, rules: int, bot: str, view: View, legal: list[str], seed: str | None) -> str:
    return registry.find(name, rules).choose(bot, view, legal, Random(seed))


def hint(name: str, rules: int, view: View, legal: list[str]) -> Json:
    return registry.find(name, rules).hint(view, legal, Random(0))


def pick(name: str, rules: int, position: Position, seed: str) -> ChanceEntry:
    return chance_entry(Match(registry.find(name, rules), position), seed)


def daily_score(name: str, seed: str) -> int:
    """The strongest bot's score in the game of the day, against the bots that people meet."""
    game = registry.find(name)
    assert game.daily is not None
    assert game.daily.score is not None

    def policy(bot: str) -> Policy:
        return lambda view, legal, _rng: game.choose(
            bot, view, legal, Random(daily_seed(seed, view))
        )

    players = [policy(bot) for bot in (game.levels[-1], *game.daily.bots)]
    *_earlier, last = play_out(Match.begin(game, len(players), game.daily.options), players, seed)
    return game.daily.score(last[1].state, 0)
