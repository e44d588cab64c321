"""What becomes of a guest's tries when the guest signs up, signs in or changes device.

An attempt that is not `ranked` is in its player's calendar and streak, and on no table.
"""

from allauth.account.signals import user_signed_up
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest

from game.accounts.guests import current_player, guest_adopted
from game.accounts.models import User, lock_player
from game.changes import announce, game_topic
from game.play import modes
from game.play.models import Game, Result


@receiver(user_signed_up)
@transaction.atomic
def keep_attempts_on_table(request: HttpRequest, user: User, **_: object) -> None:
    """Runs just before the new account's first sign-in, which then finds no try to move."""
    if (guest := current_player(request)) and guest.is_guest:
        _move(_tries_of(guest), user)


@receiver(guest_adopted)
def move_tries(guest: User, account: User, **_: object) -> None:
    lock_player(account)
    brought, own = _tries_of(guest), _tries_of(account)
    if account.is_guest:
        # The two guests are one player, so an attempt begun after the other's try was a second.
        for tries, others in ((own, brought), (brought, own)):
            earlier = others.filter(deal=OuterRef("deal"), started_at__lt=OuterRef("started_at"))
            _take_off_table(tries.filter(Exists(earlier)))
    else:
        # Otherwise a player could try as several guests, and sign in after the best attempt.
        _take_off_table(brought)
    _move(brought, account)


def _tries_of(player: User) -> QuerySet[Game]:
    return Game.objects.filter(player=player, mode__in=modes.where(daily=True))


def _take_off_table(tries: QuerySet[Game]) -> None:
    pks = list(tries.filter(ranked=True).values_list("pk", flat=True))
    Game.objects.filter(pk__in=pks).update(ranked=False)
    Result.objects.filter(game__in=pks).update(ranked=False)


def _move(tries: QuerySet[Game], successor: User) -> None:
    for pk in tries.filter(ended_at=None).values_list("pk", flat=True):
        announce(game_topic(pk))
    tries.update(player=successor)
