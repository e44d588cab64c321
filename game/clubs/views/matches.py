"""A club's live matches."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.accounts import throttles
from game.clubs import live_matches
from game.clubs.forms import MatchForm
from game.clubs.models import ClubMatch, Member
from game.clubs.views.confirmation import confirm
from game.clubs.views.lookup import explanation, for_members
from game.events import views as events
from game.previews.preview import dotted
from game.protocol.errors import ErrorCode, Refused


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def plan(request: HttpRequest, member: Member) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = MatchForm(sent, club=member.club, player=member.player)
    if form.is_valid():
        throttles.charge(request, "room", member.player)
        kind = form.cleaned_data["kind"]
        chosen = form.plan(form.cleaned_data["title"], form.cleaned_data["when"])
        try:
            if chosen.starts_at is None:
                return redirect(live_matches.start_now(member, kind, chosen))
            live_matches.plan(member, kind, chosen)
            return redirect(member.club.path)
        except Refused as refusal:
            form.add_error(None, explanation(refusal))
    return render(request, "clubs/plan.html", {"club": member.club, "form": form})


@require_POST
@for_members
def enter(request: HttpRequest, member: Member, match_pk: int) -> HttpResponse:
    return redirect(live_matches.enter(_match(member, match_pk), member))


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def cancel(request: HttpRequest, member: Member, match_pk: int) -> HttpResponse:
    """Takes the match off the club's page. Its room, if it has one, stays open."""
    club = member.club
    match = club.matches.filter(pk=match_pk).first()
    if match is None:
        return redirect(club.path)
    if match.event.organiser_id != member.player_id and club.owner() != member:
        raise Refused(ErrorCode.HOST_ONLY, "only its organiser or the owner can do that")
    if request.method == "POST":
        match.delete()
        return redirect(club.path)
    warning = gettext(
        "It will be off the club’s page for every member. Anyone already in its room can play on."
    )
    question = gettext("Call off this match?")
    return confirm(request, club, question, warning, gettext("Call off the match"), match=match)


@require_safe
@for_members
def calendar(request: HttpRequest, member: Member, match_pk: int) -> HttpResponse:
    club, match = member.club, _match(member, match_pk)
    summary = gettext("%(club)s: Spider Solitaire match") % {"club": club.name}
    return events.calendar(
        request,
        match.event,
        summary=match.event.title or summary,
        description=dotted(club.name, match.get_kind_display()),
        path=club.members_path,
        name="match",
    )


@require_POST
@for_members
def remind(request: HttpRequest, member: Member, match_pk: int) -> HttpResponse:
    events.set_reminder(request, _match(member, match_pk).event)
    return redirect(member.club.path)


def _match(member: Member, match_pk: int) -> ClubMatch:
    if match := member.club.matches.filter(pk=match_pk).first():
        return match
    raise Refused(ErrorCode.MATCH_OVER, "the club has no such match")
