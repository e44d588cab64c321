"""Times each request, for the log and for Prometheus."""

import logging
from time import perf_counter

from django.http import HttpRequest, HttpResponse
from prometheus_client import Histogram

from spider_site.middleware import Handler

logger = logging.getLogger(__name__)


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
        # Log the route's pattern, since a path may hold a private room's code or a reset token.
        route = f"/{request.resolver_match.route}" if request.resolver_match else "unmatched"
        _DURATIONS.labels(route, status).observe(seconds)
        fields = {"method": request.method, "route": route, "status": status}
        fields["ms"] = round(seconds * 1000)
        logger.info("%(method)s %(route)s %(status)s %(ms)s ms", fields, extra={"fields": fields})
        return response

    return middleware
