"""Answering HTTP requests, with a limit on how many one client may have running at once."""

import asyncio
from contextlib import nullcontext
from time import monotonic
from typing import IO, Any

from django.http import HttpResponse, HttpResponseBase

from game.api.problems import ApiError
from game.internals.handler import PooledHandler, threads
from game.realtime.plumbing.load import load
from game.realtime.plumbing.rate_limits import address_of
from spider_site.serving.concurrency_limit import ConcurrencyLimit, TooManyWaiting

_FLOOD_SECONDS = 10


class PageHandler(PooledHandler):
    def __init__(self) -> None:
        super().__init__()
        # Every running thread competes with players' moves for the GIL. A client (a browser or a
        # token) gets fewer threads than an IP address, which a whole school may share.
        self._clients = ConcurrencyLimit(running=2, total=500)
        self._addresses = ConcurrencyLimit(running=6, total=1000)
        # An address that has just met a rate limit may be flooding, so its forms take turns.
        self._over_a_limit: set[str] = set()
        self._floods = ConcurrencyLimit(running=1, total=1000)

    async def answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        address, headers = address_of(scope), dict(scope["headers"])
        client = address, headers.get(b"cookie"), headers.get(b"authorization")
        in_thread = asyncio.get_running_loop().run_in_executor
        floods = scope["method"] == "POST" and address in self._over_a_limit
        turn = self._floods.slot(address) if floods else nullcontext()
        try:
            async with self._clients.slot(client), turn, self._addresses.slot(address):
                response = await in_thread(threads, self._respond_timed, scope, body, monotonic())
        except TooManyWaiting:
            if scope["path"].startswith("/api/"):
                return ApiError.try_again(429, "too many requests at once", 5).response()
            text = "Too many requests at once from your address.\n"
            return HttpResponse(text, "text/plain", status=429, headers={"Retry-After": "5"})
        if response.status_code == 429 and address not in self._over_a_limit:
            self._over_a_limit.add(address)
            asyncio.get_running_loop().call_later(
                _FLOOD_SECONDS, self._over_a_limit.remove, address
            )
        return response

    def _respond_timed(self, scope: Any, body: IO[bytes], asked_at: float) -> HttpResponseBase:
        """Measures load by the wait for a thread, not counting the client's own queue."""
        load.note_wait(monotonic() - asked_at)
        return self.respond(scope, body)
