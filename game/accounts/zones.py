"""Time zones, by the names that browsers give them."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import BadRequest
from django.http import HttpRequest

UTC_ZONE = ZoneInfo("UTC")
ZONE_COOKIE = "spider_zone"  # set by `frontend/src/ui/local-date.ts`


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def zone_named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name in zone_names() else None


def given_zone(name: str | None) -> ZoneInfo | None:
    """The zone in a request's `zone` parameter, if it has one. Raises `BadRequest`."""
    zone = zone_named(name or "")
    if name is not None and not zone:
        raise BadRequest("zone must be the name of a time zone, such as Europe/Paris")
    return zone


def browser_zone(request: HttpRequest) -> ZoneInfo | None:
    """None if the browser has not said. An unknown zone is ignored: nobody could correct it."""
    return zone_named(request.COOKIES.get(ZONE_COOKIE, ""))
