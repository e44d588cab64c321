"""Everything that one web process keeps for its sockets."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from game.protocol.errors import CloseCode
from game.realtime.live.arenas import LiveArenas
from game.realtime.live.challenge_feeds import ChallengeFeeds
from game.realtime.live.chat_limits import ChatLimits
from game.realtime.live.games import LiveGames
from game.realtime.live.presence import Presence
from game.realtime.live.rooms import LiveRooms
from game.realtime.live.sessions import SessionWatch
from game.realtime.plumbing import metrics
from game.realtime.plumbing.back_pressure import Sender
from game.realtime.plumbing.background import BackgroundJob
from game.realtime.plumbing.load import load
from game.realtime.plumbing.notifier import Notifier, publish_and_wait
from game.realtime.plumbing.rate_limits import SocketsByAddress
from game.realtime.plumbing.threads import DATABASE_FAULTS, in_background
from game.site_settings.current import is_known_public

POLL_SECONDS = 1.5  # how soon a change is noticed if its announcement is lost


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.notifier = Notifier()
        self.presence = Presence()
        self.games = LiveGames(self.notifier)
        self.rooms = LiveRooms(self.games, self.presence, self.notifier)
        self.arenas = LiveArenas(self.notifier)
        self.sessions = SessionWatch(self.notifier)
        self.challenge_feeds = ChallengeFeeds(self.notifier)
        self.anonymous = SocketsByAddress()
        self.chat_limits = ChatLimits()
        self.senders: set[Sender] = set()
        self.draining = False
        self._was_public = is_known_public()
        self._jobs = [BackgroundJob(self._poll, every=POLL_SECONDS)]
        load.sample(self.loop, self.loop.time())
        metrics.SOCKETS.set_function(lambda: len(self.senders))
        metrics.GAMES.set_function(lambda: len(self.games))
        metrics.ROOMS.set_function(lambda: len(self.rooms))

    def repeat(self, job: Callable[[], object], *, every: float) -> None:
        """Run a blocking job now, and then every so many seconds."""

        @wraps(job)
        async def work() -> None:
            await in_background(job)

        self._jobs.append(BackgroundJob(work, every=every))
        self._jobs[-1].trigger()

    async def drain(self) -> None:
        """Close every socket, so that its client reconnects to another process and retries."""
        self.draining = True
        for job in self._jobs:
            job.stop()
        await self._close_every_socket()

    async def _close_every_socket(self) -> None:
        for sender in list(self.senders):
            await sender.close(CloseCode.RESTARTING)

    async def closed(self) -> None:
        """After the sockets have closed, wait until the database records that they have."""
        await self.rooms.closed()
        with suppress(*DATABASE_FAULTS):
            await self.presence.flush()
            await self.arenas.closed()

    async def _poll(self) -> None:
        was_public, self._was_public = self._was_public, is_known_public()
        if was_public and not self._was_public:
            await self._close_every_socket()  # those who were invited connect again
        self.games.poll()
        await self.rooms.poll()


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
        _hub.loop.call_soon_threadsafe(_hub.notifier.notify_all, topic)
    else:
        publish_and_wait(topic)
