"""Settings of the process itself that matter once it holds thousands of sockets."""

import gc
import sys
from contextlib import suppress

_MOST_FILES = 1 << 20


def tune_process() -> None:
    """Call once everything is imported."""
    raise_open_file_limit()
    # A full collection stops every socket while it visits every object, so spare it the modules.
    gc.collect()
    gc.freeze()
    # Collect seldom, but soon reach the old generations, where closed sockets wait in cycles.
    gc.set_threshold(20_000, 2, 2)
    # How long the event loop or a database thread waits for a busy interpreter, after each system
    # call. A move makes several, and a rush of uploads hundreds.
    sys.setswitchinterval(0.0002)


def raise_open_file_limit() -> None:
    """The usual soft limit on open files is 1,024."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _MOST_FILES if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError):  # macOS refuses what it calls unlimited
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
