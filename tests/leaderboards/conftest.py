from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.support.players import account


class Clock:
    """Starts at noon on a Wednesday, and moves a millisecond whenever it is read."""

    def __init__(self):
        self.moment = datetime(2026, 6, 17, 12, tzinfo=UTC)

    def now(self):
        self.advance(milliseconds=1)
        return self.moment

    def advance(self, **span):
        self.moment += timedelta(**span)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """No test here depends on the day of the week, or on how near it runs to midnight."""
    clock = Clock()

    class Frozen(datetime):
        @classmethod
        def now(cls, tz=None):
            return clock.now()

    monkeypatch.setattr(timezone, "datetime", Frozen)
    return clock


@pytest.fixture
def ada(db):
    return account("ada")


@pytest.fixture
def bob(db):
    return account("bob")


@pytest.fixture
def cy(db):
    return account("cy")
