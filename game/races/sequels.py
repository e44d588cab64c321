"""What follows a race against a ghost in place of a rematch, if the app that arranged it says."""

from typing import cast

from django.dispatch import Signal

from game.protocol.pages import Sequel
from game.races.models import Race

# Sent with `race` as its page opens. A receiver returns a `Sequel`, or None if it is not its race.
sequel_sought = Signal()


def sequel_of(race: Race) -> Sequel | None:
    if race.kind != Race.Kind.GHOST:
        return None
    answers = (answer for _, answer in sequel_sought.send(sender=Race, race=race) if answer)
    return cast(Sequel | None, next(answers, None))
