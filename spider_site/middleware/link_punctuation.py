"""Redirects a link that a chat app has copied with the sentence's punctuation on its end."""

import re
import unicodedata
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path, iri_to_uri
from django.utils.http import escape_leading_slashes

from spider_site.middleware import Handler

_NOT_SHARED = ("/api/", "/admin/")
# These parameters may end in punctuation, so only an unmatched, unescaped bracket is stripped.
_FREE_TEXT = ("seed", "next", "code", "name")
_UNOPENED_BRACKET = re.compile(r"([^(\[]*[^\W_])[)\]][)\].,;:!?]*")
_WORD = re.compile(r"[\w-]+", re.ASCII)
_EMOJI_SELECTOR = "\ufe0f"  # ends many emoji, such as the red heart


def strip_link_punctuation(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD") or request.path.startswith(_NOT_SHARED):
            return get_response(request)
        query = request.META.get("QUERY_STRING", "")
        if (meant := _meant_query(query)) != query:
            return _redirect(request.path, meant)
        response = get_response(request)
        if response.status_code == 404:
            path = _meant_path(request.path)
            if path != request.path and is_valid_path(path):
                return _redirect(path, query)
        return response

    return middleware


def _meant_path(path: str) -> str:
    """Turns `/races/X/).`, `/races/X/,see` and `/races/X)` into `/races/X/`."""
    folder, _, last = path.removesuffix("/").rpartition("/")
    if not _trimmed(last) or (_is_punctuation(last[0]) and not is_valid_path(path)):
        return f"{folder}/"
    path = f"{folder}/{_trimmed(last)}"
    return path if is_valid_path(path) else f"{path}/"


def _meant_query(query: str) -> str:
    before, _, last = query.rpartition("=")
    if before.rpartition("&")[2] in _FREE_TEXT:
        stray = _UNOPENED_BRACKET.fullmatch(last)
        return f"{before}={stray[1]}" if stray else query
    value = unquote(last)
    meant = _trimmed(value)
    return f"{before}={meant}" if before and meant != value and _WORD.fullmatch(meant) else query


def _trimmed(text: str) -> str:
    """Strips trailing punctuation, except hyphens and underscores, which may end an id."""
    end = len(text)
    while end and _is_punctuation(text[end - 1]) and text[end - 1] not in "-_":
        end -= 1
    return text[:end]


def _is_punctuation(char: str) -> bool:
    """Symbols, spaces and invisible marks count too."""
    category = unicodedata.category(char)
    return category[0] in "PSZ" or category == "Cf" or char == _EMOJI_SELECTOR


def _redirect(path: str, query: str) -> HttpResponse:
    address = escape_leading_slashes(escape_uri_path(path))
    return HttpResponseRedirect(f"{address}?{iri_to_uri(query)}" if query else address)
