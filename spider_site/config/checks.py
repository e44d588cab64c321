"""System checks for settings that would lose data, lock players out or be insecure."""

import sqlite3
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core import checks
from django.core.mail.message import sanitize_address

_SHORTEST_TOKEN = 16
_OLDEST_SQLITE = (3, 35)  # the first with RETURNING


@checks.register()
def check_configuration(**_: Any) -> list[checks.CheckMessage]:
    return [*_storage(), *_security(), *_limits(), *_mail(), *_misspellings()]


@checks.register(deploy=True)
def check_deployment(**_: Any) -> list[checks.CheckMessage]:
    if _engine() == "postgresql" and not settings.REDIS_URL:
        text = "Without Redis, each process throttles alone and hears of the others' moves late."
        return [checks.Warning(text, hint="Set REDIS_URL.", id="spider.W003")]
    return []


def _engine() -> str:
    return str(settings.DATABASES["default"]["ENGINE"]).rpartition(".")[2]


def _storage() -> Iterator[checks.CheckMessage]:
    if _engine() == "sqlite3" and settings.DATABASES["default"]["NAME"] in ("", ":memory:"):
        yield checks.Error("DATABASE_URL must name a file, not memory.", id="spider.E001")
    if _engine() == "sqlite3" and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        yield checks.Error("SQLite must be version 3.35 or later.", id="spider.E002")
    if _engine() == "postgresql" and not settings.SPIDER_SECRET_KEY:
        yield checks.Warning(
            "A process with another data folder would make another key, and log everyone out.",
            hint="Give them all one SPIDER_SECRET_KEY.",
            id="spider.W001",
        )


def _security() -> Iterator[checks.CheckMessage]:
    if settings.SPIDER_HTTPS and not settings.SPIDER_PROXIES:
        yield checks.Error(
            "SPIDER_HTTPS would redirect for ever, since no proxy is trusted to report HTTPS.",
            hint="Set SPIDER_PROXIES=1.",
            id="spider.E004",
        )
    if settings.DEBUG and (settings.SPIDER_HTTPS or settings.SPIDER_PROXIES):
        yield checks.Error("SPIDER_DEBUG shows secrets: not on a public site.", id="spider.E005")
    if 0 < len(settings.SPIDER_METRICS_TOKEN) < _SHORTEST_TOKEN:
        text = f"SPIDER_METRICS_TOKEN needs at least {_SHORTEST_TOKEN} characters."
        yield checks.Error(text, id="spider.E006")
    if "*" in settings.ALLOWED_HOSTS:
        yield checks.Warning(
            "With any host allowed, a stranger can choose where a password-reset link points.",
            hint="List your names in SPIDER_ALLOWED_HOSTS.",
            id="spider.W002",
        )


def _limits() -> Iterator[checks.CheckMessage]:
    # With less, the site would refuse every hint, every player or every visitor.
    least = {
        "SPIDER_MESSAGE_RATE": 3,
        "SPIDER_SOCKETS_PER_PLAYER": 1,
        "SPIDER_SOCKETS_PER_ADDRESS": 1,
        "SPIDER_ARRIVALS_PER_ADDRESS": 1,
        "SPIDER_PROXIES": 0,
    }
    for name, floor in least.items():
        if not getattr(settings, name) >= floor:
            yield checks.Error(f"{name} must be at least {floor}.", id="spider.E007")


def _mail() -> Iterator[checks.CheckMessage]:
    try:
        sender = sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")
    except ValueError:
        sender = ""
    if "@" not in sender:
        text = "SPIDER_EMAIL_FROM must look like Spider <spider@example.org>."
        sends = "smtp" in settings.EMAIL_BACKEND
        yield checks.CheckMessage(checks.ERROR if sends else checks.WARNING, text, id="spider.E008")
    if settings.EMAIL_HOST_PASSWORD and not (settings.EMAIL_USE_TLS or settings.EMAIL_USE_SSL):
        yield checks.Warning(
            "EMAIL_URL would send its password unencrypted, which most mail servers refuse.",
            hint="Begin it with smtp+tls://.",
            id="spider.W004",
        )


def _misspellings() -> Iterator[checks.CheckMessage]:
    for name, meant in settings.SPIDER_MISSPELLINGS.items():
        yield checks.Warning(f"{name} is ignored.", hint=f"Did you mean {meant}?", id="spider.W005")
