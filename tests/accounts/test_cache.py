import pytest
from django.test import Client

from game.accounts.cache import FallbackCache
from tools.harness.redis import Redis

pytestmark = [pytest.mark.cluster, pytest.mark.django_db]


def test_throttles_count_in_redis_and_go_on_alone_when_it_dies(settings, tmp_path):
    def attempts(count):
        return [Client().post("/accounts/login/").status_code for _ in range(count)]

    settings.ACCOUNT_RATE_LIMITS = {"login": "2/10m/ip"}
    with Redis(tmp_path) as redis:
        backend = f"{FallbackCache.__module__}.FallbackCache"
        settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": redis.url}}
        assert attempts(3) == [200, 200, 429]
    # The count starts afresh, which shows that it was kept in Redis.
    assert attempts(3) == [200, 200, 429]
