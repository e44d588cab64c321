"""The games that their own players have open through this process, which the database is told."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from game.play import absence
from game.realtime.plumbing.background import BackgroundJob, StaleSet
from game.realtime.plumbing.threads import in_database


class OpenGames:
    def __init__(self) -> None:
        self._pages: Counter[int] = Counter()
        self._unreported = StaleSet(self._report, rest=1)
        self._beating = BackgroundJob(self._beat, every=absence.HEARTBEAT.total_seconds())

    @contextmanager
    def hold(self, game_pk: int) -> Iterator[None]:
        self._pages[game_pk] += 1
        try:
            yield
        finally:
            self._pages[game_pk] -= 1
            if not self._pages[game_pk]:
                del self._pages[game_pk]
                self._unreported.mark(game_pk)

    async def flush(self) -> None:
        await self._unreported.flush()

    async def _beat(self) -> None:
        self._unreported.mark_all(self._pages)

    async def _report(self, game_pks: list[int]) -> None:
        await in_database(absence.mark_seen, game_pks)
