"""Going through rows that are due, so that one bad row stops nothing else."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

Key = TypeVar("Key")

_reported: set[tuple[str, object]] = set()


def try_each(keys: Iterable[Key], tend: Callable[[Key], object]) -> list[Key]:
    """Returns the keys that raised. Each is logged once, since the next sweep meets it again.

    An outage is no fault of the row, and is raised.
    """
    failed = []
    for key in list(keys):
        try:
            tend(key)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            failed.append(key)
            if (tend.__qualname__, key) not in _reported:
                _reported.add((tend.__qualname__, key))
                logger.exception("%s failed for %s, which is skipped", tend.__qualname__, key)
    return failed
