from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.preferences.context import preferences_of
from game.preferences.forms import PreferencesForm


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(initial=preferences_of(request).as_dict())
    return render(request, "preferences/settings.html", {"form": form})
