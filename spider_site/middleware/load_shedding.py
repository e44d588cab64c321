"""While overloaded, a process refuses new visitors and new rooms, so that games can go on."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.accounts.cookies import session_keys
from game.api.problems import ApiError
from game.realtime.plumbing.load import load
from spider_site.middleware import Handler

_RETRY_SECONDS = 15
_OPENS_A_ROOM = ("/races/", "/races/quick/", "/api/v1/races/", "/arenas/")


def shed_load(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not (load.overloaded and _brings_more_load(request)):
            return get_response(request)
        if request.path.startswith("/api/"):
            return ApiError.try_again(503, "the server is overloaded", _RETRY_SECONDS).response()
        response = render(request, "busy.html", status=503)
        response["Retry-After"] = _RETRY_SECONDS
        if request.method == "GET":
            response["Refresh"] = _RETRY_SECONDS
        return response

    return middleware


def _brings_more_load(request: HttpRequest) -> bool:
    if request.method == "POST" and request.path in _OPENS_A_ROOM:
        return True
    new_visitor = not session_keys(request.COOKIES)
    return new_visitor and not request.path.startswith("/api/")
