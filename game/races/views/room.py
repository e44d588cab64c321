"""A room's page, and the few things that it needs a session for."""

from functools import lru_cache
from io import BytesIO

import msgspec
import segno
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from game.accounts.guests import current_player, ensure_player
from game.protocol.pages import Arrival
from game.protocol.races import Phase
from game.races import ghosts, lobby, matchmaking
from game.races.models import Race
from game.races.rooms import read_room
from game.races.views.finding import no_such_race, with_race


@require_safe
@never_cache
@with_race
def show(request: HttpRequest, race: Race) -> HttpResponse:
    if request.path != race.get_absolute_url():
        return redirect(race)
    player = current_player(request)
    queued = matchmaking.requeue(race, player) if player else None
    if queued and queued != race:
        return redirect(queued)
    facts = read_room(race.code)
    if facts is None:
        return no_such_race(request, race.code)
    may_wait = race.quick and race.phase is Phase.LOBBY
    arrival = Arrival(
        room=facts.room(timezone.now()),
        you=facts.you(player.pk if player else None),
        speaker=str(player.pk) if player else None,
        csrf_token=get_token(request),
        ghost_on_offer=bool(player and may_wait and ghosts.pick_ghost(player, race.deal.suits)),
    )
    context = {"race": race, "arrival": msgspec.to_builtins(arrival)}
    return render(request, "races/room.html", context)


@require_safe
@cache_control(private=True, max_age=3600)
@with_race
def qr_code(request: HttpRequest, race: Race) -> HttpResponse:
    link = request.build_absolute_uri(race.get_absolute_url())
    return HttpResponse(_qr_picture(link), content_type="image/svg+xml")


@lru_cache(256)  # everyone in a room asks for the same one
def _qr_picture(link: str) -> bytes:
    picture = BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="#fff", omitsize=True)
    return picture.getvalue()


@require_POST
@with_race
def join(request: HttpRequest, race: Race) -> HttpResponse:
    if race.phase is not Phase.FINISHED:
        lobby.join(race.pk, ensure_player(request).pk)
    return redirect(race)


@require_POST
@with_race
def leave(request: HttpRequest, race: Race) -> HttpResponse:
    if player := current_player(request):
        lobby.leave(race.pk, player.pk)
    return redirect("races:index")


@require_POST
@with_race
def talk_as_guest(request: HttpRequest, race: Race) -> HttpResponse:
    """Watching needs no name, but talking does."""
    ensure_player(request)
    return redirect(race)


@require_POST
@with_race
def stop_waiting(request: HttpRequest, race: Race) -> HttpResponse:
    player = ensure_player(request)
    if request.POST.get("choice") == "ghost":
        return redirect(matchmaking.leave_for_ghost(race, player))
    return redirect(matchmaking.leave_for_solo(race, player))
