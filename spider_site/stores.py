"""How the site connects to its database and to Redis."""

from pathlib import Path
from typing import Any

import environ


def database_settings(url: str, data_dir: Path, pool_size: int = 16) -> dict[str, Any]:
    """With no URL, a SQLite file in the data folder."""
    database: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": data_dir / "spider.sqlite3"}
    )
    if database.get("ENGINE", "").endswith("sqlite3"):
        options: dict[str, Any] = {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 15,
        }
    else:
        database["CONN_HEALTH_CHECKS"] = True
        options = {"pool": {"min_size": 2, "max_size": pool_size, "timeout": 5}}
    return database | {"OPTIONS": options | database.get("OPTIONS", {})}


def channel_layers(redis_url: str) -> dict[str, Any]:
    """Without Redis there is one web process, and it needs no layer to talk to itself."""
    if not redis_url:
        return {}
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    return {"default": {"BACKEND": backend, "CONFIG": {"hosts": [redis_url]}}}
