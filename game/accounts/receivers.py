"""What follows from logging in, logging out and changing an account."""

from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from game.accounts.guests import adopt_guest
from game.accounts.models import User
from game.accounts.rechecking import recheck_sockets
from game.accounts.sessions import claimed_player


@receiver(user_logged_in)
def keep_guest_games(request: HttpRequest, user: User, **_: object) -> None:
    adopt_guest(request, user)


@receiver(post_delete, sender=Session)
def recheck_sockets_of_ended_session(instance: Session, **_: object) -> None:
    if instance.expire_date > timezone.now() and (pk := claimed_player(instance.get_decoded())):
        recheck_sockets(pk)


@receiver([post_save, post_delete], sender=User)
def recheck_sockets_of_changed_player(instance: User, created: bool = False, **_: object) -> None:
    if not created:
        recheck_sockets(instance.pk)
