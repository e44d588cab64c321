"""The list of a player's clubs, and a club's main pages."""

from datetime import date, timedelta
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.accounts.guests import charged_player, current_player
from game.accounts.nicknames import NicknameForm
from game.accounts.reporting import reported
from game.clubs import deals, live_matches, membership, seasons
from game.clubs.forms import NewClubForm
from game.clubs.models import Club, ClubDeal, Member
from game.clubs.views.confirmation import confirm_report
from game.clubs.views.lookup import explanation, for_members, with_club
from game.clubs.views.members import invitation
from game.protocol.errors import Refused
from game.races.models import Seat

_LEADERS, _CHAMPIONS, _PAST_DEALS = 10, 3, 3


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = NewClubForm(sent, player=current_player(request))
    if form.is_valid():
        try:
            creator = charged_player(request, "club")
            club = membership.create_club(creator, form.chosen_nickname, **form.terms())
            return redirect(club.path)
        except Refused as refusal:
            form.add_error(None, explanation(refusal, joining=True))
    return render(request, "clubs/index.html", {"form": form})


@require_safe
@with_club
def show(request: HttpRequest, club: Club, member: Member | None) -> HttpResponse:
    if request.path != club.path:
        return redirect(club.path)
    if member is None:
        return invitation(request, club, NicknameForm(player=current_player(request)))
    _note_visit(member)
    deal = deals.on_visit(request, club)
    context = {
        "club": club,
        "member": member,
        "owns": club.owner() == member,
        "size": club.members.count(),
        "link": request.build_absolute_uri(club.path),
        "deal": deal,
        "runs": _attempt_counts(deal, member) if deal else {},
        "pinned": _pinned_for(member),
        "matches": _matches_for(member),
        "rows": seasons.top_and_own(club, member.player_id, _LEADERS),
        "champions": seasons.champions(club)[:_CHAMPIONS],
        "past_deals": _past_deals(member),
    }
    return render(request, "clubs/club.html", context)


def _pinned_for(member: Member) -> str:
    club = member.club
    blocked = club.pinned and member.player.blocks.filter(blocked=club.pinned_by_id).exists()
    return "" if blocked else club.pinned


def _matches_for(member: Member) -> list[Any]:
    """Each says whether the member has asked to be `reminded` of it."""
    matches: list[Any] = live_matches.listed(member.club)
    asked = set(member.player.reminders.values_list("event", flat=True)) if matches else ()
    for match in matches:
        match.reminded = match.event_id in asked
    return matches


def _note_visit(member: Member) -> None:
    if member.seen_at < timezone.now() - timedelta(days=1):
        Member.objects.filter(pk=member.pk).update(seen_at=timezone.now())


def _attempt_counts(deal: ClubDeal, member: Member) -> dict[str, int]:
    """How many members have played. Their results stay hidden."""
    own = Q(player=member.player_id)
    return deal.race.seats.exclude(game=None).aggregate(
        all=Count("pk"), own=Count("pk", own), own_ended=Count("game__ended_at", own)
    )


def _past_deals(member: Member) -> list[Any]:
    """The latest deals that anyone played, each with the member's `place` and `points`."""
    placed = Seat.objects.filter(race=OuterRef("race"), place__isnull=False).order_by()
    own = placed.filter(player=member.player_id)
    played = member.club.deals.filter(Exists(placed)).select_related("race")
    played = played.annotate(
        place=Subquery(own.values("place")), points=Subquery(own.values("points"))
    )
    return list(played.order_by("-last_day")[:_PAST_DEALS])


@require_POST
@for_members
def run(request: HttpRequest, member: Member) -> HttpResponse:
    return redirect(deals.start_attempt(member.club, member.player_id))


@require_safe
@for_members
def season(request: HttpRequest, member: Member) -> HttpResponse:
    club, asked = member.club, request.GET.get("month")
    try:
        month = date.fromisoformat(f"{asked}-01") if asked else club.current_month
    except ValueError:
        raise Http404("there is no such month") from None
    deals.close_overdue(club)
    context = {
        "club": club,
        "member": member,
        "month": month,
        "overtime": month < club.current_month and month in seasons.open_months(club),
        "rows": seasons.with_ties(seasons.table(club, month)),
        "champions": seasons.champions(club),
    }
    return render(request, "clubs/season.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@with_club
def report(request: HttpRequest, club: Club, member: Member | None) -> HttpResponse:
    """Open to non-members too, since the invitation shows the name.

    A moderator sees the club's pinned message and its matches' titles beside its name.
    """
    if request.method != "POST":
        about_message = member and "pinned" in request.GET
        return confirm_report(request, club, None if about_message else club.name)
    reporter = charged_player(request, "report")
    with transaction.atomic():
        Club.objects.filter(pk=club.pk).update(reported_name=club.name)
        reported.send(sender=Club, key=club.pk, reporter=reporter.pk)
    messages.success(request, gettext("Thank you. A moderator will look at it."))
    return redirect(club.path)
