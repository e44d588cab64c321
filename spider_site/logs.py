"""Logs on standard error, as text for a person or as one JSON object a line for a collector."""

import json
import logging
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ImproperlyConfigured

_FORMATTERS: dict[str, dict[str, str]] = {
    "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
    "json": {"()": "spider_site.logs.JsonFormatter"},
}
_LEVELS = ("debug", "info", "warning", "error")


def logging_settings(form: str, level: str) -> dict[str, Any]:
    """`level` applies to our own code. Libraries are heard from warnings up."""
    if form not in _FORMATTERS:
        raise ImproperlyConfigured(f"SPIDER_LOG_FORMAT is one of: {', '.join(_FORMATTERS)}")
    if level.lower() not in _LEVELS:
        raise ImproperlyConfigured(f"SPIDER_LOG_LEVEL is one of: {', '.join(_LEVELS)}")
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {form: _FORMATTERS[form]},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": form}},
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            "game": {"level": level.upper()},
            "spider_site": {"level": level.upper()},
            "django": {"handlers": [], "level": "WARNING"},
            "django.request": {"level": "ERROR"},
            # It logs a traceback a second while Redis is down, which the notifier reports once.
            "channels_redis.pubsub": {"level": "CRITICAL"},
        },
    }


class JsonFormatter(logging.Formatter):
    """Adds whatever was logged as `extra={"fields": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)
