"""The arenas that someone is connected to. Each takes its steps, and updates its sockets."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from time import monotonic

from django.utils import timezone

from game.arenas import duels, running
from game.arenas.facts import ArenaFacts
from game.arenas.models import Arena, arena_topic
from game.protocol.arenas import ArenaPhase, ArenaYou
from game.protocol.errors import CloseCode, Refused
from game.protocol.races import Chat
from game.realtime.live.hint_queue import HintJob
from game.realtime.plumbing.back_pressure import Sender, frame
from game.realtime.plumbing.background import BackgroundJob
from game.realtime.plumbing.notifier import Notifier
from game.realtime.plumbing.threads import in_database

# The longest time between steps: while it is running, and before or after.
_RUNNING_SECONDS, _QUIET_SECONDS = 1, 4
# The more sockets there are, the less often each is sent the standings.
_STANDINGS_A_SECOND = 200
_SLOWER_IN_A_DUEL = 4
_SOCKETS_FOR_A_SECONDS_REST = 1500
_SENDS_PER_TURN = 6  # after which a broadcast yields to the event loop, so that moves do not wait


class ArenaViewer:
    """One socket in an arena: what it has asked for, and what it has been sent."""

    def __init__(self, sender: Sender, player: int | None, *, screen: bool, plays: bool) -> None:
        """A big `screen` is nobody's, whoever is signed in on it."""
        self.sender, self.session_player = sender, player
        self.player = None if screen else player
        self.there = self._plays = plays and self.player is not None
        self.page = 1
        self.start_afresh()

    def start_afresh(self) -> None:
        self._you: ArenaYou | None = None
        self._phase: ArenaPhase | None = None
        self._state, self._sent_at, self._last_line = "", 0.0, 0

    def set_away(self, away: bool) -> None:
        self.there = self._plays and not away

    def news(self, facts: ArenaFacts, state: Callable[[int], str], interval: float) -> list[str]:
        """A duel, a pause or a new phase is sent at once. The standings may wait for `interval`."""
        entrant, phase, now = (
            facts.entrant(self.player),
            facts.arena.phase_at(facts.now),
            monotonic(),
        )
        race, had = entrant and entrant.race, self._you
        own = (race, bool(entrant), bool(entrant and entrant.paused))
        urgent = had is None or own != (had.race, bool(had.standing), had.paused)
        interval *= _SLOWER_IN_A_DUEL if race else 1
        frames = []
        if urgent or phase is not self._phase or now - self._sent_at >= interval:
            if (text := state(self.page)) != self._state:
                frames.append(text)
            if (you := facts.you(self.player)) != had:
                frames.append(frame(you))
            self._state, self._you, self._phase, self._sent_at = text, you, phase, now
        elif race:
            return []
        return frames + self._chat(facts)

    def _chat(self, facts: ArenaFacts) -> list[str]:
        if not facts.chat or facts.chat[-1].id <= self._last_line:
            return []
        after, self._last_line = self._last_line, facts.chat[-1].id
        blocked = facts.blocks.get(self.player or 0, ())
        lines = [line for line in facts.chat if line.id > after and line.speaker not in blocked]
        return [frame(Chat(lines))] if lines else []


class LiveArena:
    def __init__(self, arena: Arena, on_empty: Callable[["LiveArena"], None]) -> None:
        self.arena, self._on_empty = arena, on_empty
        self.viewers: set[ArenaViewer] = set()
        self._reported: set[int] = set()  # the players who were there at the last step
        self._for_stand_ins: list[int] = []
        self._stepping = BackgroundJob(self._step)
        self._standing_in = BackgroundJob(self._stand_in)

    def step_soon(self) -> None:
        self._stepping.trigger()

    def stop(self) -> None:
        self._stepping.stop()
        self._standing_in.stop()

    async def last_step(self) -> None:
        await self._stepping.stopped()
        await self._step()

    async def _step(self) -> None:
        viewers = list(self.viewers)  # any that come later need facts from after their coming
        here = {viewer.player for viewer in viewers if viewer.there and viewer.player}
        step = await in_database(running.take_step, self.arena.code, here, self._reported - here)
        self._reported = here
        if step is None:
            for viewer in viewers:
                await viewer.sender.close(CloseCode.NOT_FOUND)
        else:
            self.arena, self._for_stand_ins = step.facts.arena, step.for_stand_ins
            if step.for_stand_ins:
                self._standing_in.trigger()
            await self._broadcast(step.facts, viewers)
        self._stepping.rest = 0.1 + len(viewers) / _SOCKETS_FOR_A_SECONDS_REST
        self._stepping.trigger_in(self._seconds_to_next_step())
        if not self.viewers and not here:
            self._on_empty(self)

    def _seconds_to_next_step(self) -> float:
        now = timezone.now()
        match self.arena.phase_at(now):
            case ArenaPhase.WAITING:
                return min(_QUIET_SECONDS, (self.arena.starts_at - now).total_seconds())
            case ArenaPhase.RUNNING:
                return _RUNNING_SECONDS
            case _:
                return _QUIET_SECONDS

    async def _broadcast(self, facts: ArenaFacts, viewers: list[ArenaViewer]) -> None:
        state = cache(lambda page: frame(facts.state(page)))
        # In a small arena everyone is sent every change.
        interval = max(0, len(viewers) / _STANDINGS_A_SECOND - 0.25)
        sent = 0
        for viewer in viewers:
            if facts.members is not None and viewer.session_player not in facts.members:
                await viewer.sender.close(CloseCode.NOT_FOUND)
            elif not viewer.sender.behind:
                for text in viewer.news(facts, state, interval):
                    await viewer.sender.send(text)
                    sent += 1
                    if sent % _SENDS_PER_TURN == 0:
                        await asyncio.sleep(0)

    async def _stand_in(self) -> None:
        """The bot's game is played where hints are, so that it holds up no step and no move."""
        while self._for_stand_ins:
            entrant = self._for_stand_ins[0]
            game = await HintJob(partial(duels.play_stand_in, self.arena)).result()
            if entrant in self._for_stand_ins:  # unless a rival has come meanwhile
                with suppress(Refused):  # the arena has been deleted
                    await in_database(duels.start, self.arena.pk, [[entrant]], game)
                self._for_stand_ins = [one for one in self._for_stand_ins if one != entrant]


class LiveArenas:
    def __init__(self, notifier: Notifier) -> None:
        self._notifier = notifier
        self._open: dict[int, LiveArena] = {}

    @contextmanager
    def admit(self, arena: Arena, viewer: ArenaViewer) -> Iterator[LiveArena]:
        """The viewer is sent its first frames at the arena's next step."""
        if arena.pk not in self._open:
            self._open[arena.pk] = LiveArena(arena, self._close)
            self._notifier.subscribe(arena_topic(arena.pk), self._open[arena.pk].step_soon)
        live = self._open[arena.pk]
        live.viewers.add(viewer)
        live.step_soon()
        try:
            yield live
        finally:
            live.viewers.discard(viewer)
            live.step_soon()

    async def closed(self) -> None:
        """After the sockets have closed, wait until the database records that they have."""
        for live in list(self._open.values()):
            await live.last_step()

    def _close(self, live: LiveArena) -> None:
        if self._open.get(live.arena.pk) is live:
            del self._open[live.arena.pk]
            self._notifier.unsubscribe(arena_topic(live.arena.pk), live.step_soon)
        live.stop()
