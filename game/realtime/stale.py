"""Things that may have changed in the database, each read again once however often it is marked."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Generic, TypeVar

from game.batches import batches
from game.realtime.chores import Chore

Key = TypeVar("Key")

_BATCH = 400


class StaleSet(Generic[Key]):
    """Calls `refresh` soon, with the marked keys in batches. A batch that fails stays marked."""

    def __init__(
        self, refresh: Callable[[list[Key]], Awaitable[None]], *, rest: float = 0.05
    ) -> None:
        self._refresh = refresh
        self._marked: set[Key] = set()
        self._refreshing = Chore(self.flush, rest=rest)

    def mark(self, key: Key) -> None:
        self._marked.add(key)
        self._refreshing.nudge()

    def mark_all(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self.mark(key)

    async def flush(self) -> None:
        for batch in batches(self._marked, _BATCH):
            self._marked.difference_update(batch)
            try:
                await self._refresh(batch)
            except Exception:
                self._marked.update(batch)
                raise
