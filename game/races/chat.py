"""A room's chat. Each function may raise `Refused`."""

import re
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.accounts.reporting import reported
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Reaction
from game.races import lobby
from game.races.locking import changing, touch
from game.races.models import Race, Remark

MAX_REMARKS, REMARK_WINDOW = 5, timedelta(seconds=10)
_LINES_ON_A_PAGE = 200
# Control characters, and those that reverse the direction of the text around them.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def say(race_pk: int, player_pk: int, text: str) -> None:
    text = UNPRINTABLE.sub(" ", text).strip()
    if not text:
        raise Refused(ErrorCode.MALFORMED, "there is nothing to say")
    with changing(race_pk) as race:
        if race.rated:
            raise Refused(ErrorCode.FRIENDLY_ONLY, "a rated race has reactions only")
        _add(race, player_pk, text=text)


def react(race_pk: int, player_pk: int, reaction: Reaction) -> None:
    with changing(race_pk) as race:
        _add(race, player_pk, reaction=reaction)


@transaction.atomic
def report(race_pk: int, remark_pk: int) -> None:
    if not Remark.objects.filter(race=race_pk, pk=remark_pk).update(reported_at=timezone.now()):
        raise Refused(ErrorCode.NOT_FOUND, "there is no such line")
    reported.send(sender=Remark)


def remove(lines: QuerySet[Remark]) -> None:
    """Delete lines, also from the pages that show them."""
    for race_pk in sorted(set(lines.values_list("race_id", flat=True))):
        with changing(race_pk) as race:
            here = lines.filter(race=race)
            removed = [*race.removed_lines, *here.values_list("pk", flat=True)]
            race.removed_lines = sorted(removed)[-_LINES_ON_A_PAGE:]
            here.delete()


def reread_lines_of(speaker: int) -> None:
    """Have the open rooms in which this player spoke check again who has blocked them."""
    touch(Race.objects.filter(remarks__player=speaker, attendance__lapses_at__gt=timezone.now()))


def _add(race: Race, player_pk: int, *, text: str = "", reaction: str = "") -> None:
    lobby.admit(race, player_pk)
    recent = race.remarks.filter(player=player_pk, said_at__gt=timezone.now() - REMARK_WINDOW)
    if recent.count() >= MAX_REMARKS:
        raise Refused(ErrorCode.TOO_FAST, "wait a few seconds before saying more")
    from_stands = race.format.may_know_hidden_cards(race, player_pk)
    race.remarks.create(player_id=player_pk, text=text, reaction=reaction, from_stands=from_stands)
