"""Recording in the database, in batches, which rooms and games are open on this process."""

import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from game.batches import batches
from game.play import absence
from game.protocol.errors import Refused
from game.races import attendance
from game.races.attendance import Headcount
from game.realtime.live.games import LiveGame
from game.realtime.plumbing.background import BackgroundJob, StaleSet
from game.realtime.plumbing.threads import in_database


class Presence:
    def __init__(self) -> None:
        self.process = secrets.token_hex(8)
        self._rooms: dict[int, Headcount] = {}
        self._lobbies: set[int] = set()
        self._pages: Counter[int] = Counter()  # how many pages each game's player has open
        self._changed_rooms = StaleSet(self._report_rooms, rest=0.4)
        self._seen_games = StaleSet(self._report_games, rest=1)
        BackgroundJob(self._renew_rooms, every=attendance.HEARTBEAT.total_seconds())
        BackgroundJob(self._renew_games, every=absence.HEARTBEAT.total_seconds())

    def count(self, race_pk: int, here: Headcount, *, lobby: bool) -> None:
        if here != self._rooms.pop(race_pk, Headcount()):
            self._changed_rooms.mark(race_pk)
        self._lobbies.discard(race_pk)
        if here != Headcount():
            self._rooms[race_pk] = here
            if lobby and here.seats:
                self._lobbies.add(race_pk)

    @contextmanager
    def at_table(self, live: LiveGame) -> Iterator[None]:
        game_pk = live.current.game.pk
        self._pages[game_pk] += 1
        try:
            yield
        finally:
            self._pages[game_pk] -= 1
            if not self._pages[game_pk]:
                del self._pages[game_pk]
                if not live.current.state.over:
                    self._seen_games.mark(game_pk)

    async def flush(self) -> None:
        await self._changed_rooms.flush()
        await self._seen_games.flush()

    async def _report_rooms(self, races: list[int]) -> None:
        def report(counts: dict[int, Headcount]) -> None:
            for race_pk, here in counts.items():
                with suppress(Refused):  # it has been deleted
                    attendance.report(race_pk, self.process, here)

        await in_database(report, {pk: self._rooms.get(pk, Headcount()) for pk in races})

    async def _renew_rooms(self) -> None:
        for races in batches(self._rooms):
            lobbies = {pk: self._rooms[pk].seats for pk in self._lobbies.intersection(races)}
            lost = await in_database(attendance.renew, self.process, races, lobbies)
            self._changed_rooms.mark_all(lost)

    async def _report_games(self, game_pks: list[int]) -> None:
        await in_database(absence.mark_seen, game_pks)

    async def _renew_games(self) -> None:
        self._seen_games.mark_all(self._pages)
