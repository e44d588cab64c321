"""The games that this process holds in memory: those in use, and only for as long as they are."""

from collections.abc import Callable, Collection
from functools import partial

from game.play import log
from game.protocol.errors import ErrorCode, Refused
from game.races.models import Seat
from game.realtime.live_game import LiveGame
from game.realtime.notifier import Follower, Notifier
from game.realtime.stale import StaleSet
from game.realtime.threads import in_database
from game.realtime.writer import Writer


class LiveGames:
    def __init__(self, notifier: Notifier) -> None:
        self._notifier = notifier
        self._writer = Writer()
        self._games: dict[int, LiveGame] = {}
        self._followers: dict[int, Follower] = {}
        self._stale = StaleSet(self.refresh)

    def __len__(self) -> int:
        return len(self._games)

    async def observe(self, pks: Collection[int], observer: Callable[[], None]) -> list[LiveGame]:
        """Hold these games until `release`, and call `observer` whenever one changes."""
        loaded: dict[int, tuple[log.Played, int | None]] = {}
        # A game that was here before a read may have been released during it.
        while missing := [pk for pk in pks if pk not in self._games and pk not in loaded]:
            loaded |= await in_database(_load, missing)
        for pk in pks:
            if pk not in self._games:
                self._admit(LiveGame(*loaded[pk], self._writer, self._notifier))
            self._games[pk].observers.add(observer)
        return [self._games[pk] for pk in pks]

    def release(self, live: LiveGame, observer: Callable[[], None]) -> None:
        live.observers.discard(observer)
        if not live.observers:
            pk = live.played.game.pk
            del self._games[pk]
            follower = self._followers.pop(pk)
            for topic in live.topics:
                self._notifier.unfollow(topic, follower)

    async def refresh(self, pks: Collection[int]) -> None:
        known = [self._games[pk].played for pk in pks if pk in self._games]
        for fresh in await in_database(log.catch_up, known):
            if live := self._games.get(fresh.game.pk):
                live.adopt(fresh)

    def poll(self) -> None:
        self._stale.mark_all(self._games)

    def _admit(self, live: LiveGame) -> None:
        pk = live.played.game.pk
        self._games[pk] = live
        self._followers[pk] = partial(self._stale.mark, pk)
        for topic in live.topics:
            self._notifier.follow(topic, self._followers[pk])


def _load(pks: Collection[int]) -> dict[int, tuple[log.Played, int | None]]:
    races = dict(Seat.objects.filter(game__in=pks).values_list("game_id", "race_id"))
    found = log.load(log.games().filter(pk__in=pks))
    if len(found) < len(pks):
        raise Refused(ErrorCode.NOT_FOUND, "the game has just been deleted")
    return {played.game.pk: (played, races.get(played.game.pk)) for played in found}
