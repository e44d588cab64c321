"""Messages that every socket shares."""

from typing import Annotated, Literal, TypeAlias

import msgspec

from game.protocol.errors import ErrorCode

# The id that a client gives an act, or a probe's token.
Identifier: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{1,36}\Z")]
Unsigned: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
# Milliseconds since the Unix epoch, on the server's clock.
Instant: TypeAlias = int


class Message(msgspec.Struct, frozen=True, tag_field="type"):
    pass


class Ping(Message, frozen=True, tag="ping"):
    echo: Unsigned = 0


class Pong(Message, frozen=True, tag="pong"):
    echo: int
    now: Instant


class Sync(Message, frozen=True, tag="sync"):
    """Asks for a fresh snapshot."""


class Probe(Message, frozen=True, tag="probe"):
    """Sent after every 64 KiB. The client proves that it is reading by answering `receipt`."""

    token: str


class Receipt(Message, frozen=True, tag="receipt"):
    token: Identifier


class Away(Message, frozen=True, tag="away"):
    """Its page is out of sight, so this socket does not count as its player being there."""

    away: bool = True


class Error(Message, frozen=True, tag="error"):
    """`message` is for developers. `id` names the refused `act`, if it was one."""

    code: ErrorCode
    message: str
    id: str | None = None


class PlayerInfo(msgspec.Struct, frozen=True, omit_defaults=True):
    """`name` is a number for a guest, a level for a bot, and empty for a deleted player.

    The kind `bot` is one of the site's own, and its `nickname` is its name. An `account` that a
    program plays on has `bot: true`.
    """

    name: str
    kind: Literal["account", "guest", "bot", "deleted"]
    nickname: str | None = None  # in a room, a match or a club
    banned: bool = False  # if so, `kind` is `deleted`
    bot: bool = False
