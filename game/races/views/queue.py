"""The quick-race queue, in which a player may wait at their own solo table."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from game.accounts.guests import charged_player, current_player, ensure_player
from game.play import starting
from game.protocol.errors import ErrorCode, Refused
from game.races import ghosts, lobby
from game.races.formats.ghost import GhostRace
from game.races.formats.quick import queue_kept_by, quick_race
from game.races.forms import QuickRaceForm
from game.races.models import Race
from game.races.views.lookup import with_race

_MAY_BE_QUEUED = "may_be_queued"  # a session key: without it, a table need not look for a queue


@require_POST
def quick(request: HttpRequest) -> HttpResponse:
    form = QuickRaceForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest("suits must be 1, 2 or 4", content_type="text/plain")
    player, suits = charged_player(request, "race"), form.cleaned_data["suits"]
    meanwhile = form.cleaned_data["meanwhile"]
    race = quick_race(player, suits, playing_solo=meanwhile)
    if race.starts_at or not meanwhile:
        return redirect(race)
    starting.resume_or_start(player, suits)
    request.session[_MAY_BE_QUEUED] = True
    return redirect("play:play")


@require_POST
@with_race
def stop_waiting(request: HttpRequest, race: Race) -> HttpResponse:
    """Leave the queue, to race someone's finished game or to play alone."""
    player = ensure_player(request)
    with transaction.atomic():  # so that a refusal leaves the player their seat
        lobby.leave(race.pk, player.pk)
        if request.POST.get("choice") != "ghost":
            return redirect(starting.resume_or_start(player, race.deal.suits))
        if ghost := ghosts.pick_ghost(player, race.deal.suits):
            return redirect(GhostRace.against(player, ghost))
        raise Refused(ErrorCode.NOT_FOUND, "there is no ghost to race")


def kept_place(request: HttpRequest) -> Race | None:
    """The quick race in which the visitor keeps a place while they play solo."""
    player = current_player(request)
    if not (player and _MAY_BE_QUEUED in request.session):
        return None
    race = queue_kept_by(player)
    if race is None:
        del request.session[_MAY_BE_QUEUED]
    return race
