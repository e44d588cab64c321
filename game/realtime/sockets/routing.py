from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from game.realtime.sockets.arena import ArenaConsumer
from game.realtime.sockets.game import GameConsumer
from game.realtime.sockets.player import PlayerConsumer
from game.realtime.sockets.race import RaceConsumer

_NAME = "[A-Za-z0-9]{1,32}"


async def _turn_away(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


def socket_router() -> URLRouter:
    routes: dict[str, Any] = {
        rf"^ws/games/(?P<public_id>{_NAME})/$": GameConsumer.as_asgi(),
        # The same socket, at an address by which a proxy can send it to its room's process.
        rf"^ws/races/{_NAME}/games/(?P<public_id>{_NAME})/$": GameConsumer.as_asgi(),
        rf"^ws/races/(?P<code>{_NAME})/$": RaceConsumer.as_asgi(),
        rf"^ws/races/(?P<code>{_NAME})/(?P<screen>tv)/$": RaceConsumer.as_asgi(),
        rf"^ws/arenas/(?P<code>{_NAME})/$": ArenaConsumer.as_asgi(),
        rf"^ws/arenas/(?P<code>{_NAME})/(?P<screen>tv)/$": ArenaConsumer.as_asgi(),
        r"^ws/player/$": PlayerConsumer.as_asgi(),
        r"": _turn_away,
    }
    patterns: list[Any] = [re_path(pattern, consumer) for pattern, consumer in routes.items()]
    return URLRouter(patterns)
