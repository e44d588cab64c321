from collections.abc import Callable
from typing import TypeAlias

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from game.preferences.context import preferences_of

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]


def chosen_language(get_response: Handler) -> Handler:
    """Use the language in the player's settings, if any, instead of their browser's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        language = preferences_of(request).language
        if language != "auto":
            translation.activate(language)
            request.LANGUAGE_CODE = language
        return get_response(request)

    return middleware
