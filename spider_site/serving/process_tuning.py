"""Tunes the file limit, the garbage collector and the GIL for thousands of sockets."""

import gc
import sys
from contextlib import suppress

_MOST_FILES = 1 << 20


def tune_process() -> None:
    """Call once everything is imported."""
    raise_open_file_limit()
    # A full collection pauses every socket. Freezing what is loaded so far makes it shorter.
    gc.collect()
    gc.freeze()
    # Collect seldom, but reach the old generations soon: closed sockets leave cycles there.
    gc.set_threshold(20_000, 2, 2)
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
