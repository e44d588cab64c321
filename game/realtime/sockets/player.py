"""An account's site-wide socket: challenges go out, and answers to them come in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec

from game.accounts.models import User
from game.protocol import social as message
from game.protocol.common import Away
from game.protocol.errors import ErrorCode, Refused
from game.realtime.plumbing.rate_limits import COSTLY
from game.realtime.plumbing.threads import in_database
from game.realtime.sockets.consumer import SpiderConsumer
from game.social import challenges, relations


class PlayerConsumer(SpiderConsumer[message.PlayerCommand]):
    decoder = msgspec.json.Decoder(message.PlayerRequest)

    @asynccontextmanager
    async def attach(self, **route: str) -> AsyncIterator[None]:
        self._account = await in_database(_admit, self.player)
        with self.hub.challenge_feeds.hold(self._account, self.sender):
            # A program that only reads shows the player nothing.
            self.hub.challenge_feeds.set_away(self._account, self.sender, self.read_only)
            yield

    async def send_snapshot(self) -> None:
        self.hub.challenge_feeds.resend(self._account, self.sender)

    async def caught_up(self) -> None:
        """No frame is ever held back."""

    async def handle(self, request: message.PlayerCommand) -> None:
        if isinstance(request, Away):
            self.hub.challenge_feeds.set_away(self._account, self.sender, request.away)
        else:
            self.charge(COSTLY)
            await in_database(_carry_out, request, self._account)


def _admit(player: int | None) -> int:
    if player is None or not User.objects.filter(pk=player, is_guest=False).exists():
        raise Refused(ErrorCode.FORBIDDEN, "this socket is for accounts")
    return player


def _carry_out(command: message.PlayerCommand, player: int) -> None:
    match command:
        case message.Accept():
            challenges.accept(command.challenge, player)
        case message.Decline():
            challenger = challenges.decline(command.challenge, player)
            if command.block:
                relations.block(player, challenger)
        case message.Dismiss():
            challenges.dismiss(command.challenge, player)
