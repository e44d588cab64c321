"""A room's page, and its forms. These are not socket commands since they may make a guest."""

from collections.abc import Callable

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.accounts import nicknames
from game.accounts.guests import current_player, ensure_player
from game.accounts.nicknames import NicknameForm
from game.play.access import viewer_of
from game.play.presenting import cast_info
from game.previews.preview import site_preview
from game.previews.qr_codes import qr_response
from game.protocol.errors import ErrorCode, Refused
from game.protocol.pages import RoomPage
from game.protocol.races import Phase
from game.races import lobby, matches, previews
from game.races.access import race_for
from game.races.models import Race
from game.races.room_view import RoomView, you_in
from game.races.rooms import RoomFacts, facts_of
from game.races.views.lookup import explanation, with_race


@require_safe
@never_cache
@with_race
def show(request: HttpRequest, race: Race) -> HttpResponse:
    if request.path != race.get_absolute_url():
        return redirect(race)
    if race.match.has_set_rounds and not race.final and "stay" not in request.GET:
        present = matches.latest_round(race)
        if present != race and not matches.is_over(present):
            return redirect(present)
    player = current_player(request)
    if player and (shown := race.format.visit(race, player)):
        if shown != race:
            return redirect(shown)
        race = race_for(player.pk, race.code)
    return _room_page(request, facts_of(race), NicknameForm(player=player))


def _room_page(request: HttpRequest, facts: RoomFacts, form: NicknameForm) -> HttpResponse:
    player = current_player(request)
    viewer, race = player.pk if player else None, facts.race
    asks_name = "nickname" in form.fields and not race.format.members_only
    page = RoomPage(
        room=RoomView.of(facts, viewer).room(timezone.now()),
        you=you_in(facts, viewer),
        speaker=str(player.pk) if player else None,
        csrf_token=get_token(request),
        invitation=race.invitation_url,
        nickname=(form["nickname"].value() or "") if asks_name else None,
        nickname_error=next(map(str, form.errors.get("nickname", ())), None),
        bots=cast_info(),
        host_name=previews.host_name(race, facts.seats),
    )
    page = race.format.add_to_page(page, race, player)
    preview = previews.describe_room(race, facts.seats) or site_preview()
    context = {"race": race, "page": msgspec.to_builtins(page), "preview": preview}
    return render(request, "races/room.html", context)


@require_safe
@never_cache
@with_race
def present_round(request: HttpRequest, race: Race) -> HttpResponse:
    return redirect(matches.latest_round(race))


@require_safe
@cache_control(private=True, max_age=3600)
@with_race
def qr_code(request: HttpRequest, race: Race) -> HttpResponse:
    return qr_response(request, race.invitation_url)


@require_POST
@with_race
def join(request: HttpRequest, race: Race) -> HttpResponse:
    if race.match.has_set_rounds:
        race = matches.latest_round(race)
    elif race.phase is Phase.FINISHED:
        return redirect(race)
    return _take_seat(request, race, matches.join_by_code)


@require_POST
@with_race
def join_match(request: HttpRequest, race: Race) -> HttpResponse:
    return _take_seat(request, matches.latest_round(race), matches.join)


def _take_seat(
    request: HttpRequest, race: Race, seat_in: Callable[[Race, int, str], Race]
) -> HttpResponse:
    form = NicknameForm(request.POST, player=current_player(request))
    if form.is_valid():
        try:
            return redirect(seat_in(race, ensure_player(request).pk, form.chosen_nickname))
        except Refused as refusal:
            if refusal.code is not ErrorCode.NAME_TAKEN:
                messages.warning(request, explanation(refusal))
                return redirect(race)
            form.add_error("nickname", nicknames.TAKEN)
    return _room_page(request, facts_of(race_for(viewer_of(request), race.code)), form)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@with_race
def leave(request: HttpRequest, race: Race) -> HttpResponse:
    """A GET asks first, and says what leaving will do."""
    viewer = viewer_of(request)
    if request.method == "POST":
        if viewer:
            lobby.leave(race.pk, viewer)
        return redirect("races:index")
    members = {race.host_id, *race.seats.values_list("player", flat=True)} - {None}
    if viewer not in members or race.phase is not Phase.LOBBY or race.host_id is None:
        return redirect(race)
    context = {"race": race, "hosting": viewer == race.host_id, "closes": members == {viewer}}
    return render(request, "races/leave.html", context)


@require_POST
@with_race
def talk_as_guest(request: HttpRequest, race: Race) -> HttpResponse:
    """Make the visitor a guest, which chat needs and watching does not."""
    ensure_player(request)
    return redirect(race)
