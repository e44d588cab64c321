"""What a transport decides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, ClassVar
from urllib.parse import urlencode

from django.urls import reverse

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from game.notices.models import Destination
    from game.notices.reading import Reading


class Undelivered(Exception):
    """Its text is logged, so it holds no address."""


class TryLater(Undelivered):
    def __init__(self, reason: str, seconds: float = 0) -> None:
        super().__init__(reason)
        self.seconds = seconds  # that the service asked for


class Rejected(Undelivered):
    """This message will never get through, but another may."""


class Gone(Undelivered):
    """The destination no longer exists."""


class Transport:
    name: ClassVar[str]  # stored with each destination, so it never changes
    label: ClassVar[StrOrPromise]
    on_by_default: ClassVar[bool] = False


class Outside(Transport, ABC):
    """A transport by which the worker sends messages."""

    # The least time between two messages to one destination. What comes meanwhile is sent as one.
    gap: ClassVar[timedelta]
    most_at_once: ClassVar[int]  # to one service

    @abstractmethod
    def service(self, destination: Destination) -> str:
        """The server that is called, as the log may name it."""

    @abstractmethod
    def prepare(self, destination: Destination, readings: Sequence[Reading]) -> Callable[[], None]:
        """Write one message, in the active language, and return the function that sends it.

        That runs on another thread, and must not use the database. Both may raise `Undelivered`.
        """


def stop_link(destination: Destination, readings: Sequence[Reading] = ()) -> str:
    """A POST to it stops the topics of these notices at this destination, or all with none."""
    path = reverse("notices:stop", args=[destination.token])
    topics = sorted({reading.kind.topic.value for reading in readings})
    return destination.link(f"{path}?{urlencode({'topic': topics}, True)}" if topics else path)
