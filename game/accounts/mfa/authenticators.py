"""An account's passkeys and second factor, as stored.

Their secrets do not depend on the site's secret key, so they work wherever a back-up is restored.
"""

from allauth.account.signals import password_changed, password_reset
from allauth.mfa.models import Authenticator
from django.contrib import messages
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext

from game.accounts.models import User
from game.accounts.personal_data import data_requested

MAX_PASSKEYS = 10  # for each account


def passkeys_of(account: User) -> QuerySet[Authenticator]:
    return _of(account).filter(type=Authenticator.Type.WEBAUTHN).order_by("pk")


def has_second_factor(account: User) -> bool:
    return _of(account).filter(type=Authenticator.Type.TOTP).exists()


def drop_needless_recovery_codes(account: User) -> None:
    """allauth keeps recovery codes for passkeys too, but here only a second factor asks for one."""
    if not has_second_factor(account):
        _of(account).filter(type=Authenticator.Type.RECOVERY_CODES).delete()


def clear(account: User) -> bool:
    """For a lost device, which may hold both the app and a passkey. False if there were none."""
    return bool(_of(account).delete()[0])


@receiver([password_changed, password_reset])
def warn_that_passkeys_remain(request: HttpRequest, user: User, **_: object) -> None:
    """Whoever knew the old password may have added one."""
    if passkeys_of(user).exists():
        text = gettext("Your passkeys still work. If one is not yours, remove it in your account.")
        messages.info(request, text)


@receiver(data_requested)
def export_authenticators(account: User, **_: object) -> dict[str, object]:
    """Leaves out every key, secret and code."""
    return {
        "authenticators": [
            {
                "kind": one.type,
                "name": one.data.get("name"),
                "created_at": one.created_at,
                "last_used_at": one.last_used_at,
            }
            for one in _of(account).order_by("pk")
        ]
    }


def _of(account: User) -> QuerySet[Authenticator]:
    found: QuerySet[Authenticator] = Authenticator.objects.filter(user=account)
    return found
