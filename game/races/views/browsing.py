"""Finding a race: opening a room, typing a code, and what is live."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from game.accounts import nicknames
from game.accounts.guests import charged_player, current_player
from game.play.access import viewer_of
from game.play.forms import suggest_seed
from game.protocol.errors import ErrorCode, Refused
from game.races import lifecycle, matches, showcase
from game.races.access import race_for
from game.races.forms import RoomForm
from game.races.views.lookup import explanation, no_such_race


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    if typed := request.GET.get("code", "").strip():
        try:
            return redirect(matches.latest_round(race_for(viewer_of(request), typed)))
        except Refused:
            return no_such_race(request, typed)
    # Other pages link here with a deal or terms already chosen.
    suggested = {name: request.GET[name] for name in RoomForm.SUGGESTIBLE if name in request.GET}
    posted = request.POST if request.method == "POST" else None
    form = RoomForm(posted, initial=suggested, player=current_player(request))
    if form.is_valid():
        suggest_seed(request, form.cleaned_data["seed"], form.cleaned_data["suits"])
        host = charged_player(request, "room")
        nicknames.remember(host, form.chosen_nickname)
        try:
            return redirect(lifecycle.arrange(host, form.terms(), form.deal()))
        except Refused as refusal:
            about_seed = refusal.code is ErrorCode.FORBIDDEN
            form.add_error("seed" if about_seed else None, explanation(refusal))
    return render(request, "races/index.html", {"form": form})


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    return render(request, "races/watch.html")


@require_safe
@cache_control(public=True, max_age=3600)
def bot_game(request: HttpRequest) -> HttpResponse:
    recording = msgspec.json.encode(showcase.bot_recording())
    return HttpResponse(recording, content_type="application/json")
