"""How much one player and one address may say and report, over all their sockets."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from django.conf import settings

from game.accounts.throttles import socket_within_limit
from game.protocol.arenas import ReportEntrant
from game.protocol.common import Message
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import React, Report, ReportNickname, Say
from game.realtime.plumbing.rate_limits import Allowances
from game.realtime.plumbing.threads import in_database

_REPORTS = (Report, ReportNickname, ReportEntrant)
_PLAYER_BURST = 30
_REFILL_SECONDS = 30


class ChatLimits:
    """Counted in memory, so that refusing a flood takes no thread and no lock."""

    def __init__(self) -> None:
        self._players = Allowances(_PLAYER_BURST, _REFILL_SECONDS)
        # Everyone whom an address may bring can speak at once.
        everyone = max(settings.SPIDER_ARRIVALS_PER_ADDRESS, _PLAYER_BURST)
        self._addresses = Allowances(everyone, _REFILL_SECONDS)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, command: Message, player: int, address: str) -> AsyncIterator[None]:
        """Carry the command out inside it. Raises `Refused`. Only chat and reports count or wait.

        An address stores one at a time, or its burst would hold every database thread.
        """
        if not isinstance(command, (Say, React, *_REPORTS)):
            yield
            return
        if not (self._players.spend(player) and self._addresses.spend(address)):
            raise Refused(ErrorCode.TOO_FAST, "too much chat from you or your address: wait a bit")
        async with self._turns.setdefault(address, asyncio.Lock()):
            is_report = isinstance(command, _REPORTS)
            if is_report and not await in_database(socket_within_limit, address, "report", player):
                raise Refused(ErrorCode.TOO_MANY_REPORTS, "too many from you or your address")
            yield
