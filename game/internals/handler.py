"""Django's ASGI handler, changed to answer each request on one thread from a pool.

Django's own starts a thread, and so a database connection, for each request, and goes back and
forth between that thread and the event loop at every middleware.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import IO, Any, cast

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpResponseBadRequest, HttpResponseBase
from django.urls import set_script_prefix
from django.utils import translation

# What Django raises on a header with malformed parameters.
HEADER_FAULTS = (ValueError, TypeError, LookupError)

# Started as they are needed: enough that requests which wait, for mail or a lock, stall no other.
threads = ThreadPoolExecutor(40, "page")


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response = await self.answer(scope, body)
            try:
                await self.send_response(response, send)
            finally:
                if not response.closed:
                    await asyncio.get_running_loop().run_in_executor(threads, response.close)

    async def answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        """Decides when `respond` runs on one of the `threads`."""
        raise NotImplementedError

    def respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        """Runs the middleware and the view, on the calling thread."""
        set_script_prefix(get_script_prefix(scope))
        request_started.send(sender=type(self), scope=scope)
        try:
            request, refusal = self.create_request(scope, body)
        except HEADER_FAULTS:  # Content-Type is parsed before any middleware can catch a failure
            return HttpResponseBadRequest("Bad Content-Type.\n", content_type="text/plain")
        try:
            response = self.get_response(request) if request else cast(HttpResponseBase, refusal)
            if not response.streaming and "close" not in vars(response):  # see `after_sending`
                response.close()  # which keeps its content, and saves a later trip to a thread
            return response
        finally:
            translation.deactivate()
            close_old_connections()  # here, since another thread may close the response


def after_sending(response: HttpResponseBase, callback: Callable[[], None]) -> None:
    """Run the callback when the server closes the response, after its last byte."""
    closing = ExitStack()
    closing.callback(response.close)
    closing.callback(callback)
    response.close = closing.close  # type: ignore[method-assign]
