"""Refuses or repairs the malformed requests that would make Django answer with a 500."""

import codecs
import logging
from typing import Any

from django.conf import settings
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import TO_FIELD_VAR
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin

from game.internals.handler import HEADER_FAULTS
from spider_site.middleware import Handler

logger = logging.getLogger(__name__)

# Allowed besides UTF-8. Some of Python's other codecs always fail, or yield lone surrogates.
_LEGACY_CHARSETS = ("ascii", "iso8859", "cp125")


def sanitise_request(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        _refuse_odd_charset(request)
        _refuse_unreadable_parts(request)
        _drop_unstorable_cookies(request)
        _drop_unreadable_accept(request)
        _drop_short_proxy_chain(request)
        return get_response(request)

    return middleware


class AdminInputMiddleware(MiddlewareMixin):
    """Refuses bad input that Django's admin would pass straight to the database."""

    def process_view(self, request: HttpRequest, *_: Any) -> None:
        if not _is_for_admin(request):
            return
        if "%00" in request.get_full_path():
            raise BadRequest("a null character")
        if "" in (request.GET.get(TO_FIELD_VAR), request.POST.get(TO_FIELD_VAR)):
            raise BadRequest("a field with no name")
        selected = request.POST.getlist(ACTION_CHECKBOX_NAME)
        if not all(key.isdecimal() and len(key) < 20 for key in selected):
            raise BadRequest("a row's key is a number")

    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        if _is_for_admin(request) and isinstance(exception, OverflowError):
            raise BadRequest("a number too large for SQLite") from exception


def _is_for_admin(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.app_name == "admin"


def _refuse_odd_charset(request: HttpRequest) -> None:
    charset = codecs.lookup(request.encoding or "utf-8").name
    only_utf_8 = request.method == "POST" and request.content_type != "multipart/form-data"
    if only_utf_8 or not charset.startswith(_LEGACY_CHARSETS):
        request.encoding = "utf-8"  # also for the error page, which reads the form again
        if charset != "utf-8":
            raise BadRequest("a form must be in UTF-8")


def _refuse_unreadable_parts(request: HttpRequest) -> None:
    try:
        if request.content_type == "multipart/form-data":
            request.POST  # noqa: B018 (reading it parses the form)
    except HEADER_FAULTS:
        request.POST = QueryDict()
        raise BadRequest("a part of the form has a malformed header") from None


def _drop_unstorable_cookies(request: HttpRequest) -> None:
    """PostgreSQL refuses even to look for a session whose key has a null character."""
    request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}


def _drop_unreadable_accept(request: HttpRequest) -> None:
    try:
        request.accepts("text/html")
    except HEADER_FAULTS:
        _drop_header(request, "HTTP_ACCEPT")


def _drop_short_proxy_chain(request: HttpRequest) -> None:
    """allauth raises if X-Forwarded-For has too few hops. If absent, the proxy's IP is used."""
    chain = request.headers.get("X-Forwarded-For")
    if chain and (hops := chain.count(",") + 1) < settings.SPIDER_PROXIES:
        logger.warning("SPIDER_PROXIES is too high: X-Forwarded-For has passed only %d.", hops)
        _drop_header(request, "HTTP_X_FORWARDED_FOR")


def _drop_header(request: HttpRequest, name: str) -> None:
    del request.META[name]
    del request.headers  # Django's cached copy of META
