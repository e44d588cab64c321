"""Settings of the process itself that matter once it holds thousands of sockets."""

import sys
from contextlib import suppress

_MOST_FILES = 1 << 20


def allow_many_sockets() -> None:
    """The usual soft limit on open files is 1,024."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _MOST_FILES if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError):  # macOS refuses what it calls unlimited
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
