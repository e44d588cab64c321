"""A game's socket: its player's acts come in, and its state goes out."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, nullcontext
from functools import partial

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from game.engine.views import FaceUpViews
from game.internals.prepared import prepared
from game.mind import hints as hinting
from game.mind.endings import certain_finish, is_stuck
from game.play import absence, access, log
from game.play.models import Game
from game.play.presenting import game_snapshot, game_state
from game.play.referee import status_at
from game.play.state import LogState
from game.protocol.errors import ErrorCode, Refused
from game.protocol.play import (
    Ack,
    Act,
    Assess,
    Assessment,
    GameRequest,
    GameState,
    Hint,
    Status,
    Update,
)
from game.races import lifecycle
from game.realtime.live.hint_queue import HintJob
from game.realtime.plumbing.rate_limits import COSTLY
from game.realtime.plumbing.threads import in_database
from game.realtime.sockets.consumer import SpiderConsumer

_WORTH_RETRYING = (ErrorCode.TOO_FAST, ErrorCode.UNAVAILABLE)
# How long an act waits for the previous hint, before that hint is dropped from the queue.
_HINT_PATIENCE_SECONDS = 0.02


class GameConsumer(SpiderConsumer[Act | Assess]):
    decoder = msgspec.json.Decoder(GameRequest)

    _shown: log.LoadedGame | None = None
    _acting = False
    _pushing: asyncio.Task[None] | None = None
    _to_retry: tuple[str, ErrorCode] | None = None
    _hinting: tuple[HintJob[list[hinting.Hint]], asyncio.Task[None]] | None = None

    @asynccontextmanager
    async def attach(self, **route: str) -> AsyncIterator[None]:
        admit = partial(_admit, route["public_id"], self.player, read_only=self.read_only)
        game_pk, self._yours = await in_database(admit)
        if not self._yours:
            self.require_room_to_spare()
        [self._live] = await self.hub.games.observe([game_pk], self._push_soon)
        self._views = FaceUpViews()
        self._tasks: set[asyncio.Task[None]] = set()
        self._in_background(self._show_cards_at_start())
        try:
            with self.hub.presence.at_table(self._live) if self._yours else nullcontext():
                await self.send_snapshot()
                yield
        finally:
            for task in self._tasks:
                task.cancel()
            self.hub.games.release(self._live, self._push_soon)

    async def send_snapshot(self) -> None:
        await self._live.refresh()  # another process may have just moved
        self._shown = self._live.current
        await self.reply(game_snapshot(*self._shown, yours=self._yours))

    async def caught_up(self) -> None:
        self._push_soon()

    async def handle(self, request: Act | Assess) -> None:
        if not self._yours:
            raise Refused(ErrorCode.FORBIDDEN, "this is not your game")
        if isinstance(request, Assess):
            self.charge(COSTLY)
            self._in_background(self._assess(*self._live.current))
            return
        if self._hinting:
            await self._finish_hint()
        if self._to_retry and request.after == self._to_retry[0]:
            raise Refused(self._to_retry[1], "the act before this one must be sent again first")
        self._to_retry = None
        if isinstance(request.action, Hint):
            self.charge(COSTLY)
        self._acting = True
        try:
            await self._live.act(request)
            game, state = self._shown = self._live.current
            shown = game_state(game, state, timezone.now(), self._views)
            # If the log has no hint, this reuses another act's id, and gets no free hint.
            if isinstance(request.action, Hint) and state.hinted and shown.status is Status.PLAYING:
                hints = HintJob(partial(hinting.explained_hints, state.cards))
                self._hinting = hints, self._in_background(self._ack_hint(request, shown, hints))
            else:
                await self.reply(Ack(request.id, request.base + 1, shown))
        finally:
            self._acting = False
            self._push_soon()

    async def refuse(self, code: ErrorCode, message: str, act_id: str | None) -> None:
        if act_id:
            await self._finish_hint()
        self._to_retry = (act_id, code) if act_id and code in _WORTH_RETRYING else None
        await super().refuse(code, message, act_id)
        if code is ErrorCode.STALE:
            self._shown = self._live.current
            await self.reply(game_snapshot(*self._shown, yours=self._yours))

    def _in_background(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _ack_hint(
        self, act: Act, shown: GameState, hints: HintJob[list[hinting.Hint]]
    ) -> None:
        found = await hints.result() or []
        actions, purposes = [hint.action for hint in found], [hint.purpose for hint in found]
        moves_needed = [hint.moves for hint in found]
        await self.reply(Ack(act.id, act.base + 1, shown, actions, purposes, moves_needed))

    async def _finish_hint(self) -> None:
        """Acts are answered in order. A hint that is still queued is dropped: play has moved on."""
        if self._hinting:
            (hints, answering), self._hinting = self._hinting, None
            await asyncio.wait([answering], timeout=_HINT_PATIENCE_SECONDS)
            hints.cancel()
            await answering

    async def _assess(self, game: Game, state: LogState) -> None:
        def assess() -> Assessment:
            if status_at(game, state, timezone.now()) is not Status.PLAYING:
                return Assessment(state.seq, stuck=False, finish=None)
            finish = certain_finish(state.cards.board) if game.hints else None
            return Assessment(state.seq, not finish and is_stuck(state.cards), finish)

        if assessment := await HintJob(assess).result():
            await self.reply(assessment)

    def _push_soon(self) -> None:
        # An act's own answer carries the latest state.
        owed = self._shown is not None and self._shown is not self._live.current
        if owed and not self._acting and not self._pushing:
            self._pushing = asyncio.create_task(self._push())

    async def _push(self) -> None:
        self._pushing = None
        if not self.sender.behind and self._shown is not self._live.current:
            await self._send_update()

    async def _send_update(self) -> None:
        self._shown = self._live.current
        await self.reply(Update(game_state(*self._shown, timezone.now(), self._views)))

    async def _show_cards_at_start(self) -> None:
        start = self._live.current.game.started_at
        if start <= timezone.now():
            return
        # The loop's clock may run a little ahead of the wall's.
        while (wait := (start - timezone.now()).total_seconds()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)
        if self._shown:
            await self._send_update()


@prepared
def _game(public_id: str) -> QuerySet[Game]:
    return log.games().filter(public_id=public_id)


def _admit(public_id: str, viewer: int | None, *, read_only: bool) -> tuple[int, bool]:
    """The game's key, and whether the viewer may act in it."""
    game = next(iter(_game(public_id)), None)
    if game is None:
        raise Refused(ErrorCode.NOT_FOUND, "there is no such game")
    if not access.may_watch(game, viewer):
        raise Refused(ErrorCode.FORBIDDEN, "you cannot watch this game")
    if yours := access.owns(game, viewer) and not read_only:
        if game.rules.in_race:
            lifecycle.note_arrival(game)
        absence.arrive(game)
    return game.pk, yours
