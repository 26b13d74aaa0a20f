"""Work that writes many times in a row gives way to this worker's moves.

A thread that lets go of SQLite's write lock can take it again before a waiting move has woken.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT_SECONDS = 0.06
"""A busy site always has a move under way, and the other work must still get done."""

_changed = threading.Condition()
_moves = 0


@contextmanager
def moving() -> Iterator[None]:
    global _moves
    with _changed:
        _moves += 1
    try:
        yield
    finally:
        with _changed:
            _moves -= 1
            _changed.notify_all()


def let_moves_pass() -> bool:
    """Call it outside a transaction. It says whether the way is clear."""
    with _changed:
        return _changed.wait_for(lambda: not _moves, LONGEST_WAIT_SECONDS)
