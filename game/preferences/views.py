from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.accounts.guests import ensure_player
from game.accounts.models import User
from game.preferences.context import preferences_of
from game.preferences.forms import PreferencesForm


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = PreferencesForm(posted, initial=preferences_of(request).as_dict())
    if not form.is_valid():
        status = 400 if form.is_bound else 200
        return render(request, "preferences/settings.html", {"form": form}, status=status)
    player = ensure_player(request)
    User.objects.filter(pk=player.pk).update(preferences=player.preferences | form.cleaned_data)
    if not request.accepts("text/html"):
        return JsonResponse(form.cleaned_data)
    messages.success(request, gettext("Settings saved."))
    return redirect("preferences:settings")
