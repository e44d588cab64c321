"""The worker that `spider serve` keeps beside it."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from game.background_commands import start_command

logger = logging.getLogger(__name__)

_LONGEST_PAUSE = 300
_HEALTHY_SECONDS = 60  # a worker that lasts this long did not fail at its start


@contextmanager
def worker_alongside() -> Iterator[None]:
    """Run a worker at low priority, and another if it dies, unless SPIDER_WORKER is off."""
    if not settings.SPIDER_WORKER:
        yield
        return
    stopping = threading.Event()
    keeper = threading.Thread(target=_keep_one_running, args=[stopping], daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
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
