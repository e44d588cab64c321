"""An arena's socket. While a player has one open, they are there to be paired."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec

from game.arenas import chat, entering, lifecycle
from game.arenas.access import arena_for, require_organiser
from game.arenas.models import Arena
from game.protocol import arenas as message
from game.protocol import races as room_message
from game.protocol.common import Away
from game.protocol.errors import ErrorCode, Refused
from game.realtime.live.arenas import ArenaViewer
from game.realtime.plumbing.rate_limits import COSTLY
from game.realtime.plumbing.threads import in_database
from game.realtime.sockets.consumer import SpiderConsumer


class ArenaConsumer(SpiderConsumer[message.ArenaCommand | Away | message.TurnPage]):
    decoder = msgspec.json.Decoder(message.ArenaRequest)

    @asynccontextmanager
    async def attach(self, **route: str) -> AsyncIterator[None]:
        arena, entered = await in_database(_admit, self.player, route["code"])
        if not entered:
            self.require_room_to_spare()
        self._viewer = ArenaViewer(
            self.sender, self.player, screen="screen" in route, plays=not self.read_only
        )
        with self.hub.arenas.admit(arena, self._viewer) as self._live:
            yield

    async def send_snapshot(self) -> None:
        self._viewer.start_afresh()
        self._live.step_soon()

    async def caught_up(self) -> None:
        """What was held back goes with the arena's next step."""

    async def handle(self, request: message.ArenaCommand | Away | message.TurnPage) -> None:
        self.charge(COSTLY)
        if isinstance(request, message.TurnPage):
            self._viewer.page = request.page
            await self.send_snapshot()
        elif isinstance(request, Away):
            self._viewer.set_away(request.away)
            self._live.step_soon()
        elif self.player is None:
            raise Refused(ErrorCode.FORBIDDEN, "only a player, with a session, can do that")
        else:
            async with self.hub.chat_limits.turn(request, self.player, self.address):
                await in_database(_carry_out, request, self._live.arena, self.player)


def _admit(player: int | None, code: str) -> tuple[Arena, bool]:
    """The arena, and whether the player is part of it."""
    arena = arena_for(player, code)
    if player is None:
        return arena, False
    return arena, player == arena.event.organiser_id or bool(entering.entry_of(arena.pk, player))


def _carry_out(command: message.ArenaCommand, arena: Arena, player: int) -> None:
    match command:
        case room_message.Join():
            entering.join(arena.pk, player)
        case room_message.Leave():
            entering.leave(arena.pk, player)
        case message.SetPaused():
            entering.set_paused(arena.pk, player, command.paused)
        case message.Remove():
            entering.remove(arena, player, command.entrant)
        case room_message.Close():
            require_organiser(arena, player)
            lifecycle.call_off(arena.pk)
        case room_message.Say():
            chat.say(arena, player, text=command.text)
        case room_message.React():
            chat.say(arena, player, reaction=command.reaction)
        case room_message.Report():
            chat.report(arena.pk, command.line, player)
        case message.ReportEntrant():
            entering.report_nickname(arena.pk, command.entrant, player)
