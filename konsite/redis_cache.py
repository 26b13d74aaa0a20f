"""The cache where there is Redis. While it is away, each worker counts for itself."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from konsite.cache import LocalCache

logger = logging.getLogger("kon.cache")
RETRY_SECONDS = 2.0


def _or_local(name: str) -> Callable[..., Any]:
    def method(self: "RedisOrLocalCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= RedisOrLocalCache.away_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is away, limits are counted locally: %s", error)
                RedisOrLocalCache.away_until = time.monotonic() + RETRY_SECONDS
        return getattr(self.local, name)(*args, **kwargs)

    return method


class RedisOrLocalCache(RedisCache):
    away_until = 0.0
    local = LocalCache("while-redis-is-away", {"OPTIONS": {"MAX_ENTRIES": 100_000}})
    clients: dict[str, Any] = {}

    def __init__(self, server: str | list[str], params: dict[str, Any]) -> None:
        super().__init__(server, params)
        # Django makes a cache object, and so a connection pool, for every ASGI request.
        self._cache = self.clients.setdefault(str(server), self._cache)

    add = _or_local("add")
    get = _or_local("get")
    set = _or_local("set")
    incr = _or_local("incr")
    touch = _or_local("touch")
    delete = _or_local("delete")
    get_many = _or_local("get_many")
    set_many = _or_local("set_many")
