"""Periodic work that apps register. Every worker runs it, so each must be safe to run twice."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class PeriodicJob:
    work: Callable[[], object]
    seconds: float
    after_games: bool


REGISTERED: list[PeriodicJob] = []


def register(work: Callable[[], object], seconds: float, after_games: bool = False) -> None:
    """With `after_games`, the work also runs as soon as a game ends on this worker."""
    REGISTERED.append(PeriodicJob(work, seconds, after_games))
