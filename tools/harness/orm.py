"""Lets this process read and write a site's database, and announce changes through its Redis."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from django.db import connections
from django.test import override_settings

from spider_site.config.connections import channel_layers, database_settings


@contextmanager
def orm_at(env: Mapping[str, str]) -> Iterator[None]:
    """`env` is the site's environment."""
    theirs = database_settings(env.get("DATABASE_URL", ""), Path(env["SPIDER_DATA_DIR"]))
    theirs["OPTIONS"].pop("pool", None)  # it would outlive the database
    own_settings, own_connection = connections.settings["default"], connections["default"]
    connections.settings.update(connections.configure_settings({"default": theirs}))
    connections["default"] = connections.create_connection("default")
    try:
        with override_settings(CHANNEL_LAYERS=channel_layers(env.get("REDIS_URL", ""))):
            yield
    finally:
        connections["default"].close()
        connections.settings["default"], connections["default"] = own_settings, own_connection
