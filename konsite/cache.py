"""The cache that holds rate limits in this worker's memory, where there is no Redis."""

from typing import Any

from django.core.cache import cache
from django.core.cache.backends.locmem import LocMemCache


class LocalCache(LocMemCache):
    """Django's own drops an expired key only when it is read, which a past minute's never is."""

    def forget_expired(self: Any) -> None:
        with self._lock:
            for key in [*filter(self._has_expired, self._expire_info)]:
                self._delete(key)


def forget_expired() -> None:
    """A periodic job, which bounds the memory and how long a limit's key names an address."""
    in_use: Any = cache
    getattr(in_use, "local", in_use).forget_expired()
