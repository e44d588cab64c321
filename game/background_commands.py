"""Management commands that run beside a web process, at low priority."""

import os
import subprocess
import sys
from contextlib import suppress

import psutil

LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)


def start_command(*arguments: str) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "django", *arguments],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,  # closes when this process dies, which the child can watch for
        process_group=0,  # so that Ctrl+C reaches only the server
    )
    with suppress(psutil.Error):
        psutil.Process(process.pid).nice(LOW_PRIORITY)
    return process
