"""The one way from a code to a race, for pages, the API and sockets alike."""

from game.protocol.errors import ErrorCode, Refused
from game.races import lifecycle
from game.races.codes import tidy_code
from game.races.models import Race


def race_for(viewer: int | None, code: str) -> Race:
    """The race, up to date, if this player (or nobody) may see it. Raises `Refused`.

    Every race is open to whoever knows its code, even to a player whom its host sent away.
    """
    race = Race.objects.select_related("deal").filter(code=tidy_code(code)).first()
    if race is None:
        raise Refused(ErrorCode.NOT_FOUND, "there is no such race")
    return race_for(viewer, code) if lifecycle.finish_if_overdue(race) else race
