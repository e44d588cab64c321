from typing import Any

import django

django.setup()

from benchmarks.baselines.naive import NaiveConsumer  # noqa: E402
from spider_site import asgi  # noqa: E402


async def _echo(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    while (event := await receive())["type"] == "websocket.receive":
        await send({"type": "websocket.send", "text": event["text"]})


_BASELINES: dict[str, Any] = {"/echo": _echo, "/naive": NaiveConsumer.as_asgi()}


async def application(scope: Any, receive: Any, send: Any) -> None:
    folder = scope["path"].rpartition("/")[0]
    await _BASELINES.get(folder, asgi.application)(scope, receive, send)
