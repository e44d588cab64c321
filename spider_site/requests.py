"""A log line and a timing for each page served."""

import logging
from collections.abc import Callable
from time import perf_counter
from typing import TypeAlias

from django.http import HttpRequest, HttpResponse
from prometheus_client import Histogram

logger = logging.getLogger(__name__)

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]

_DURATIONS = Histogram(
    "spider_request_seconds",
    "Time to answer a request",
    ["route", "status"],
    buckets=(0.01, 0.03, 0.1, 0.3, 1, 3),
)


def observed(get_response: Handler) -> Handler:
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
