"""Passwords: their length, and Argon2 one hash at a time in each worker."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.contrib.auth.password_validation import MinimumLengthValidator
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from background.database import release_connection

T = TypeVar("T")
_thread = ThreadPoolExecutor(1, "passwords")
LONGEST_PASSWORD = 256


class LengthValidator(MinimumLengthValidator):
    def validate(self, password: str, user: Any = None) -> None:
        super().validate(password, user)
        if len(password) > LONGEST_PASSWORD:
            message = _("A password is at most %(most)s characters.") % {"most": LONGEST_PASSWORD}
            raise ValidationError(message, "password_too_long")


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
