"""What holds for every page served: it is timed and logged, or turned away under overload."""

import logging
from collections.abc import Callable
from time import perf_counter
from typing import TypeAlias

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from prometheus_client import Histogram

from game.accounts.cookies import session_keys
from game.api.problems import ApiError
from game.realtime.plumbing.load import load

logger = logging.getLogger(__name__)

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]

_RETRY_SECONDS = 15
_OPENS_A_ROOM = ("/races/", "/races/quick/", "/api/v1/races/")
_DURATIONS = Histogram(
    "spider_request_seconds",
    "Time to answer a request",
    ["route", "status"],
    buckets=(0.01, 0.03, 0.1, 0.3, 1, 3),
)


def log_request(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        began = perf_counter()
        response = get_response(request)
        seconds, status = perf_counter() - began, response.status_code
        # The pattern, not the path, which may hold a private room's code or a reset token.
        route = f"/{request.resolver_match.route}" if request.resolver_match else "unmatched"
        _DURATIONS.labels(route, status).observe(seconds)
        fields = {"method": request.method, "route": route, "status": status}
        fields["ms"] = round(seconds * 1000)
        logger.info("%(method)s %(route)s %(status)s %(ms)s ms", fields, extra={"fields": fields})
        return response

    return middleware


def shed_load(get_response: Handler) -> Handler:
    """An overloaded process serves those who are here, and begins nothing for anyone else."""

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
    stranger = not session_keys(request.COOKIES)
    return stranger and not request.path.startswith("/api/")
