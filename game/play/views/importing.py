from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.accounts.guests import current_player, ensure_player
from game.engine.records import IllegalRecord
from game.play import access, import_limits, importing, long_work, removing
from game.play.models import Game
from game.play.record_form import RecordForm
from game.play.views.summary import summary
from game.protocol.errors import Refused


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def import_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "play/import.html")
    form = RecordForm(request.POST, request.FILES)
    context = {"form": form, "pasted": request.POST.get("record", "")}
    try:
        import_limits.charge_record(request)
        with long_work.one_at_a_time():
            game = _import(request, form) if form.is_valid() else None
    except import_limits.OverLimit:
        context |= {"form": None, "over_limit": True}
        return render(request, "play/import.html", context, status=429)
    if game is None:
        return render(request, "play/import.html", context, status=400)
    return redirect("analysis:replay", game.public_id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def remove_game(request: HttpRequest, public_id: str) -> HttpResponse:
    game = access.game_for(request, public_id, access.may_remove)
    if request.method != "POST":
        return render(request, "play/remove.html", summary(game, game.player_id))
    removing.remove_imports(Game.objects.filter(pk=game.pk))
    messages.success(request, gettext("The imported game has been removed."))
    return redirect("/stats/")


def _import(request: HttpRequest, form: RecordForm) -> Game | None:
    """None if the record is refused, which the form then says. Raises `OverLimit`."""
    record, how = form.cleaned_data["record"], form.cleaned_data["circumstances"]
    player = current_player(request)
    if game := player and importing.same_game(player, record, how):
        news = [gettext("This game is already one of yours, so nothing was added.")]
    else:
        import_limits.charge_actions(request, len(record.actions))
        clock_ahead = timedelta(milliseconds=form.cleaned_data["clock_ahead_ms"] or 0)
        try:
            replayed = importing.replay(record, how, clock_ahead)
            game = importing.store(ensure_player(request), replayed)
        except IllegalRecord as illegal:
            form.refuse_action(illegal)
            return None
        except Refused:
            form.add_error(None, gettext("Someone is still playing that deal. Try again later."))
            return None
        news = [
            gettext("Imported. This game is now in your history.")
            if record.actions
            else gettext("Imported. This game has no move, so your history does not list it.")
        ]
        if how.left_out:
            text = gettext("These parts of the record made no sense, and were left out: %(keys)s.")
            news.append(text % {"keys": ", ".join(how.left_out)})
    if not form.cleaned_data["quiet"]:
        messages.info(request, " ".join(news))
    return game
