"""Group commit: the actions that arrive during one commit all go into the next."""

import asyncio

from game.play import log
from game.realtime.chores import Chore
from game.realtime.threads import in_writer

MAX_BATCH = 500


class Writer:
    def __init__(self) -> None:
        self._waiting: list[tuple[log.Appendage, asyncio.Future[bool]]] = []
        self._committing = Chore(self._commit)

    def append(self, item: log.Appendage) -> asyncio.Future[bool]:
        """Resolves once the line is durable, or to false if the log would not take it.

        A game may have only one line waiting.
        """
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, stored))
        self._committing.nudge()
        return stored

    async def _commit(self) -> None:
        while batch := self._waiting[:MAX_BATCH]:
            del self._waiting[:MAX_BATCH]
            try:
                taken = await in_writer(log.append, [item for item, _ in batch])
            except Exception as fault:
                for _, stored in batch:
                    if not stored.done():
                        stored.set_exception(fault)
            else:
                for item, stored in batch:
                    if not stored.done():
                        stored.set_result(item.game_pk in taken)
