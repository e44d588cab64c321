"""Recognising crawlers and prefetches, which must not create a guest or use up a deal."""

import re

from crawlerdetect import CrawlerDetect
from django.http import HttpRequest

_CRAWLERS = CrawlerDetect()
_PURPOSE_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")
# CrawlerDetect counts these HTTP clients as crawlers, but bots that play use them.
_CLIENTS = re.compile(
    r"^(spider|python|curl|wget|httpie|libwww|go-http|java|okhttp|apache-http|node|undici|axios"
    r"|got|deno|bun|ruby|faraday|php|guzzle|dart|reqwest|restsharp|postman|insomnia)"
    r"|headlesschrome|powershell",
    re.IGNORECASE,
)
_LONGEST_USER_AGENT = 300


def is_prefetch(request: HttpRequest) -> bool:
    """A HEAD request, or a browser loading a page before the player has asked for it."""
    return request.method == "HEAD" or any(name in request.headers for name in _PURPOSE_HEADERS)


def is_crawler(request: HttpRequest) -> bool:
    agent = request.headers.get("User-Agent", "")[:_LONGEST_USER_AGENT]
    return not _CLIENTS.search(agent) and bool(_CRAWLERS.is_crawler(agent))
