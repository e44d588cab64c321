"""Requests that go through thousands of actions do so one at a time in each process.

Python runs one thread at a time. Beside one busy thread a move is still answered in milliseconds;
beside twelve it takes seconds, and the twelve finish no sooner.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from threading import BoundedSemaphore, Lock

from allauth.core.exceptions import ImmediateHttpResponse
from django.db import close_old_connections, connection
from django.db.models import QuerySet
from django.http import HttpResponse
from django.template.loader import render_to_string

from game.internals.prepared import prepared
from game.play import log
from game.play.models import Game

LONG_LOG = 2000  # entries
# Each waiting request holds one of the process's 40 request threads. Leave most for other pages.
MOST_WAITING = 16
_RETRY_SECONDS = 5

_at_work = Lock()
_places = BoundedSemaphore(MOST_WAITING)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Enter it outside any transaction. If too many already wait, the view ends with a 503."""
    if not _places.acquire(blocking=False):
        page, headers = render_to_string("busy.html"), {"Retry-After": str(_RETRY_SECONDS)}
        raise ImmediateHttpResponse(HttpResponse(page, status=503, headers=headers))
    with ExitStack() as held:
        held.callback(_places.release)
        if not connection.in_atomic_block:
            close_old_connections()  # PostgreSQL's pool is smaller than the queue
        held.enter_context(_at_work)
        yield


def reading(game: Game) -> AbstractContextManager[None]:
    """Take a turn if the game's log is long. An ordinary game does not wait."""
    return one_at_a_time() if _if_long(game.pk) else nullcontext()


@prepared
def _if_long(game_pk: int) -> QuerySet[Game, int]:
    return Game.objects.filter(log.has_entries(LONG_LOG), pk=game_pk).values_list("pk", flat=True)
