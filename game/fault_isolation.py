"""Looping over rows in a periodic job, so that one bad row does not stop the others."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

Key = TypeVar("Key")

_reported: set[tuple[str, object]] = set()


def try_each(keys: Iterable[Key], handle: Callable[[Key], object]) -> list[Key]:
    """Calls `handle` on each key, and returns the keys for which it raised.

    A failing key is logged only once, as every run will meet it. A database outage is re-raised.
    """
    failed = []
    for key in list(keys):
        try:
            handle(key)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            failed.append(key)
            if (handle.__qualname__, key) not in _reported:
                _reported.add((handle.__qualname__, key))
                logger.exception("%s failed for %s, which is skipped", handle.__qualname__, key)
    return failed
