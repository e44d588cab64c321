"""A room's chat, and the rules that an arena's shares. Each function may raise `Refused`."""

import re
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.accounts.models import User
from game.accounts.reporting import reported
from game.play.presenting import player_info
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import ChatLine, Reaction
from game.races import lobby
from game.races.locking import changing, touch
from game.races.models import BaseRemark, Race, Remark

MAX_REMARKS, REMARK_WINDOW = 5, timedelta(seconds=10)
BACKLOG = 50  # lines that a new socket is sent
_LINES_ON_A_PAGE = 200
# Control characters, and those that reverse the direction of the text around them.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def say(race_pk: int, player_pk: int, text: str) -> None:
    text = printable(text)
    with changing(race_pk) as race:
        if race.delayed:
            raise Refused(ErrorCode.FRIENDLY_ONLY, "this race has reactions only")
        _add(race, player_pk, text=text)


def react(race_pk: int, player_pk: int, reaction: Reaction) -> None:
    with changing(race_pk) as race:
        _add(race, player_pk, reaction=reaction)


@transaction.atomic
def report(race_pk: int, remark_pk: int, reporter: int | None = None) -> None:
    if not Remark.objects.filter(race=race_pk, pk=remark_pk).update(reported_at=timezone.now()):
        raise Refused(ErrorCode.NOT_FOUND, "there is no such line")
    reported.send(sender=Remark, key=remark_pk, reporter=reporter)


def remove(lines: QuerySet[Remark]) -> None:
    """Delete lines, also from the pages that show them."""
    for race_pk in sorted(set(lines.values_list("race_id", flat=True))):
        with changing(race_pk) as race:
            race.removed_lines = delete_lines(lines.filter(race=race), race.removed_lines)


def reread_lines_of(speaker: int) -> None:
    """Have the open rooms in which this player spoke check again who has blocked them."""
    touch(Race.objects.filter(remarks__player=speaker, attendance__lapses_at__gt=timezone.now()))


def _add(race: Race, player_pk: int, *, text: str = "", reaction: str = "") -> None:
    require_not_muted(lobby.admit(race, player_pk))
    require_not_too_fast(race.remarks.filter(player=player_pk))
    from_stands = race.format.may_know_hidden_cards(race, player_pk)
    race.remarks.create(player_id=player_pk, text=text, reaction=reaction, from_stands=from_stands)


def printable(text: str) -> str:
    if text := UNPRINTABLE.sub(" ", text).strip():
        return text
    raise Refused(ErrorCode.MALFORMED, "there is nothing to say")


def require_not_muted(speaker: User) -> None:
    if speaker.is_muted:
        raise Refused(ErrorCode.MUTED, "a moderator has muted you")


def require_not_too_fast(own_lines: QuerySet[BaseRemark]) -> None:
    if own_lines.filter(said_at__gt=timezone.now() - REMARK_WINDOW).count() >= MAX_REMARKS:
        raise Refused(ErrorCode.TOO_FAST, "wait a few seconds before saying more")


def delete_lines(lines: QuerySet[BaseRemark], removed_before: list[int]) -> list[int]:
    """Returns the keys of all the deleted lines that an open page may still show."""
    removed = sorted([*removed_before, *lines.values_list("pk", flat=True)])
    lines.delete()
    return removed[-_LINES_ON_A_PAGE:]


def chat_line(
    remark: BaseRemark, speaker: User, nickname: str, *, spectator: bool = False
) -> ChatLine:
    return ChatLine(
        id=remark.pk,
        speaker=str(speaker.pk),
        player=player_info(speaker, "", nickname),
        spectator=spectator,
        text=remark.text or None,
        reaction=Reaction(remark.reaction) if remark.reaction else None,
    )
