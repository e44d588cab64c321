"""Logging that connections are turned away for lack of file descriptors."""

import logging
from time import monotonic

from twisted.logger import LogEvent, globalLogPublisher

logger = logging.getLogger(__name__)

# How Twisted reports it, in a log that Daphne throws away.
_REPORTS = ("EMFILE encountered", "Could not accept new connection")
_QUIET_SECONDS = 60


def warn_when_out_of_files() -> None:
    globalLogPublisher.addObserver(_Observer())  # type: ignore[arg-type]


class _Observer:
    def __init__(self) -> None:
        self._quiet_until = 0.0

    def __call__(self, event: LogEvent) -> None:
        reported = str(event.get("log_format")).startswith(_REPORTS)
        lacking = event.get("acceptError", "EMFILE") in ("EMFILE", "ENFILE")
        if reported and lacking and monotonic() >= self._quiet_until:
            self._quiet_until = monotonic() + _QUIET_SECONDS
            logger.error(
                "Too many open files: new connections are turned away."
                " Raise the limit (ulimit -n, or LimitNOFILE under systemd)."
            )
