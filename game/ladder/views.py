from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.accounts.guests import charged_player, current_player
from game.ladder import progress, racing
from game.ladder.rungs import BELOW
from game.play.cast import BOTS
from game.protocol.errors import Refused


@never_cache
@require_safe
def ladder(request: HttpRequest) -> HttpResponse:
    steps = progress.steps_of(current_player(request))
    has_won = any(step.wins for step in steps)
    context = {"steps": steps, "upcoming": progress.next_of(steps), "has_won": has_won}
    return render(request, "ladder/ladder.html", context)


@require_POST
def race(request: HttpRequest, bot: str) -> HttpResponse:
    if bot not in BOTS:
        raise Http404("the ladder has no such bot")
    player = charged_player(request, "race")
    try:
        started = racing.race_against(player, BOTS[bot])
    except Refused:
        name = BELOW[BOTS[bot]].name
        messages.warning(request, gettext("Beat %(name)s first.") % {"name": name})
        return redirect("ladder:ladder")
    if player.games.filter(deal=started.deal_id).count() > 1:
        messages.info(request, gettext("No new deal is ready, so you have played this one before."))
    return redirect(started)
