"""What becomes of notices and destinations when a player signs in or out, or exports their data."""

from allauth.core import context
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.accounts.personal_data import data_requested
from game.internals.passwords import has_new_password
from game.notices import choices
from game.notices.choices import DEVICE_KEY, MOST_DEVICES
from game.notices.models import Destination
from game.notices.transports import PUSH, SITE


@receiver(guest_adopted)
def move_notices(guest: User, account: User, **_: object) -> None:
    """Whatever either of them asked for stays on."""
    for kind, subject in account.notices.values_list("kind", "subject"):
        guest.notices.filter(kind=kind, subject=subject).delete()
    guest.notices.update(player=account)
    if account.destinations.filter(transport=SITE.name).exists():
        guest.destinations.filter(transport=SITE.name).delete()
    guest.destinations.update(player=account)
    devices = list(choices.devices_of(account).order_by("-created_at"))
    asked = {topic: True for device in devices for topic, on in device.choices.items() if on}
    choices.devices_of(account).update(choices=asked)
    for surplus in devices[MOST_DEVICES:]:
        surplus.delete()


@receiver(user_logged_out)
def forget_this_device(request: HttpRequest, user: User | None, **_: object) -> None:
    """Whoever uses the browser next must not get the account's notices."""
    if user and (token := request.session.get(DEVICE_KEY)):
        Destination.objects.filter(player=user.pk or 0, token=token).delete()


@receiver(pre_save, sender=User)
def forget_other_devices(instance: User, **_: object) -> None:
    """A new password signs them out, whoever sets it."""
    if instance.pk and has_new_password(instance):
        here = context.request.session.get(DEVICE_KEY, "") if context.request else ""
        choices.devices_of(instance).exclude(token=here).delete()


@receiver(data_requested)
def export_notices(account: User, **_: object) -> dict[str, object]:
    """A subscription's address and keys are left out, since they let anyone send to the device."""
    return {
        "notices": list(account.notices.order_by("pk").values("kind", "posted_at", "seen_at")),
        "notice_choices": [_described(one) for one in account.destinations.order_by("pk")],
    }


def _described(destination: Destination) -> dict[str, object]:
    columns = ("transport", "choices", "language", "zone", "created_at")
    service = PUSH.service(destination) if destination.address else None
    return {"service": service, **{name: getattr(destination, name) for name in columns}}
