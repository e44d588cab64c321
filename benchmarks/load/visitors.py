"""People in browsers, who use only the pages and sockets that every release has."""

import asyncio
from collections.abc import Callable
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode

import msgspec
from websockets.exceptions import ConnectionClosed

from benchmarks.load.clients import Link
from game.protocol.common import Receipt
from game.protocol.play import Act, Command

_CSRF = "b" * 32
_POLL_SECONDS = 0.5


class TurnedAway(Exception):
    """The site has said that it is full."""


class Visitor:
    """Becomes a guest when the site makes them one, and keeps their connection, as browsers do."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self._port, self._session = port, ""

    async def load(self, path: str, form: dict[str, object] | None = None) -> tuple[str, str]:
        """The address and the text of the page that it leads to."""
        return await asyncio.to_thread(self._load, path, form)

    async def job(self, path: str, form: dict[str, object]) -> None:
        """Ask the worker for something, and wait until it is done."""
        url = msgspec.json.decode((await self.load(path, form))[1])["url"]
        report = {"status": "waiting"}
        while report["status"] == "waiting":
            await asyncio.sleep(_POLL_SECONDS)
            report = msgspec.json.decode((await self.load(url))[1])
        if report["status"] != "done":
            raise RuntimeError(f"{path} failed: {report['error']}")

    async def connect(self, path: str) -> "Screen":
        screen = Screen([self._port], path, self._session)
        await screen.open()
        return screen

    def leave(self) -> None:
        self._connection.close()

    def _load(self, path: str, form: dict[str, object] | None) -> tuple[str, str]:
        cookies = f"csrftoken={_CSRF}" + (f"; sessionid={self._session}" if self._session else "")
        headers = {"Cookie": cookies, "X-CSRFToken": _CSRF}
        if form is None:
            self._connection.request("GET", path, headers=headers)
        else:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            self._connection.request("POST", path, urlencode(form), headers)
        response = self._connection.getresponse()
        text = response.read().decode()
        for header in response.headers.get_all("Set-Cookie", []):
            if session := SimpleCookie(header).get("sessionid"):
                self._session = session.value
        if response.status == 302:
            return self._load(response.headers["Location"], None)
        if response.status == 503 and response.headers["Retry-After"]:
            raise TurnedAway
        if response.status not in (200, 202):
            raise RuntimeError(f"{path} answered {response.status}")
        return path, text


class Screen(Link):
    """A socket that is read and pinged for as long as it is open. It keeps each kind's latest."""

    async def open(self) -> None:
        await super().open()
        self.latest: dict[str, Any] = {}
        self._news = asyncio.Condition()
        self._tasks = [asyncio.create_task(job) for job in (self._read(), self.keep_pinging())]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await super().close()

    async def until(self, kind: str, holds: Callable[[Any], object] = bool) -> Any:
        def is_settled() -> bool:
            return "error" in self.latest or (
                kind in self.latest and bool(holds(self.latest[kind]))
            )

        async with self._news:
            await self._news.wait_for(is_settled)
        if self.latest.get("error", {}).get("code") == "busy":
            raise TurnedAway
        if "error" in self.latest:
            raise RuntimeError(f"{self.path} was refused: {self.latest['error']}")
        return self.latest[kind]

    async def act(self, action: Command) -> None:
        seq = self.latest["state"]["seq"]
        await self.send(Act(f"act-{seq}", seq, action))
        await self.until("ack", lambda ack: ack["seq"] > seq)

    async def _read(self) -> None:
        while True:
            try:
                message = msgspec.json.decode(await self.socket.recv())
            except ConnectionClosed:
                return
            if message["type"] == "probe":
                await self.send(Receipt(message["token"]))
            self.latest[message["type"]] = message
            if "state" in message:
                self.latest["state"] = message["state"]
            async with self._news:
                self._news.notify_all()
