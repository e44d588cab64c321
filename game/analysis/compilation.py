"""Seeing the `compiler` through. Meanwhile, this process does the jobs that cannot wait for it."""

import logging
import time
from collections.abc import Callable
from subprocess import Popen
from threading import Event, Thread

import msgspec
from django.db import Error, close_old_connections, connection

from game.analysis import pool, understudy
from game.analysis.compiler import SolvedDeal
from game.notices.courier import Courier

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.25


def see_through(compiler: Popen[bytes], stocked: Event) -> None:
    """Returns when it has ended. If it fails, the worker compiles for itself.

    `stocked` is set once the pool has its first deals, or has lost hope of them.
    """
    with compiler:
        assert compiler.stdout
        try:
            _stock(compiler.stdout.readline())
        finally:
            stocked.set()
        if compiler.stdout.readline():
            for step in (understudy.seat_next_bot, Courier().step):
                Thread(target=_stand_in, args=[step, compiler], daemon=True).start()
        compiler.wait()  # first, since leaving the block closes its input, which would end it


def _stock(line: bytes) -> None:
    try:
        pool.add_first_deals(msgspec.json.decode(line, type=list[SolvedDeal]) if line else [])
    except (Error, msgspec.DecodeError) as error:
        logger.warning("The first winnable deals were not stored: %s", error)
    finally:
        connection.close()


def _stand_in(step: Callable[[], bool], compiler: Popen[bytes]) -> None:
    """What `step` has begun is finished, even if the compiler ends first."""
    busy = False
    while busy or compiler.returncode is None:
        try:
            close_old_connections()
            busy = step()
        except Error as error:
            logger.warning("A job is left for the worker: %s", error)
            break
        if not busy:
            time.sleep(_POLL_SECONDS)
    connection.close()
