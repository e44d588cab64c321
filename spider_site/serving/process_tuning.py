"""Tunes the file limit, the garbage collector and the GIL for thousands of sockets."""

import gc
import sys
from contextlib import suppress
from time import monotonic

_MOST_FILES = 1 << 20
# Young objects are collected often enough to keep those pauses short. The oldest are reached soon
# after, since Django's models and closed sockets leave cycles there.
_YOUNG_THRESHOLDS, _SOON, _NEVER = (700, 2), 2, 1 << 30


class FullCollectionPacer:
    """A callback for `gc`. Full collections stop every socket, for half a second at 1,000 players.

    So each is put off until the last has taken only `SHARE` of the time since.
    """

    SHARE = 0.002

    def __init__(self) -> None:
        self._began = self._next_due = 0.0

    def __call__(self, phase: str, details: dict[str, int]) -> None:
        now = monotonic()
        if phase == "start":
            self._began = now
            return
        if details["generation"] == 2:
            self._next_due = now + (now - self._began) / self.SHARE
        gc.set_threshold(*_YOUNG_THRESHOLDS, _SOON if now >= self._next_due else _NEVER)


def tune_process() -> None:
    """Call once everything is imported."""
    raise_open_file_limit()
    # A full collection pauses every socket. Freezing what is loaded so far makes it shorter.
    gc.collect()
    gc.freeze()
    gc.callbacks.append(FullCollectionPacer())
    # After each system call, a thread waits up to this long to get the GIL back. A move makes
    # several such calls, and a rush of uploads makes hundreds.
    sys.setswitchinterval(0.0002)


def raise_open_file_limit() -> None:
    """The usual soft limit on open files is 1,024."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _MOST_FILES if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError):  # macOS refuses what it calls unlimited
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
