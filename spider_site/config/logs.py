"""Logging to standard error, as plain text or as one JSON object per line."""

import json
import logging
import re
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import DisallowedHost, ImproperlyConfigured

from game.realtime.sockets.origin import PROXY_ADVICE
from spider_site.views.errors import is_outage

_FORMATTERS: dict[str, dict[str, str]] = {
    "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
    "json": {"()": "spider_site.config.logs.JsonFormatter"},
}
_LEVELS = ("debug", "info", "warning", "error")
_LONGEST_REFUSAL = 500  # characters: the message quotes the request, which may be huge
_TOKEN_IN_PATH = re.compile(r"(/(?:password/reset/key|confirm-email|notices/stop)/)[^/\s]+")


def logging_settings(form: str, level: str) -> dict[str, Any]:
    """`level` applies to our own code. Libraries log only warnings and errors."""
    if form not in _FORMATTERS:
        raise ImproperlyConfigured(f"SPIDER_LOG_FORMAT is one of: {', '.join(_FORMATTERS)}")
    if level.lower() not in _LEVELS:
        raise ImproperlyConfigured(f"SPIDER_LOG_LEVEL is one of: {', '.join(_LEVELS)}")
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {form: _FORMATTERS[form]},
        "filters": {
            "brief": {"()": "spider_site.config.logs.ShortenRefusals"},
            "no_tokens": {"()": "spider_site.config.logs.RedactTokens"},
        },
        "handlers": {
            "console": {
                "class": "logging.StreamHandler",
                "formatter": form,
                "filters": ["brief", "no_tokens"],
            }
        },
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            "game": {"level": level.upper()},
            "spider_site": {"level": level.upper()},
            "django": {"handlers": [], "level": "WARNING"},
            "django.request": {"level": "ERROR"},
            # While Redis is down, this logs a traceback every second. We report that once.
            "channels_redis.pubsub": {"level": "CRITICAL"},
            # Its warnings quote the address called, and a webhook's is a secret.
            "urllib3": {"level": "CRITICAL"},
        },
    }


class ShortenRefusals(logging.Filter):
    """Logs a refused request as one line that names our settings, with no traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security."):
            line = " ".join(record.getMessage()[:_LONGEST_REFUSAL].split())
            if record.exc_info and isinstance(record.exc_info[1], DisallowedHost):
                line = line.replace("to ALLOWED_HOSTS", "to SPIDER_ALLOWED_HOSTS")
            elif "Origin checking failed" in line:
                line = f"{line} {PROXY_ADVICE}"
            record.msg, record.args, record.exc_info = line, (), None
        elif record.name == "django.request" and record.exc_info and is_outage(record.exc_info[1]):
            line = f"A page was refused, since the database is unavailable: {record.exc_info[1]}"
            record.msg, record.args, record.exc_info = line, (), None
        return True


class RedactTokens(logging.Filter):
    """Django logs the path of a request that fails, and a reset link's path holds a secret."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django."):
            record.msg, record.args = _TOKEN_IN_PATH.sub(r"\1...", record.getMessage()), ()
        return True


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
