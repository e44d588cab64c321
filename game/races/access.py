"""The one way from a code to a race, for pages, the API and sockets alike."""

import re

from django.db.models import Exists, OuterRef, QuerySet

from game.internals.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.races import lifecycle
from game.races.models import CODE_LENGTH, Ban, Latecomer, Race, Remark


def race_for(viewer: int | None, code: str) -> Race:
    """The race, if the viewer (None for a visitor) may see it. Raises `Refused`.

    A club's deal exists only for its members. Every other race is open to whoever knows its code,
    even to a player whom its host sent away.
    """
    race = race_with_code(code_in(code))
    if race is None or (race.format.members_only and viewer not in race.format.members(race)):
        raise Refused(ErrorCode.NOT_FOUND, "there is no such race")
    return race


def race_with_code(code: str) -> Race | None:
    """The race, finished first if it is overdue. This does not check who may see it."""
    race = next(iter(_with_code(code)), None)
    return race_with_code(code) if race and lifecycle.finish_if_overdue(race) else race


@prepared
def _with_code(code: str) -> QuerySet[Race]:
    bans, chat, late = (
        Exists(model.objects.filter(race=OuterRef("pk"))) for model in (Ban, Remark, Latecomer)
    )
    races = Race.objects.select_related("deal", "match").defer("deal__solution")
    return races.filter(code=code).annotate(has_bans=bans, has_chat=chat, has_latecomers=late)


def code_in(typed: str) -> str:
    """A code as it is stored, whatever its case, spaces and dashes, or from a pasted link."""
    link = re.search(rf"/(?:races|matches)/(.{{0,{CODE_LENGTH}}})", typed)
    return "".join(filter(str.isalnum, (link[1] if link else typed).upper()))
