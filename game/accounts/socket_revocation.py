"""Checking the session or token of a player's open sockets again, and closing those that fail."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from game.accounts.models import Token, User
from game.accounts.sessions import claimed_player
from game.changes import announce, player_topic
from game.internals.handler import after_sending

_postponed: ContextVar[set[int] | None] = ContextVar("postponed_rechecks", default=None)


def recheck_sockets(player_pk: int) -> None:
    if (postponed := _postponed.get()) is not None:
        postponed.add(player_pk)
    else:
        announce(player_topic(player_pk))


@receiver(post_delete, sender=Session)
def recheck_sockets_of_ended_session(instance: Session, **_: object) -> None:
    if instance.expire_date > timezone.now() and (pk := claimed_player(instance.get_decoded())):
        recheck_sockets(pk)


@receiver([post_save, post_delete], sender=User)
def recheck_sockets_of_changed_player(instance: User, created: bool = False, **_: object) -> None:
    if not created:
        recheck_sockets(instance.pk)


@receiver(post_delete, sender=Token)
def recheck_sockets_of_revoked_token(instance: Token, **_: object) -> None:
    recheck_sockets(instance.account_id)


def renews_session(view: Callable[..., Any]) -> Callable[..., Any]:
    """Close the old session's sockets only once the new cookie is on its way.

    Other tabs reload when their socket closes. If they still sent the old cookie, they would count
    as signed out, and the response would overwrite the new cookie.
    """

    @wraps(view)
    def postponing(request: HttpRequest, **route: str) -> Any:
        players: set[int] = set()
        token = _postponed.set(players)
        try:
            response = view(request, **route)
        finally:
            _postponed.reset(token)
        for pk in players:
            after_sending(response, partial(recheck_sockets, pk))
        return response

    return postponing
