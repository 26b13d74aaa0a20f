"""Argon2, one hash at a time in each worker, whichever page or command asks for it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.contrib.auth.hashers import Argon2PasswordHasher

from background.database import release_connection

T = TypeVar("T")
_thread = ThreadPoolExecutor(1, "passwords")


class BoundedArgon2(Argon2PasswordHasher):
    # Django's own 100 MB in eight threads takes every core from live play.
    memory_cost = 32 * 1024
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _in_turn(super().encode, password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        return _in_turn(super().verify, password, encoded)

    def must_update(self, encoded: str) -> bool:
        # A costlier hash is kept: replacing it would sign the player out of their other devices.
        stored = self.decode(encoded)
        return bool(stored["memory_cost"] * stored["time_cost"] < self.memory_cost * self.time_cost)


def _in_turn(work: Callable[[str, str], T], *arguments: str) -> T:
    release_connection()
    return _thread.submit(work, *arguments).result()
