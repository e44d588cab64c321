from allauth.core import ratelimit
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.accounts.guests import ensure_player
from game.engine.records import Circumstances
from game.play import importing
from game.play.record_form import RecordForm
from game.protocol.errors import Refused


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def import_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "play/import.html")
    form = RecordForm(request.POST, request.FILES)
    if form.is_valid():
        player = ensure_player(request)
        if not ratelimit.consume(request, action="import", key=str(player.pk)):
            return render(request, "429.html", status=429)
        record, how = form.cleaned_data["record"], form.cleaned_data["circumstances"]
        try:
            game = importing.take_in(player, record, how or Circumstances())
        except Refused:
            form.add_error(None, gettext("Someone is still playing that deal. Try again later."))
        else:
            if how is None:
                messages.info(
                    request, gettext("The record’s times made no sense, and were left out.")
                )
            return redirect("play:replay", game.public_id)
    context = {"form": form, "pasted": request.POST.get("record", "")}
    return render(request, "play/import.html", context, status=400)
