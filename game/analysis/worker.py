"""The worker. One thread runs any task, or fills the pool of deals.

A second runs urgent tasks, and a third serves the analysis board.
"""

import logging
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from threading import Thread

from django.db import Error, close_old_connections, transaction
from django.utils.crypto import get_random_string
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from game.analysis import evaluating, pool, tasks
from game.analysis.compiler import warm_up_coach
from game.mind.solver import search

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.25
_BOARD_POLL_SECONDS = 0.1
_RETRY_SECONDS = 5
_NAME = get_random_string(32)


def warm_up() -> None:
    """Load the compiled code before taking a job, whose time limit would otherwise pay for it."""
    search.warm_up()
    warm_up_coach()


def work(
    periods: Mapping[Callable[[], object], float],
    heartbeat: Path | None = None,
    when_idle: Callable[[], bool] = lambda: False,
) -> None:
    """Runs until any thread fails. `heartbeat` is touched after each successful round.

    `when_idle` takes one short step, and says whether it has more to do.
    """
    due = dict.fromkeys(periods, 0.0)

    def do_anything() -> bool:
        for periodic, seconds in periods.items():
            if time.monotonic() >= due[periodic]:
                periodic()
                due[periodic] = time.monotonic() + seconds
        busy = run_next_task() or pool.top_up() or when_idle()
        if heartbeat:
            heartbeat.touch()
        return busy

    others = [
        Thread(target=_repeat, args=[lambda: run_next_task(tasks.URGENT)], daemon=True),
        Thread(target=_repeat, args=[evaluating.search_next, _BOARD_POLL_SECONDS], daemon=True),
    ]
    warm_up()
    for thread in others:
        thread.start()
    _repeat(do_anything, going_on=lambda: all(thread.is_alive() for thread in others))


def _repeat(
    step: Callable[[], bool],
    poll_seconds: float = _POLL_SECONDS,
    going_on: Callable[[], bool] = lambda: True,
) -> None:
    while going_on():
        try:
            close_old_connections()
            if not step():
                time.sleep(poll_seconds)
        except Error as error:
            logger.warning("The worker cannot use the database, and will try again: %s", error)
            time.sleep(_RETRY_SECONDS)


def run_next_task(least_priority: int = -100) -> bool:
    """False if there was none. django-tasks' own loop cannot choose by priority."""
    ready = DBTaskResult.objects.ready().filter(priority__gte=least_priority)
    # Looking first spares SQLite the write lock that claiming takes, and that moves would wait for.
    if not ready.exists():
        return False
    with transaction.atomic():
        if (task := ready.get_locked()) is None:
            return False
        task.claim(_NAME)
    Worker(
        queue_names=["*"],
        excluded_queue_names=[],
        backend_name=task.backend_name,
        worker_id=_NAME,
        max_tasks=1,
        batch=True,
        interval=0,
        startup_delay=False,
    ).run_task(task)
    return True
