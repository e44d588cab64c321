"""Delivers announcements to their subscribers, in this process and in others.

Nothing depends on the channel layer: if it is absent, slow or down, polling finds the changes.
"""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

from channels.layers import get_channel_layer
from redis import RedisError

from game.realtime.plumbing.background import BackgroundJob

logger = logging.getLogger(__name__)

Subscriber: TypeAlias = Callable[[], None]

_PUBLISH_SECONDS = 0.1


async def publish(layer: Any, topic: str, origin: str = "") -> None:
    await layer.group_send(topic, {"type": "changed", "topic": topic, "origin": origin})


def publish_and_wait(topic: str) -> None:
    """For a process that serves no sockets."""
    if layer := get_channel_layer():
        # On a thread, in case this one already runs an event loop.
        with ThreadPoolExecutor(1) as thread:
            try:
                thread.submit(asyncio.run, asyncio.wait_for(publish(layer, topic), 1)).result()
            except (RedisError, TimeoutError) as fault:
                logger.warning("A change was not announced, and waits for the poll: %r", fault)


class Notifier:
    def __init__(self) -> None:
        self._subscribers: dict[str, set[Subscriber]] = defaultdict(set)
        layer = get_channel_layer()
        self._link = _Link(layer, self.notify_locally) if layer else None

    def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        if self._link and topic not in self._subscribers:
            self._link.want(topic, True)
        self._subscribers[topic].add(subscriber)

    def unsubscribe(self, topic: str, subscriber: Subscriber) -> None:
        self._subscribers[topic].discard(subscriber)
        if not self._subscribers[topic]:
            del self._subscribers[topic]
            if self._link:
                self._link.want(topic, False)

    def notify_locally(self, topic: str) -> None:
        for subscriber in list(self._subscribers.get(topic, ())):
            subscriber()

    def notify_other_processes(self, topic: str) -> None:
        if self._link:
            self._link.publish(topic)

    def notify_all(self, topic: str) -> None:
        self.notify_locally(topic)
        self.notify_other_processes(topic)


class _Link:
    """This process's channel in the layer. It sends at most one message a topic each interval."""

    def __init__(self, layer: Any, hear: Callable[[str], None]) -> None:
        self._layer, self._hear = layer, hear
        self._origin = secrets.token_hex(8)
        self._channel = ""
        self._has_channel = asyncio.Event()
        self._wanted: dict[str, bool] = {}
        self._asked_for: set[str] = set()
        self._outbox: set[str] = set()
        self._subscribing = BackgroundJob(self._subscribe)
        self._publishing = BackgroundJob(self._publish, rest=_PUBLISH_SECONDS)
        self._listening = BackgroundJob(self._listen)
        self._listening.trigger()

    def want(self, topic: str, wanted: bool) -> None:
        if wanted or topic in self._asked_for:
            self._wanted[topic] = wanted
            self._subscribing.trigger()
        else:
            self._wanted.pop(topic, None)  # so that nothing piles up during an outage

    def publish(self, topic: str) -> None:
        self._outbox.add(topic)
        self._publishing.trigger()

    async def _listen(self) -> None:
        self._channel = self._channel or await self._layer.new_channel()
        self._has_channel.set()
        while True:
            message = await self._layer.receive(self._channel)
            if message["origin"] != self._origin:
                self._hear(message["topic"])

    async def _subscribe(self) -> None:
        await self._has_channel.wait()
        while self._wanted:
            topic, wanted = next(iter(self._wanted.items()))
            if wanted:
                self._asked_for.add(topic)
                await self._layer.group_add(topic, self._channel)
                self._hear(topic)  # it may have changed while we were subscribing
            else:
                await self._layer.group_discard(topic, self._channel)
                self._asked_for.discard(topic)
            if self._wanted.get(topic) == wanted:
                del self._wanted[topic]

    async def _publish(self) -> None:
        # Messages lost in an outage are not sent again, since polling finds those changes.
        topics, self._outbox = self._outbox, set()
        for topic in topics:
            await publish(self._layer, topic, self._origin)
