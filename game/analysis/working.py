"""The worker's life: queued jobs first, then the pool of deals, then a short sleep."""

import logging
import time
from pathlib import Path
from typing import NoReturn

from django.db import Error, close_old_connections
from django.utils.crypto import get_random_string
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from game.analysis import pool, upkeep
from game.engine.deals import deal
from game.solver import grading, search

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.25
_RETRY_SECONDS = 5
_CHORES = ((upkeep.recover_abandoned_jobs, 5), (upkeep.forget_old_jobs, 3600))  # every so many s


def warm_up() -> None:
    """Compile before taking a job, whose time limit would otherwise pay for it."""
    search.warm_up()
    grading.ease(deal("warm-up", 1))


def work(heartbeat: Path | None = None) -> NoReturn:
    """`heartbeat` is touched after every round that could use the database."""
    warm_up()
    name = get_random_string(32)
    due = {chore: 0.0 for chore, _ in _CHORES}
    while True:
        try:
            close_old_connections()
            for chore, period in _CHORES:
                if time.monotonic() >= due[chore]:
                    chore()
                    due[chore] = time.monotonic() + period
            if not (run_next_task(name) or pool.top_up()):
                time.sleep(_POLL_SECONDS)
            if heartbeat:
                heartbeat.touch()
        except Error as error:
            logger.warning("The worker cannot use the database, and will try again: %s", error)
            time.sleep(_RETRY_SECONDS)


def run_next_task(worker_name: str) -> bool:
    # Looking first spares SQLite the write lock that claiming takes, and that moves would wait for.
    if not DBTaskResult.objects.ready().exists():
        return False
    Worker(
        queue_names=["*"],
        excluded_queue_names=[],
        backend_name="default",
        worker_id=worker_name,
        max_tasks=1,
        batch=True,
        interval=_POLL_SECONDS,
        startup_delay=False,
    ).run()
    return True
