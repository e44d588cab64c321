"""What a race knows of the club that it was opened for. `game.clubs` answers."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from django.dispatch import Signal

from game.races.models import Race

# Sent with `race`. A receiver returns its `Circle`, or None.
circle_requested = Signal()


class Circle(NamedTuple):
    name: str
    path: str  # its invitation, so for members' eyes only
    nicknames: Mapping[int, str]  # of every member, and empty for an account


def circle_of(race: Race) -> Circle | None:
    answers = circle_requested.send(sender=Race, race=race)
    return cast(Circle | None, next((circle for _, circle in answers if circle), None))


def admitted_to(race: Race) -> Mapping[int, str] | None:
    """The only players who may see it, with their nicknames, or None if its code is enough."""
    if race.kind != Race.Kind.CLUB:
        return None
    circle = circle_of(race)
    return circle.nicknames if circle else {}
