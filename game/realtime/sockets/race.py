"""A race's socket: the room's commands come in, and its standings, boards and chat go out."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec

from game.protocol import races as message
from game.protocol.errors import ErrorCode, Refused
from game.protocol.play import Act
from game.races import chat, lobby, matches
from game.races.access import code_in, race_for
from game.realtime.live.broadcast import Viewer
from game.realtime.plumbing.rate_limits import COSTLY
from game.realtime.plumbing.threads import in_database
from game.realtime.sockets.consumer import SpiderConsumer


class RaceConsumer(SpiderConsumer[message.RoomCommand | message.Watch | Act]):
    decoder = msgspec.json.Decoder(message.RaceRequest)

    @asynccontextmanager
    async def attach(self, **route: str) -> AsyncIterator[None]:
        code = code_in(route["code"])
        if not self.hub.rooms.is_open_to_all(code):
            await in_database(race_for, self.player, code)
        async with self.hub.rooms.hold(code) as self._room:
            race = self._room.facts.race
            racing = (*self._room.facts.seating, race.host_id, race.away_host_id)
            if not self.player or self.player not in racing:
                self.require_room_to_spare()
            snapshot = self._room.snapshot_for(None)
            self._viewer = Viewer(self.sender, self.player, snapshot, screen="screen" in route)
            async with self._room.admit(self._viewer):
                yield

    async def send_snapshot(self) -> None:
        await self._viewer.send_whole(self._room.snapshot_for(self._viewer.player))

    async def caught_up(self) -> None:
        if self._viewer.skipped:
            await self.send_snapshot()

    async def handle(self, request: message.RoomCommand | message.Watch | Act) -> None:
        if isinstance(request, message.Watch):
            await self._viewer.watch(request.seats)
        elif isinstance(request, Act):
            raise Refused(ErrorCode.FORBIDDEN, "a racer's moves go to their own game's socket")
        elif self.player is None:
            raise Refused(ErrorCode.FORBIDDEN, "only a player, with a session, can do that")
        else:
            self.charge(COSTLY)
            async with self.hub.chat_limits.turn(request, self.player, self.address):
                await in_database(_carry_out, request, self._room.facts.race.pk, self.player)


def _carry_out(command: message.RoomCommand, race: int, player: int) -> None:
    match command:
        case message.Join():
            lobby.join(race, player)
        case message.Leave():
            lobby.leave(race, player)
        case message.Ready():
            lobby.set_ready(race, player, command.ready)
        case message.Learning():
            lobby.set_learning(race, player, command.learning)
        case message.Start():
            lobby.start(race, player)
        case message.Kick():
            lobby.kick(race, player, command.seat)
        case message.Rematch():
            matches.open_next_round(race, player, new_match=command.new_match)
        case message.Close():
            matches.close(race, player)
        case message.StandAside():
            lobby.stand_aside(race, player)
        case message.ResetNickname():
            lobby.reset_nickname(race, player, command.seat)
        case message.ReportNickname():
            lobby.report_nickname(race, command.seat, player)
        case message.Say():
            chat.say(race, player, command.text)
        case message.React():
            chat.react(race, player, command.reaction)
        case message.Report():
            chat.report(race, command.line, player)
