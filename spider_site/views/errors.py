"""Error pages: 400, 500, and 503 while the database is busy or unreachable."""

import sqlite3
import sys

from django.core.exceptions import DisallowedHost
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template import loader
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import defaults

from game.api.problems import ApiError

_RETRY_SECONDS = 5
# SQLite also reports mistakes in a query, such as a missing table, as operational errors.
_SQLITE_OUTAGES = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR")


def is_outage(fault: BaseException | None) -> bool:
    if not isinstance(fault, OperationalError):
        return False
    cause = fault.__cause__
    return not isinstance(cause, sqlite3.Error) or cause.sqlite_errorname.startswith(
        _SQLITE_OUTAGES
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    template = "400_host.html" if isinstance(exception, DisallowedHost) else "400.html"
    return defaults.bad_request(request, exception, template)


def server_error(request: HttpRequest) -> HttpResponse:
    if not is_outage(sys.exception()):
        return defaults.server_error(request)
    if request.path.startswith("/api/"):
        return ApiError.try_again(503, "the database is unavailable", _RETRY_SECONDS).response()
    # Rendered without the request, since reading its session would need the database.
    page = loader.render_to_string("unavailable.html", {"retry_url": _retry_url(request)})
    return HttpResponse(page, status=503, headers={"Retry-After": str(_RETRY_SECONDS)})


def _retry_url(request: HttpRequest) -> str:
    """An empty link reloads the page. No link can repeat a POST, so lead back to its form."""
    if request.method == "GET":
        return ""
    referrer, host = request.headers.get("Referer", ""), request.headers.get("Host", "")
    return referrer if url_has_allowed_host_and_scheme(referrer, host) else "/"
