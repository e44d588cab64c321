"""Everything that one web process keeps for its sockets."""

import asyncio

from game.races.sweep import sweep
from game.realtime.chores import Chore
from game.realtime.live_games import LiveGames
from game.realtime.live_rooms import LiveRooms
from game.realtime.notifier import Notifier, publish_and_wait
from game.realtime.outlet import Outlet
from game.realtime.session_watch import SessionWatch
from game.realtime.threads import in_database

# How soon a lost announcement is made up for.
POLL_SECONDS = 1.5
SWEEP_SECONDS = 1


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.notifier = Notifier()
        self.games = LiveGames(self.notifier)
        self.rooms = LiveRooms(self.games, self.notifier)
        self.sessions = SessionWatch(self.notifier)
        self.outlets: set[Outlet] = set()
        self._polling = Chore(self._poll, every=POLL_SECONDS)
        self._sweeping = Chore(self._sweep, every=SWEEP_SECONDS)

    async def _poll(self) -> None:
        self.games.poll()
        await self.rooms.poll()

    async def _sweep(self) -> None:
        await in_database(sweep)


_hub: Hub | None = None


def running_hub() -> Hub:
    """Started on first use, since Daphne has no lifespan events."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub


def relay_announcement(topic: str, **_: object) -> None:
    """Called from any thread of any process, the worker and management commands included."""
    if _hub and _hub.loop.is_running():
        _hub.loop.call_soon_threadsafe(_hub.notifier.tell_all, topic)
    else:
        publish_and_wait(topic)
