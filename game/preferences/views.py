from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.accounts.guests import ensure_player
from game.preferences.context import preferences_of
from game.preferences.forms import PreferencesForm
from game.preferences.storing import store


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = PreferencesForm(posted, initial=preferences_of(request).as_dict())
    if only := set(request.POST.getlist("only")):
        if not only <= form.fields.keys():
            return HttpResponseBadRequest("`only` names no setting.", content_type="text/plain")
        form.narrow_to(only)
    if not form.is_valid():
        status = 400 if form.is_bound else 200
        return render(request, "preferences/settings.html", {"form": form}, status=status)
    saved = store(ensure_player(request), form.cleaned_data)
    if not request.accepts("text/html"):
        return JsonResponse(saved.as_dict())
    messages.success(request, gettext("Settings saved."))
    return redirect("preferences:settings")
