"""What every socket does: check who is calling, read typed messages, and answer refusals."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from channels.consumer import AsyncConsumer
from django.http import parse_cookie
from django.utils import timezone

from game.accounts import tokens
from game.accounts.cookies import session_keys
from game.accounts.sessions import identify
from game.invitations.inviting import may_come
from game.play.presenting import instant
from game.protocol.arenas import TurnPage
from game.protocol.common import Error, Message, Ping, Pong, Receipt, Sync
from game.protocol.decoding import act_id_in, decode
from game.protocol.errors import CloseCode, ErrorCode, Refused
from game.protocol.races import Watch
from game.realtime.hub import running_hub
from game.realtime.live.sessions import Credential
from game.realtime.plumbing import metrics
from game.realtime.plumbing.back_pressure import Sender, frame
from game.realtime.plumbing.load import load
from game.realtime.plumbing.rate_limits import COSTLY, MessageRate, address_of
from game.realtime.plumbing.threads import DATABASE_FAULTS, in_database
from game.realtime.sockets.origin import is_our_host, is_same_origin
from game.site_settings.current import is_known_public

logger = logging.getLogger(__name__)

Request = TypeVar("Request", bound=Message)

_COMMON = (Ping, Receipt, Sync)  # every kind of socket answers these alike
_READING = (*_COMMON, Watch, TurnPage)
_CLOSE_CODES = {
    ErrorCode.NOT_FOUND: CloseCode.NOT_FOUND,
    ErrorCode.FORBIDDEN: CloseCode.FORBIDDEN,
    ErrorCode.TOO_MANY_SOCKETS: CloseCode.TOO_MANY_SOCKETS,
    ErrorCode.BUSY: CloseCode.UNAVAILABLE,
}


def _expects_session(scope: Any) -> bool:
    """A signed-in page says so, to learn of a session that ended while its socket was down."""
    return b"signed_in" in scope.get("query_string", b"").split(b"&")


class SpiderConsumer(AsyncConsumer, Generic[Request]):
    """Runs its own receive loop: Channels' costs a task and a thread hop for every message."""

    decoder: ClassVar[msgspec.json.Decoder[Any]]
    player: int | None = None
    read_only = False  # connected with a person's token

    def attach(self, **route: str) -> AbstractAsyncContextManager[None]:
        """Send the first snapshot, and hold what the socket needs. Raises `Refused`."""
        raise NotImplementedError

    async def handle(self, request: Request) -> None:
        raise NotImplementedError

    async def send_snapshot(self) -> None:
        raise NotImplementedError

    async def caught_up(self) -> None:
        """The client is reading again, after frames may have been held back."""
        raise NotImplementedError

    def reply(self, message: Message) -> Awaitable[None]:
        return self.sender.send(frame(message))

    async def refuse(self, code: ErrorCode, message: str, act_id: str | None) -> None:
        metrics.REFUSALS.labels(code).inc()
        await self.reply(Error(code, message, act_id))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await receive()
        headers = dict(scope["headers"])
        token = tokens.bearer(headers.get(b"authorization", b"").decode("latin-1"))
        # Another site can make a browser send its cookies, but not a token.
        if not (is_same_origin(headers) if token is None else is_our_host(headers)):
            await send({"type": "websocket.close"})
            return
        await send({"type": "websocket.accept"})
        self.hub, self.sender, self.rate = running_hub(), Sender(send), MessageRate()
        self.address = address_of(scope)
        if self.hub.draining:
            await self.sender.close(CloseCode.RESTARTING)
            return
        async with AsyncExitStack() as held:
            self.hub.senders.add(self.sender)
            held.callback(self.hub.senders.discard, self.sender)
            await self._admit(scope, token, held)
            # A task of its own, or every message would wake each router on the way here, twice.
            await asyncio.create_task(self._listen(receive))

    async def _admit(self, scope: Any, token: str | None, held: AsyncExitStack) -> None:
        try:
            if token is None:
                await self._identify_by_cookies(dict(scope["headers"]).get(b"cookie", b""), held)
            else:
                await self._identify_by_token(token, held)
            if self.player is None:
                if token is not None:
                    await self.refuse(ErrorCode.FORBIDDEN, tokens.UNKNOWN, None)
                if token is not None or _expects_session(scope):
                    await self.sender.close(CloseCode.SESSION_ENDED)
                    return
                held.enter_context(self.hub.anonymous.admit(self.address))
            if not (is_known_public() or await in_database(may_come, self.player)):
                raise Refused(ErrorCode.FORBIDDEN, "this site is private")
            await held.enter_async_context(self.attach(**scope["url_route"]["kwargs"]))
        except Refused as refusal:
            await self.refuse(refusal.code, str(refusal), None)
            await self.sender.close(_CLOSE_CODES[refusal.code])
        except DATABASE_FAULTS as fault:
            await self._report_fault(fault, None)
            await self.sender.close(CloseCode.UNAVAILABLE)

    async def _identify_by_cookies(self, cookies: bytes, held: AsyncExitStack) -> None:
        keys = session_keys(parse_cookie(cookies.decode("latin-1")))
        players = await in_database(identify, keys) if keys else {}
        if key := next((key for key in keys if key in players), None):
            self._register(players[key], Credential(key), held)

    async def _identify_by_token(self, secret: str, held: AsyncExitStack) -> None:
        if token := await in_database(tokens.use, secret):
            self.read_only = not token.account.is_bot
            self._register(token.account_id, Credential(token.digest, is_token=True), held)

    def _register(self, player: int, credential: Credential, held: AsyncExitStack) -> None:
        if not self.hub.sessions.has_room_for(player):
            raise Refused(ErrorCode.TOO_MANY_SOCKETS, "close some of your other tabs")
        self.player = player
        self.hub.sessions.add(player, credential, self.sender)
        held.callback(self.hub.sessions.remove, player, self.sender)

    async def _listen(self, receive: Any) -> None:
        while not self.sender.closed:
            event = await receive()
            if event["type"] == "websocket.disconnect":
                self.sender.closed = True
            if self.sender.closed:
                return
            text = event.get("text")
            try:
                self.charge(1)
                request = decode(self.decoder, text)
                if self.read_only and type(request) not in _READING:
                    raise Refused(ErrorCode.FORBIDDEN, tokens.READ_ONLY)
                await (self._answer(request) if type(request) in _COMMON else self.handle(request))
            except Refused as refusal:
                await self.refuse(refusal.code, str(refusal), act_id_in(text))
                if self.rate.flooded:
                    await self.sender.close(CloseCode.OVERRUN)
            except DATABASE_FAULTS as fault:
                await self._report_fault(fault, act_id_in(text))

    def require_room_to_spare(self) -> None:
        """For those who only watch. Whoever has a seat or a game is always let in."""
        if load.overloaded:
            raise Refused(ErrorCode.BUSY, "the server is full: connect again in a few seconds")

    def charge(self, cost: int) -> None:
        if not self.rate.spend(cost):
            raise Refused(ErrorCode.TOO_FAST, "too many messages: wait a moment and send it again")

    async def _answer(self, request: Ping | Receipt | Sync) -> None:
        match request:
            case Ping():
                await self.reply(Pong(request.echo, instant(timezone.now())))
            case Receipt():
                self.sender.take_receipt(request.token)
                if not self.sender.behind:
                    await self.caught_up()
            case Sync():
                self.charge(COSTLY)
                await self.send_snapshot()

    async def _report_fault(self, fault: Exception, act_id: str | None) -> None:
        logger.warning("The database is unavailable: %s", fault)
        await self.refuse(ErrorCode.UNAVAILABLE, "the database is unavailable: try again", act_id)
