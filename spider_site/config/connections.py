"""How the site connects to its database, its caches and Redis."""

from pathlib import Path
from typing import Any

import environ
from django.utils.translation import get_language

from spider_site.config.data_folder import DATABASE_FILE
from spider_site.config.service_urls import read_url

_SCHEMES = ("postgres", "postgresql", "sqlite")
_EXAMPLE = "postgres://user:password@host:5432/name or sqlite:////path/to/file"


def database_settings(url: str, data_dir: Path) -> dict[str, Any]:
    """With no URL, the database is a SQLite file in the data folder."""
    database: dict[str, Any] = (
        read_url("DATABASE_URL", url, _parse_database, _EXAMPLE)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": data_dir / DATABASE_FILE}
    )
    if database["ENGINE"].endswith("sqlite3"):
        database["CONN_MAX_AGE"] = None  # each thread keeps its connection
        options: dict[str, Any] = {
            # Without fullfsync, macOS leaves a commit in the drive's own cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            "transaction_mode": "IMMEDIATE",
            "timeout": 15,
        }
    else:
        # Behind PgBouncer, a server-side cursor is lost once its transaction ends.
        database |= {"CONN_HEALTH_CHECKS": True, "DISABLE_SERVER_SIDE_CURSORS": True}
        options = {
            # By default the pool would wait ever longer between attempts, up to minutes.
            "pool": {"min_size": 1, "max_size": 8, "timeout": 5, "reconnect_timeout": 2},
            # Give up on a server that vanishes without closing its connections.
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
    read_url("REDIS_URL", redis_url, _parse_redis, "redis://:password@host:6379/0")
    host = {"address": redis_url, "socket_connect_timeout": 2, "health_check_interval": 10}
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    return {"default": {"BACKEND": backend, "CONFIG": {"hosts": [host]}}}


def _parse_database(url: str) -> dict[str, Any]:
    scheme, _, rest = url.partition("://")
    if scheme.lower() not in _SCHEMES or (scheme == "sqlite" and not rest.startswith(("/", ":"))):
        raise ValueError("another database, or a host where a file should be")
    database: dict[str, Any] = environ.Env.db_url_config(url)
    if not database["NAME"] and "service" not in database.get("OPTIONS", {}):
        raise ValueError("no database is named")
    return database


def _parse_redis(url: str) -> dict[str, Any]:
    if "#" in url:
        raise ValueError("what follows would be ignored")
    from redis import ConnectionPool  # slow to import, and most sites have no Redis

    pool = ConnectionPool.from_url(url)
    pool.make_connection()  # checks the options without connecting
    return dict(pool.connection_kwargs)


def key_with_language(key: str, _prefix: str, _version: int) -> str:
    """A cache key under which each language has its own copy."""
    return f"{get_language()}:{key}"
