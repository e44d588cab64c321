"""Which players a moderator may act on. Only a superuser may touch a member of staff."""

from collections.abc import Iterable

from django.http import HttpRequest

from game.accounts.models import User


def is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser


def outranks(request: HttpRequest, player: User | None) -> bool:
    return player is None or is_superuser(request) or not (player.is_staff or player.is_superuser)


def within_reach(request: HttpRequest, players: Iterable[User]) -> list[User]:
    return [one for one in players if one.pk != request.user.pk and outranks(request, one)]
