"""Finds a club by its code, and checks that the viewer may see it."""

from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare
from msgspec.structs import replace

from game.accounts.models import User
from game.clubs.models import KEY_LENGTH, Club, Member
from game.internals.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.protocol.pages import BackLink, RoomPage


def club_for(viewer: int | None, typed: str) -> tuple[Club, Member | None]:
    """The club and the viewer's membership. Members need only the key part of the code.

    Raises `Refused`: `KICKED` if the viewer was removed from the club, and otherwise `NOT_FOUND`.
    """
    code = "".join(filter(str.isalnum, typed)).lower()
    for club in _with_key(code[:KEY_LENGTH]):
        member = next(iter(_membership(club.pk, viewer)), None) if viewer else None
        if member:
            member.club = club
        if member or constant_time_compare(code, club.code):
            return club, member
        if viewer and club.barred.filter(pk=viewer).exists():
            raise Refused(ErrorCode.KICKED, "the owner has removed you from this club")
    raise Refused(ErrorCode.NOT_FOUND, "there is no such club")


def with_club_link(page: RoomPage, player: User | None, **of_club: object) -> RoomPage:
    """Link a race's page to its club, for members only: the link is also an invitation."""
    club = Club.objects.filter(members__player=player, **of_club).first() if player else None
    return replace(page, club=BackLink(club.name, club.path)) if club else page


@prepared
def _with_key(key: str) -> QuerySet[Club]:
    return Club.objects.filter(key=key)


@prepared
def _membership(club_pk: int, player_pk: int) -> QuerySet[Member]:
    return Member.objects.filter(club=club_pk, player=player_pk).select_related("player")
