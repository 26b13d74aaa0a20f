"""The cache in a worker's own memory."""

from django.core.cache import cache

from konsite.cache import forget_expired
from konsite.redis_cache import RedisOrLocalCache


def test_expired_keys_that_nobody_reads_again_are_dropped():
    local = RedisOrLocalCache.local if hasattr(cache, "local") else cache
    local.clear()
    for key, seconds in (("past", 0), ("present", 60), ("lasting", None)):
        local.set(key, 1, seconds)
    forget_expired()
    assert sorted(local._cache) == [local.make_key("lasting"), local.make_key("present")]
