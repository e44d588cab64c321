"""Django's clock, in a test's hands."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone


class Clock:
    """Starts at noon on a Wednesday, and moves a millisecond whenever it is read."""

    def __init__(self, monkeypatch):
        self.moment = datetime(2026, 6, 17, 12, tzinfo=UTC)

        class Frozen(datetime):
            @classmethod
            def now(cls, tz=None):
                self.advance(milliseconds=1)
                return self.moment

        monkeypatch.setattr(timezone, "datetime", Frozen)

    def advance(self, **span):
        self.moment += timedelta(**span)
