"""The one way from a code to an arena, for pages, the API and sockets alike."""

from django.db.models import QuerySet

from game.arenas.models import Arena
from game.clubs.models import Member
from game.internals.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.races.access import code_in


def arena_for(viewer: int | None, code: str) -> Arena:
    """A club's arena exists only for its members, and any other for whoever knows its code.

    Raises `Refused`.
    """
    for arena in with_code(code_in(code)):
        if arena.club_id is None or (viewer and membership(arena.club_id, viewer)):
            return arena
    raise Refused(ErrorCode.NOT_FOUND, "there is no such arena")


def organisers(arena: Arena) -> set[int]:
    """Those who may remove a player or call the arena off."""
    owner = arena.club.owner() if arena.club else None
    return {pk for pk in (arena.event.organiser_id, owner.player_id if owner else None) if pk}


def require_organiser(arena: Arena, player_pk: int) -> None:
    if player_pk not in organisers(arena):
        raise Refused(ErrorCode.HOST_ONLY, "only the organiser can do that")


@prepared
def with_code(code: str) -> QuerySet[Arena]:
    return Arena.objects.filter(code=code).select_related("event", "club")


@prepared
def membership(club_pk: int, player_pk: int) -> QuerySet[Member]:
    return Member.objects.filter(club=club_pk, player=player_pk)
