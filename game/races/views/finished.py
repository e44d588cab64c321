"""What follows a finished race or game: the rematch, the replay, and a race against its ghost."""

from contextlib import suppress

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec import structs, to_builtins

from game.accounts.guests import charged_player, ensure_player
from game.play import log, replays
from game.play.access import viewer_of
from game.play.naming import known_nickname
from game.play.views.summary import clock_text
from game.protocol.errors import ErrorCode, Refused
from game.races import ghosts, lobby, matches
from game.races.formats.ghost import GhostRace
from game.races.models import Race
from game.races.templatetags.races import placed_name
from game.races.views.lookup import explanation, with_race

_USUAL_BOARDS, _MOST_BOARDS = 4, 12


@require_POST
@with_race
def rematch(request: HttpRequest, race: Race) -> HttpResponse:
    """Go to the next round or, once the match is over, to a new match on the same terms."""
    player = ensure_player(request)
    following = matches.latest_round(matches.open_next_round(race.pk, player.pk, new_match=True))
    if following.host_id != player.pk:
        # If it is full or has started, its own page says so.
        with suppress(Refused):
            lobby.join(following.pk, player.pk)
    return redirect(following)


@require_safe
@with_race
def replay(request: HttpRequest, race: Race) -> HttpResponse:
    ended = race.seats.filter(Q(game__ended_at__isnull=False) | Q(ghost__isnull=False))
    if not race.format.may_replay(race, viewer_of(request)):
        raise Refused(ErrorCode.NOT_FINISHED, "the race has not finished")
    related = ("player", "game__deal", "ghost__deal", "ghost__player")
    seats = list(ended.select_related(*related).order_by("place", "pk"))
    asked = [seat for seat in seats if str(seat.pk) in request.GET.getlist("seat")]
    shown = asked[:_MOST_BOARDS] or seats[:_USUAL_BOARDS]
    recordings = [
        structs.replace(replays.recording(game), label=placed_name(seat))
        for seat in shown
        if (game := seat.ghost or seat.game)
    ]
    context = {"race": race, "seats": seats, "shown": shown, "recordings": to_builtins(recordings)}
    return render(request, "races/replay.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def ghost(request: HttpRequest, public_id: str) -> HttpResponse:
    game = get_object_or_404(log.games(), public_id=public_id)
    if not ghosts.can_be_raced(game):
        return render(request, "races/no_ghost.html", {"game": game}, status=403)
    if request.method == "POST":
        try:
            return redirect(GhostRace.against(charged_player(request, "race"), game))
        except Refused as refusal:
            messages.warning(request, explanation(refusal))
    time, nickname = clock_text(game.result.time_ms), known_nickname(game, viewer_of(request))
    return render(request, "races/ghost.html", {"game": game, "time": time, "nickname": nickname})
