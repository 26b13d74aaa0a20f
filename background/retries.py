"""Running a task again after a failure that may pass."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
LONGEST_PAUSE_SECONDS = 600


class TryAgain(Exception):  # noqa: N818 - a request to the queue, not a fault
    """Raised by a task that is to run again later, at most `attempts` times in all."""

    def __init__(self, reason: str, attempts: int = 10) -> None:
        super().__init__(reason)
        self.attempts = attempts


def retrying(
    *errors: type[Exception], attempts: int = 10
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Put it under `@task()`, and these errors make the task run again later."""

    def decorate(work: Callable[P, T]) -> Callable[P, T]:
        @wraps(work)
        def attempt(*args: P.args, **kwargs: P.kwargs) -> T:
            try:
                return work(*args, **kwargs)
            except errors as error:
                raise TryAgain(repr(error), attempts) from error

        return attempt

    return decorate


def pause_after(attempt: int) -> timedelta:
    return timedelta(seconds=min(2**attempt, LONGEST_PAUSE_SECONDS))
