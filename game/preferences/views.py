from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.accounts.guests import ensure_player
from game.preferences.context import preferences_of
from game.preferences.forms import ALWAYS_SET, PreferencesForm
from game.preferences.storing import store


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    current = preferences_of(request).as_dict()
    if request.method != "POST":
        return _page(request, PreferencesForm(initial=current))
    offered = PreferencesForm.base_fields.keys()
    names = set(request.POST.getlist("only")) or ALWAYS_SET | (offered & request.POST.keys())
    if not names <= offered:
        return HttpResponseBadRequest("`only` names no setting.", content_type="text/plain")
    form = PreferencesForm(current | {name: request.POST.get(name) for name in names})
    if not form.is_valid():
        return _page(request, form, status=400)
    saved = store(ensure_player(request), {name: form.cleaned_data[name] for name in names})
    if not request.accepts("text/html"):
        return JsonResponse(saved.as_dict())
    messages.success(request, gettext("Settings saved."))
    return redirect("preferences:settings")


def _page(request: HttpRequest, form: PreferencesForm, status: int = 200) -> HttpResponse:
    return render(request, "preferences/settings.html", {"form": form}, status=status)
