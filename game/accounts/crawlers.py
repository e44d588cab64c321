"""Requests that nobody is waiting to play on, and that must spend no guest and no deal."""

import re

from crawlerdetect import CrawlerDetect
from django.http import HttpRequest

_CRAWLERS = CrawlerDetect()
_PURPOSE_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")
# The library counts these as crawlers, but they are what programs that play are made of.
_CLIENTS = re.compile(
    r"^(spider|python|curl|wget|httpie|libwww|go-http|java|okhttp|apache-http|node|undici|axios"
    r"|got|deno|bun|ruby|faraday|php|guzzle|dart|reqwest|restsharp|postman|insomnia)"
    r"|headlesschrome|powershell",
    re.IGNORECASE,
)
_LONGEST_NAME = 300


def is_prefetch(request: HttpRequest) -> bool:
    """A look at the headers, or a browser fetching ahead."""
    return request.method == "HEAD" or any(name in request.headers for name in _PURPOSE_HEADERS)


def is_crawler(request: HttpRequest) -> bool:
    agent = request.headers.get("User-Agent", "")[:_LONGEST_NAME]
    return not _CLIENTS.search(agent) and bool(_CRAWLERS.is_crawler(agent))
