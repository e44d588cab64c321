"""What a player asks for: their devices, and the topics for each transport."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from game.accounts.models import User, lock_player
from game.notices.models import Destination
from game.notices.transports import PUSH
from game.notices.transports.base import Transport

MOST_DEVICES = 10
# In a session: the token of this browser's push subscription.
DEVICE_KEY = "push_device"


class TooManyDevices(Exception):
    pass


def asked_from(request: HttpRequest, zone: str) -> dict[str, Any]:
    """The columns of a destination that say how to write to whoever sent this request."""
    columns = {"language": request.LANGUAGE_CODE, "origin": request.build_absolute_uri("/")[:-1]}
    return columns | ({"zone": zone} if zone else {})


def devices_of(player: User) -> QuerySet[Destination]:
    return player.destinations.filter(transport=PUSH.name)


def chosen(destinations: Iterable[Destination], transport: Transport) -> dict[str, bool]:
    """A player's destinations of one transport all have the same choices."""
    return next((one.choices for one in destinations if one.transport == transport.name), {})


@transaction.atomic
def add_device(
    player: User, endpoint: str, keys: dict[str, str], asker: Mapping[str, Any]
) -> Destination:
    """A browser has one subscription, so it is taken from whoever used that browser before."""
    lock_player(player)
    devices = devices_of(player)
    if devices.exclude(address=endpoint).count() >= MOST_DEVICES:
        raise TooManyDevices
    same_browser = Destination.objects.filter(transport=PUSH.name, address=endpoint)
    same_browser.exclude(player=player).delete()
    columns = {**asker, "details": keys, "choices": chosen(devices, PUSH)}
    device, _ = devices.update_or_create(
        player=player, transport=PUSH.name, address=endpoint, defaults=columns
    )
    return device


@transaction.atomic
def choose(
    player: User, transport: Transport, changes: Mapping[str, bool], asker: Mapping[str, Any]
) -> None:
    """Push needs a device first. The other transports have one destination, made when needed."""
    lock_player(player)
    ours = player.destinations.filter(transport=transport.name)
    choices = chosen(ours, transport) | dict(changes)
    if transport is not PUSH:
        ours.update_or_create(player=player, transport=transport.name, defaults=dict(asker))
    ours.update(choices=choices)
    if "zone" in asker:  # a player has one zone
        player.destinations.update(zone=asker["zone"])
