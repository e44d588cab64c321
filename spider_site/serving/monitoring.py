"""/healthz, /readyz and /metrics, for proxies, orchestrators and Prometheus.

These call a process by its IP address over plain HTTP. They are answered in front of Django, which
would refuse the host or redirect to HTTPS.
"""

import asyncio
from collections.abc import Awaitable, Callable
from hmac import compare_digest
from http import HTTPStatus
from typing import Any, TypeAlias

from django.conf import settings
from prometheus_client import generate_latest

from game.realtime.hub import running_hub
from game.realtime.plumbing.threads import DATABASE_FAULTS, in_database
from spider_site.database.schema import check_writable

Headers: TypeAlias = dict[bytes, bytes]
Answer: TypeAlias = tuple[HTTPStatus, bytes]

_READY_WITHIN_SECONDS = 2


async def _alive(headers: Headers) -> Answer:
    return HTTPStatus.OK, b"ok\n"


async def _ready(headers: Headers) -> Answer:
    """Does not check Redis, since games go on without it."""
    if running_hub().draining:
        return HTTPStatus.SERVICE_UNAVAILABLE, b"shutting down\n"
    try:
        await asyncio.wait_for(in_database(check_writable), _READY_WITHIN_SECONDS)
    except (TimeoutError, *DATABASE_FAULTS):
        return HTTPStatus.SERVICE_UNAVAILABLE, b"the database is unavailable\n"
    return HTTPStatus.OK, b"ready\n"


async def _metrics(headers: Headers) -> Answer:
    if not settings.SPIDER_METRICS_TOKEN:
        return HTTPStatus.NOT_FOUND, b"metrics are off\n"
    expected = f"Bearer {settings.SPIDER_METRICS_TOKEN}".encode()
    if not compare_digest(headers.get(b"authorization", b""), expected):
        return HTTPStatus.FORBIDDEN, b"a bearer token is needed\n"
    return HTTPStatus.OK, generate_latest()


_ENDPOINTS: dict[str, Callable[[Headers], Awaitable[Answer]]] = {
    "/healthz": _alive,
    "/readyz": _ready,
    "/metrics": _metrics,
}


def with_monitoring(pages: Any) -> Any:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        endpoint = _ENDPOINTS.get(scope["path"])
        if endpoint is None:
            await pages(scope, receive, send)
            return
        status, body = await endpoint(dict(scope["headers"]))
        headers = [
            (b"content-type", b"text/plain; version=0.0.4; charset=utf-8"),
            (b"content-length", b"%d" % len(body)),
            (b"cache-control", b"no-store"),
        ]
        await send({"type": "http.response.start", "status": int(status), "headers": headers})
        await send({"type": "http.response.body", "body": body})

    return application
