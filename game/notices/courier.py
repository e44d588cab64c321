"""The worker's thread for notices, so that they wait for no compiling and no analysis.

Only this thread uses the database. Each message is sent on a thread of its own, and one service
gets only some of those, so a slow service delays no other.
"""

import logging
import time
from collections import Counter
from concurrent import futures
from concurrent.futures import Future, ThreadPoolExecutor

from django.db import Error, close_old_connections

from game.notices import deliveries
from game.notices.deliveries import Parcel
from game.notices.models import Destination
from game.notices.transports import OUTSIDE, push

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 256
_POLL_SECONDS = 0.25
_RETRY_SECONDS = 5


class Courier:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_AT_ONCE, "courier")
        self._under_way: dict[Future[None], Parcel] = {}

    def run(self) -> None:
        has_key = False
        while True:
            try:
                close_old_connections()
                has_key = has_key or bool(push.private_key())
                if not self.step():
                    time.sleep(_POLL_SECONDS)
            except Exception as fault:
                unexpected = not isinstance(fault, Error)
                logger.warning("Notices are held up: %s", fault, exc_info=unexpected)
                time.sleep(_RETRY_SECONDS)

    def step(self) -> bool:
        """Start what is due, and record what has ended. False if nothing was under way."""
        if chosen := self._choose():
            for parcel in deliveries.claim(chosen):
                self._under_way[self._threads.submit(parcel.send)] = parcel
        ended, going_on = futures.wait(self._under_way, _POLL_SECONDS, futures.FIRST_COMPLETED)
        for sending in ended:
            deliveries.settle(self._under_way[sending], sending.exception())
            del self._under_way[sending]
        return bool(ended or going_on)

    def _choose(self) -> list[int]:
        """The destinations that are due, as far as their services have room."""
        busy = {parcel.destination.pk: parcel.destination for parcel in self._under_way.values()}
        load, chosen = Counter(map(_service, busy.values())), []
        for destination in deliveries.due_destinations():
            service, transport = _service(destination), OUTSIDE[destination.transport]
            has_room = load[service] < transport.most_at_once and load.total() < MOST_AT_ONCE
            if has_room and destination.pk not in busy:
                load[service] += 1
                chosen.append(destination.pk)
        return chosen


def _service(destination: Destination) -> str:
    return OUTSIDE[destination.transport].service(destination)
