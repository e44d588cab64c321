"""The answer to a request that failed: 503 if the database is busy or away, or else 500."""

import sqlite3
import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template import loader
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


def server_error(request: HttpRequest) -> HttpResponse:
    if not is_outage(sys.exception()):
        return defaults.server_error(request)
    if request.path.startswith("/api/"):
        return ApiError.try_again(503, "the database is unavailable", _RETRY_SECONDS).response()
    headers = {"Retry-After": str(_RETRY_SECONDS)}
    # With no request, since reading its session would need the database.
    return HttpResponse(loader.render_to_string("unavailable.html"), status=503, headers=headers)
