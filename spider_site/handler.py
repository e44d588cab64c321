"""Django's ASGI handler, made to answer a request on one thread that outlives it.

Django's own starts a thread for each request, and so a database connection, and goes back and
forth between that thread and the event loop at every middleware.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import IO, Any, cast

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpResponse, HttpResponseBadRequest, HttpResponseBase
from django.urls import set_script_prefix
from django.utils import translation

from game.api.problems import ApiError
from game.realtime.plumbing.load import load
from game.realtime.plumbing.rate_limits import address_of
from spider_site.bad_requests import HEADER_FAULTS
from spider_site.turns import TooManyWaiting, Turns

# Started as they are needed: enough that requests which wait, for mail or a lock, stall no other.
_threads = ThreadPoolExecutor(40, "page")


class PageHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # Each running thread makes every move wait its turn for the interpreter. A browser or a
        # token has a smaller share than its address, which may be a whole school's.
        self._clients = Turns(at_once=2, most=500)
        self._addresses = Turns(at_once=6, most=1000)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        in_thread = asyncio.get_running_loop().run_in_executor
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response = await self._answer_in_turn(scope, body)
            try:
                await self.send_response(response, send)
            finally:
                await in_thread(_threads, response.close)

    async def _answer_in_turn(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        """Waiting behind one's own requests is no sign that the process is overloaded."""
        in_thread = asyncio.get_running_loop().run_in_executor
        address, headers = address_of(scope), dict(scope["headers"])
        client = address, headers.get(b"cookie"), headers.get(b"authorization")
        try:
            async with self._clients.of(client), self._addresses.of(address):
                return await in_thread(_threads, self._answer, scope, body, monotonic())
        except TooManyWaiting:
            if scope["path"].startswith("/api/"):
                return ApiError.try_again(429, "too many requests at once", 5).response()
            text = "Too many requests at once from your address.\n"
            return HttpResponse(text, "text/plain", status=429, headers={"Retry-After": "5"})

    def _answer(self, scope: Any, body: IO[bytes], asked_at: float) -> HttpResponseBase:
        load.note_wait(monotonic() - asked_at)
        set_script_prefix(get_script_prefix(scope))
        request_started.send(sender=type(self), scope=scope)
        try:
            request, refusal = self.create_request(scope, body)
        except HEADER_FAULTS:  # it is parsed before any middleware can catch a failure
            return HttpResponseBadRequest("Bad Content-Type.\n", content_type="text/plain")
        try:
            return self.get_response(request) if request else cast(HttpResponseBase, refusal)
        finally:
            translation.deactivate()
            close_old_connections()  # here, since another thread may close the response
