"""Finds the club or member that an address names, and explains refusals."""

from collections.abc import Callable
from functools import wraps
from typing import TypeAlias

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from game.clubs.access import club_for
from game.clubs.live_matches import MAX_PLANNED
from game.clubs.membership import MAX_CLUBS
from game.clubs.models import MAX_MEMBERS, Club, Member
from game.play.access import viewer_of
from game.protocol.errors import ErrorCode, Refused
from game.races.views import lookup as race_lookup

View: TypeAlias = Callable[..., HttpResponse]

# Any code that is not listed here gets the explanation that a race gives.
_JOINING = {
    ErrorCode.ROOM_FULL: _("This club is full: it has %(members)s members."),
    ErrorCode.TOO_MANY_ROOMS: _("You can belong to %(clubs)s clubs at most. Leave one first."),
    ErrorCode.KICKED: _("You cannot join this club."),
}
_OTHER_ACTIONS = {
    ErrorCode.HOST_ONLY: _("Only the club’s owner can do that."),
    ErrorCode.NO_SUCH_SEAT: _("They are no longer a member."),
    ErrorCode.TOO_FAST: _("A club can have %(matches)s matches planned at most."),
    ErrorCode.NOT_STARTED: _("The room opens a quarter of an hour before the match."),
}


def explanation(refusal: Refused, *, joining: bool = False) -> str:
    text = (_JOINING if joining else _OTHER_ACTIONS).get(refusal.code)
    limits = {"members": MAX_MEMBERS, "clubs": MAX_CLUBS, "matches": MAX_PLANNED}
    return text % limits if text else race_lookup.explanation(refusal)


def with_club(view: View) -> View:
    """Passes the club and the visitor's membership, if any. A refusal shows on the club's page."""

    @never_cache
    @wraps(view)
    def by_code(request: HttpRequest, code: str, **parts: int) -> HttpResponse:
        try:
            club, member = club_for(viewer_of(request), code)
        except Refused as refusal:
            removed = refusal.code is ErrorCode.KICKED
            return render(request, f"clubs/{'removed' if removed else 'missing'}.html", status=404)
        try:
            return view(request, club, member, **parts)
        except Refused as refusal:
            messages.warning(request, explanation(refusal))
            return redirect(club.path)

    return by_code


def for_members(view: View) -> View:
    """Passes the member. Anyone else who has the link is sent to the invitation."""

    @with_club
    @wraps(view)
    def checked(
        request: HttpRequest, club: Club, member: Member | None, **parts: int
    ) -> HttpResponse:
        return view(request, member, **parts) if member else redirect(club.path)

    return checked


def for_owner(view: View) -> View:
    @for_members
    @wraps(view)
    def checked(request: HttpRequest, member: Member, **parts: int) -> HttpResponse:
        if member.club.owner() != member:
            raise Refused(ErrorCode.HOST_ONLY, "only the owner can do that")
        return view(request, member, **parts)

    return checked


def find_member(member: Member, member_pk: int) -> Member:
    """A member of the same club as `member`. Raises `Refused` if they have left."""
    found = member.club.members.select_related("player").filter(pk=member_pk).first()
    if found is None:
        raise Refused(ErrorCode.NO_SUCH_SEAT, "the club has no such member")
    return found
