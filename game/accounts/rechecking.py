"""Asking a player's sockets to prove their sessions again. Those that cannot are closed."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any

from django.http import HttpRequest

from game.changes import announce, player_topic

_postponed: ContextVar[set[int] | None] = ContextVar("postponed_rechecks", default=None)


def recheck_sockets(player_pk: int) -> None:
    if (postponed := _postponed.get()) is not None:
        postponed.add(player_pk)
    else:
        announce(player_topic(player_pk))


def renews_session(view: Callable[..., Any]) -> Callable[..., Any]:
    """Close the old session's sockets only once the new cookie is on its way.

    Other tabs reload when their socket closes. With the old cookie they would be nobody, and the
    answer to them would overwrite the new one.
    """

    @wraps(view)
    def postponing(request: HttpRequest, **route: str) -> Any:
        players: set[int] = set()
        token = _postponed.set(players)
        try:
            response = view(request, **route)
        finally:
            _postponed.reset(token)
        response._resource_closers.extend(partial(recheck_sockets, pk) for pk in players)
        return response

    return postponing
