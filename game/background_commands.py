"""Management commands and other programs that run beside a web process."""

import os
import subprocess
import sys
from contextlib import suppress

import psutil

LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)
_FRUGAL = {
    "OPENBLAS_NUM_THREADS": "1",
    "NUMPY_MADVISE_HUGEPAGE": "0",  # or the little that a search touches would cost 2 MB at a time
    "MALLOC_ARENA_MAX": "1",  # or each thread would keep the most that it has ever used
}


def start_command(*arguments: str) -> subprocess.Popen[bytes]:
    """At low priority."""
    process = start_module("django", *arguments)
    lower_priority(process)
    return process


def start_module(*arguments: str, stdout: int | None = None) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", *arguments],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), **_FRUGAL},
        stdin=subprocess.PIPE,  # closes when this process dies, which the child can watch for
        stdout=stdout,
        process_group=0,  # so that Ctrl+C reaches only the server
    )


def lower_priority(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:  # or its number may be another process's by now
        with suppress(psutil.Error):
            psutil.Process(process.pid).nice(LOW_PRIORITY)


def exit_with_input() -> None:
    """For a thread of the child."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
