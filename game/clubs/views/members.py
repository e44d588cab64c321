"""Joining, leaving, and the pages about members."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.accounts import nicknames
from game.accounts.guests import charged_player, current_player, ensure_player
from game.accounts.nicknames import NicknameForm
from game.clubs import membership
from game.clubs.models import Club, Member
from game.clubs.views.confirmation import confirm, confirm_report
from game.clubs.views.lookup import explanation, find_member, for_members, with_club
from game.leaderboards.rivals import head_to_head
from game.protocol.errors import ErrorCode, Refused


def invitation(request: HttpRequest, club: Club, form: NicknameForm) -> HttpResponse:
    context = {"club": club, "owner": club.owner(), "size": club.members.count(), "form": form}
    return render(request, "clubs/invitation.html", context)


@require_POST
@with_club
def join(request: HttpRequest, club: Club, member: Member | None) -> HttpResponse:
    form = NicknameForm(request.POST, player=current_player(request))
    if form.is_valid():
        try:
            membership.join(club, ensure_player(request), form.chosen_nickname)
            return redirect(club.path)
        except Refused as refusal:
            if refusal.code is ErrorCode.NAME_TAKEN:
                form.add_error("nickname", nicknames.TAKEN)
            else:
                form.add_error(None, explanation(refusal, joining=True))
    if member:
        return _member_page(request, member, member, form)
    return invitation(request, club, form)


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def leave(request: HttpRequest, member: Member) -> HttpResponse:
    club = member.club
    if request.method == "POST":
        membership.leave(member)
        return redirect("clubs:index")
    if club.members.count() == 1:
        warning = gettext("You are its only member, so it will be deleted.")
    elif club.owner() == member:
        warning = gettext("The longest-standing member will become its owner.")
    else:
        warning = gettext(
            "You will leave this season’s standings. You can come back with the link."
        )
    question = gettext("Leave %(name)s?") % {"name": club.name}
    return confirm(request, club, question, warning, gettext("Leave the club"))


@require_safe
@for_members
def index(request: HttpRequest, member: Member) -> HttpResponse:
    club = member.club
    members = club.members.select_related("player")
    context = {"club": club, "member": member, "members": members, "owner": club.owner()}
    return render(request, "clubs/members.html", context)


@require_safe
@for_members
def show(request: HttpRequest, member: Member, member_pk: int) -> HttpResponse:
    form = NicknameForm(player=member.player, initial={"nickname": member.nickname})
    return _member_page(request, member, find_member(member, member_pk), form)


def _member_page(
    request: HttpRequest, member: Member, shown: Member, form: NicknameForm
) -> HttpResponse:
    club = member.club
    context = {"club": club, "member": member, "shown": shown, "owner": club.owner(), "form": form}
    in_club = {"race__club_deal__club": club}
    record = shown != member and head_to_head(member.player, shown.player, **in_club)
    return render(request, "clubs/member.html", {**context, "record": record})


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def report(request: HttpRequest, member: Member, member_pk: int) -> HttpResponse:
    reported = find_member(member, member_pk)
    if reported.nickname:
        if request.method != "POST":
            return confirm_report(request, member.club, reported.nickname)
        reporter = charged_player(request, "report")
        nicknames.report(reported.player_id, reported.nickname, reporter.pk)
        messages.success(request, gettext("Thank you. A moderator will look at that name."))
    return redirect("clubs:member", member.club.code, member_pk)
