"""The games that someone is connected to. They are only a cache: the stored log decides."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from game.changes import game_topic, moves_topic
from game.internals.prepared import prepared
from game.play import ending, log, referee
from game.play.long_work import LONG_LOG
from game.play.state import LogState
from game.protocol.errors import ErrorCode, Refused
from game.protocol.play import Act
from game.races import lifecycle
from game.races.formats.base import having
from game.realtime.live.writer import Writer
from game.realtime.plumbing import metrics
from game.realtime.plumbing.background import StaleSet
from game.realtime.plumbing.notifier import Notifier, Subscriber
from game.realtime.plumbing.threads import in_database


class LiveGame:
    def __init__(
        self, played: log.LoadedGame, race_pk: int | None, writer: Writer, notifier: Notifier
    ) -> None:
        self.current = played
        self.observers: set[Callable[[], None]] = set()
        # Moves in a race are announced for the room as a whole.
        self.move_topic = moves_topic(race_pk) if race_pk else game_topic(played.game.pk)
        self.topics = {self.move_topic, game_topic(played.game.pk)}
        self._race_pk, self._writer, self._notifier = race_pk, writer, notifier
        self._turn = asyncio.Lock()
        self._shared = True

    async def act(self, act: Act) -> None:
        """Make an act durable, exactly once."""
        async with self._turn:
            # A refusal may only mean that this copy is out of date, so refresh it and try again.
            if await self._try(act, trust_refusal=False):
                return
            await self.refresh()
            if not (await self._try(act, trust_refusal=True) or await self._was_stored(act)):
                raise Refused(ErrorCode.STALE, "the game has moved on since that was sent")

    def share(self, shared: bool) -> None:
        """Moves need no announcing while their whole room is on this process."""
        if shared and not self._shared:
            self._notifier.notify_other_processes(self.move_topic)
        self._shared = shared

    async def refresh(self) -> None:
        for fresh in await in_database(log.catch_up, [self.current]):
            self.adopt(fresh)

    def adopt(self, fresh: log.LoadedGame) -> None:
        state = self.current.state
        self.current = fresh if fresh.state.seq >= state.seq else log.LoadedGame(fresh.game, state)
        for observer in self.observers:
            observer()

    async def _try(self, act: Act, *, trust_refusal: bool) -> bool:
        game, state = self.current
        if act.base != state.seq or act.after not in (None, state.last_act_id):
            return False
        now = timezone.now()
        try:
            entry, after = referee.judge_act(game, state, act, now)
        except Refused:
            if trust_refusal:
                raise
            return False
        item, over = log.NewEntry(game.pk, after.seq, entry, now), after.over
        if not await (self._store_last(item, after) if over else self._writer.append(item)):
            return False
        self.adopt(log.LoadedGame(self.current.game, after))
        if self._shared:
            self._notifier.notify_other_processes(self.move_topic)
        if over:
            await self.refresh()
        return True

    async def _store_last(self, item: log.NewEntry, after: LogState) -> bool:
        if self._race_pk:
            stored = await in_database(lifecycle.append_last, self._race_pk, item, after)
        else:
            stored = await in_database(ending.append_last, item, after)
        metrics.ACTIONS.inc(stored)
        return stored

    async def _was_stored(self, act: Act) -> bool:
        if not await in_database(log.has_act, self.current.game.pk, act):
            return False
        if self.current.state.seq <= act.base:
            await self.refresh()
        return True


class LiveGames:
    def __init__(self, notifier: Notifier) -> None:
        self._notifier = notifier
        self._writer = Writer(self)
        self._games: dict[int, LiveGame] = {}
        self._subscribers: dict[int, Subscriber] = {}
        self._stale = StaleSet(self.refresh)
        # Long logs are read one at a time, or they would take every thread that sockets have.
        self._reading_long_log = asyncio.Lock()

    def __len__(self) -> int:
        return len(self._games)

    async def observe(self, pks: Collection[int], observer: Callable[[], None]) -> list[LiveGame]:
        """Hold these games until `release`, and call `observer` whenever one changes."""
        loaded: dict[int, tuple[log.LoadedGame, int | None]] = {}

        def missing() -> list[int]:
            return [pk for pk in pks if pk not in self._games and pk not in loaded]

        # A game that was here before a read may have been released during it.
        while missing():
            loaded |= await in_database(_load, missing(), even_long=False)
            if missing():
                async with self._reading_long_log:
                    if missing():  # unless another socket has just read it
                        loaded |= await in_database(_load, missing(), even_long=True)
        for pk in pks:
            if pk not in self._games:
                self._admit(LiveGame(*loaded[pk], self._writer, self._notifier))
            self._games[pk].observers.add(observer)
        return [self._games[pk] for pk in pks]

    def release(self, live: LiveGame, observer: Callable[[], None]) -> None:
        live.observers.discard(observer)
        if not live.observers:
            pk = live.current.game.pk
            del self._games[pk]
            subscriber = self._subscribers.pop(pk)
            for topic in live.topics:
                self._notifier.unsubscribe(topic, subscriber)

    async def refresh(self, pks: Collection[int]) -> None:
        known = [self._games[pk].current for pk in pks if pk in self._games]
        for fresh in await in_database(log.catch_up, known):
            if live := self._games.get(fresh.game.pk):
                live.adopt(fresh)

    def poll(self) -> None:
        self._stale.mark_all(self._games)

    def _admit(self, live: LiveGame) -> None:
        pk = live.current.game.pk
        self._games[pk] = live
        self._subscribers[pk] = partial(self._stale.mark, pk)
        for topic in live.topics:
            self._notifier.subscribe(topic, self._subscribers[pk])


def _load(pks: Collection[int], *, even_long: bool) -> dict[int, tuple[log.LoadedGame, int | None]]:
    games = _games_with_races(pks)
    if len(games) < len(pks):
        raise Refused(ErrorCode.NOT_FOUND, "the game has just been deleted")
    loaded = {}
    for stored in log.read(game for game in games if even_long or not game.is_long):
        game: Any = stored.game
        # A delayed race that is still going shows earlier positions, which only a replay has.
        state = stored.replay() if game.in_delayed_race else stored.latest_state()
        loaded[game.pk] = log.LoadedGame(game, state), game.race_pk
    return loaded


@prepared
def _games_with_races(pks: Collection[int]) -> QuerySet[Any]:
    delayed = Q(seat__race__rated=True) | having("seat__race__", guards_cards=True)
    return (
        log.games()
        .filter(pk__in=pks)
        .annotate(
            race_pk=F("seat__race"),
            in_delayed_race=Q(delayed, seat__race__ended_at=None),
            is_long=log.has_entries(LONG_LOG),
        )
    )
