"""Answering HTTP requests, with a limit on how many one client may have running at once."""

import asyncio
from time import monotonic
from typing import IO, Any

from django.http import HttpResponse, HttpResponseBase

from game.api.problems import ApiError
from game.internals.handler import PooledHandler, threads
from game.realtime.plumbing.load import load
from game.realtime.plumbing.rate_limits import address_of
from spider_site.serving.concurrency_limit import ConcurrencyLimit, TooManyWaiting


class PageHandler(PooledHandler):
    def __init__(self) -> None:
        super().__init__()
        # Each running thread makes every move wait its turn for the interpreter. A browser or a
        # token has a smaller share than its address, which may be a whole school's.
        self._clients = ConcurrencyLimit(at_once=2, most=500)
        self._addresses = ConcurrencyLimit(at_once=6, most=1000)

    async def answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        address, headers = address_of(scope), dict(scope["headers"])
        client = address, headers.get(b"cookie"), headers.get(b"authorization")
        in_thread = asyncio.get_running_loop().run_in_executor
        try:
            async with self._clients.of(client), self._addresses.of(address):
                return await in_thread(threads, self._respond_timed, scope, body, monotonic())
        except TooManyWaiting:
            if scope["path"].startswith("/api/"):
                return ApiError.try_again(429, "too many requests at once", 5).response()
            text = "Too many requests at once from your address.\n"
            return HttpResponse(text, "text/plain", status=429, headers={"Retry-After": "5"})

    def _respond_timed(self, scope: Any, body: IO[bytes], asked_at: float) -> HttpResponseBase:
        """The wait for a thread shows overload. The wait behind one's own requests does not."""
        load.note_wait(monotonic() - asked_at)
        return self.respond(scope, body)
