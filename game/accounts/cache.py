"""The cache in which several processes share their rate-limit counts."""

import logging
import time
from typing import Any, ClassVar

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

# How long to avoid Redis after a failure. Any lock that allauth left there expires meanwhile.
RETRY_SECONDS = 15
_FAIL_FAST = {"socket_connect_timeout": 0.5, "socket_timeout": 0.5, "retry": Retry(NoBackoff(), 0)}


def _delegated(method: str) -> Any:
    def call(self: "FallbackCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.down_until.get(self.location, 0):
            try:
                return getattr(self.shared, method)(*args, **kwargs)
            except RedisError as fault:
                logger.warning("Redis is unavailable, so this process caches alone: %s", fault)
                self.down_until[self.location] = time.monotonic() + RETRY_SECONDS
        return getattr(self.local, method)(*args, **kwargs)

    return call


class FallbackCache(BaseCache):
    """Redis while it answers, and this process's memory while it does not."""

    # On the class, since Django makes a new cache object for each thread.
    down_until: ClassVar[dict[str, float]] = {}

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.location = location
        self.shared = RedisCache(location, params | {"OPTIONS": _FAIL_FAST})
        self.local = LocMemCache(location, params)

    add = _delegated("add")
    get = _delegated("get")
    set = _delegated("set")
    touch = _delegated("touch")
    incr = _delegated("incr")
    delete = _delegated("delete")
    clear = _delegated("clear")
