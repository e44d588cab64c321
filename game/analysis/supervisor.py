"""The worker that `spider serve` keeps beside it."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import Popen

from django.db import connection

from game.analysis import compilation, pool
from game.background_commands import lower_priority, start_command

logger = logging.getLogger(__name__)

_LONGEST_PAUSE = 300
_HEALTHY_SECONDS = 60  # a worker that lasts this long did not fail at its start

compiling = threading.Event()  # which takes the most memory, so other processes had better wait


@contextmanager
def worker_alongside(compiler: Popen[bytes] | None) -> Iterator[None]:
    """Once the compiler has ended, run a worker at low priority, and another if it dies.

    A site with no winnable deals waits here for the first. With no compiler, this does nothing.
    """
    if compiler is None:
        yield
        return
    stocked, stopping = threading.Event(), threading.Event()

    def keep() -> None:
        try:
            compilation.see_through(compiler, stocked)
        finally:
            compiling.clear()
        if not stopping.is_set():
            _keep_one_running(stopping)

    has_deals = pool.has_every_suit_count()
    connection.close()
    compiling.set()
    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    try:
        if not has_deals:
            stocked.wait()
        lower_priority(compiler)
        yield
    finally:
        stopping.set()
        compiler.kill()
        keeper.join()


def _keep_one_running(stopping: threading.Event) -> None:
    pause = 1
    while True:
        started = time.monotonic()
        with start_command("worker", "--until-input-ends") as process:
            while process.poll() is None:
                if stopping.wait(0.5):
                    process.kill()
                    return
        if time.monotonic() - started >= _HEALTHY_SECONDS:
            pause = 1
        logger.warning("The worker ended (%s). Another starts in %s s.", process.returncode, pause)
        if stopping.wait(pause):
            return
        pause = min(2 * pause, _LONGEST_PAUSE)
