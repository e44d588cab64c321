"""The site as one ASGI application: static files, pages and sockets."""

import os
from functools import cache
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
django.setup(set_prefix=False)

# These import models, so they must wait until Django is set up.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from game.internals.body_limit import limit_daphne, with_body_limit  # noqa: E402
from game.realtime.hub import running_hub  # noqa: E402
from game.realtime.sockets.routing import socket_router  # noqa: E402
from spider_site.schedule import IN_EACH_WEB_PROCESS  # noqa: E402
from spider_site.serving.limited_handler import PageHandler  # noqa: E402
from spider_site.serving.monitoring import with_monitoring  # noqa: E402
from spider_site.serving.static_files import with_static_files  # noqa: E402

limit_daphne()
_pages = with_body_limit(with_monitoring(with_static_files(PageHandler())))
_router = ProtocolTypeRouter({"http": _pages, "websocket": socket_router()})


@cache
def start_periodic_jobs() -> None:
    """Runs once: when `spider serve` starts or, under another server, on the first request."""
    for job, seconds in IN_EACH_WEB_PROCESS.items():
        running_hub().repeat(job, every=seconds)


async def application(scope: Any, receive: Any, send: Any) -> None:
    start_periodic_jobs()
    await _router(scope, receive, send)
