"""How the site connects to its database and to Redis."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

_SCHEMES = ("postgres", "postgresql", "sqlite")


def database_settings(url: str, data_dir: Path) -> dict[str, Any]:
    """With no URL, a SQLite file in the data folder."""
    if url and url.partition("://")[0] not in _SCHEMES:
        raise ImproperlyConfigured("DATABASE_URL must begin postgres:// or sqlite://")
    database: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": data_dir / "spider.sqlite3"}
    )
    if database["ENGINE"].endswith("sqlite3"):
        options: dict[str, Any] = {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 15,
        }
    else:
        database["CONN_HEALTH_CHECKS"] = True
        options = {
            # By default the pool would wait ever longer between attempts, up to minutes.
            "pool": {"min_size": 1, "max_size": 8, "timeout": 5, "reconnect_timeout": 2},
            # A server that vanishes without closing its connections is given up on.
            "connect_timeout": 5,
            "keepalives_idle": 10,
            "keepalives_interval": 2,
            "tcp_user_timeout": 10_000,
        }
    return database | {"OPTIONS": options | database.get("OPTIONS", {})}


def channel_layers(redis_url: str) -> dict[str, Any]:
    """Without Redis there is one web process, and it needs no layer to talk to itself."""
    if not redis_url:
        return {}
    host = {"address": redis_url, "socket_connect_timeout": 2, "health_check_interval": 10}
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    return {"default": {"BACKEND": backend, "CONFIG": {"hosts": [host]}}}
