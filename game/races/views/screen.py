"""The big screen's page. Its socket takes it from round to round."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.play.access import viewer_of
from game.protocol.pages import Arrival
from game.races import matches
from game.races.models import Race
from game.races.rooms import read_room
from game.races.views.finding import no_such_race, with_race


@require_safe
@never_cache
@with_race
def show(request: HttpRequest, race: Race) -> HttpResponse:
    facts = read_room(matches.present_round(race).code)
    if facts is None:
        return no_such_race(request, race.code)
    arrival = Arrival(
        room=facts.seen_by(None).room(timezone.now()),
        you=facts.screen_of(viewer_of(request)),
        speaker=None,
        csrf_token=get_token(request),
        ghost_on_offer=False,
        invitation=facts.race.invitation_url,
        nickname=None,
        nickname_error=None,
    )
    return render(request, "races/screen.html", {"arrival": msgspec.to_builtins(arrival)})
