"""What becomes of a guest's daily attempts when the guest signs up, signs in or changes device.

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
from game.play import ending, modes
from game.play.models import Game, Result


@receiver(user_signed_up)
@transaction.atomic
def keep_attempts_on_table(request: HttpRequest, user: User, **_: object) -> None:
    """Runs just before the new account's first sign-in, which then finds no attempt to move."""
    if (guest := current_player(request)) and guest.is_guest:
        _move(_attempts_of(guest), user)


@receiver(guest_adopted)
def move_attempts(guest: User, account: User, **_: object) -> None:
    """Where both have tried a deal, the successor keeps its own attempt and the guest's ends."""
    lock_player(account)
    brought, own = _attempts_of(guest), _attempts_of(account)
    repeated = brought.filter(deal__in=own.values("deal"))
    for pk in list(repeated.filter(ended_at=None).values_list("pk", flat=True)):
        ending.end(pk, Game.Outcome.STOPPED)
    new = brought.exclude(deal__in=own.values("deal"))
    if account.is_guest:
        # The two guests are one player, so an attempt begun after the other's was a second try.
        earlier = brought.filter(deal=OuterRef("deal"), started_at__lt=OuterRef("started_at"))
        _take_off_table(own.filter(Exists(earlier)))
    else:
        # Otherwise a player could try as several guests, and sign in after the best attempt.
        _take_off_table(new)
    _move(new, account)


def _attempts_of(player: User) -> QuerySet[Game]:
    return Game.objects.filter(player=player, mode__in=modes.where(tables="daily"))


def _take_off_table(attempts: QuerySet[Game]) -> None:
    pks = list(attempts.values_list("pk", flat=True))
    Game.objects.filter(pk__in=pks).update(ranked=False)
    Result.objects.filter(game__in=pks).update(ranked=False)


def _move(attempts: QuerySet[Game], successor: User) -> None:
    for pk in attempts.filter(ended_at=None).values_list("pk", flat=True):
        announce(game_topic(pk))
    attempts.update(player=successor)
