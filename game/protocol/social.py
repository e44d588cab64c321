"""The player socket, /ws/player/: an account's challenges, on every page of the site."""

from typing import Literal, TypeAlias

import msgspec

from game.engine.cards import SuitCount
from game.protocol.common import Away, Error, Message, Ping, Pong, Probe, Receipt, Sync, Unsigned

ChallengeStatus: TypeAlias = Literal["pending", "accepted", "declined", "expired"]


class ChallengeInfo(msgspec.Struct, frozen=True):
    """`yours` if you sent it. `race` is the room's code, once it is accepted."""

    id: int
    yours: bool
    opponent: str
    suits: SuitCount
    rated: bool
    status: ChallengeStatus
    race: str | None
    days: int | None = None  # for an any-time race
    bot: bool | msgspec.UnsetType = msgspec.UNSET  # true if the opponent is a bot account


class Accept(Message, frozen=True, tag="accept"):
    challenge: Unsigned


class Decline(Message, frozen=True, tag="decline"):
    """With `block`, the challenger can send no more. They are told only that it was declined."""

    challenge: Unsigned
    block: bool = False


class Dismiss(Message, frozen=True, tag="dismiss"):
    """Takes a challenge off your list. One of yours that is still pending is withdrawn."""

    challenge: Unsigned


class Challenges(Message, frozen=True, tag="challenges"):
    """The whole list, oldest first: on connecting, and whenever it changes."""

    challenges: list[ChallengeInfo]


PlayerCommand: TypeAlias = Accept | Decline | Dismiss | Away
PlayerRequest: TypeAlias = PlayerCommand | Sync | Ping | Receipt
PlayerReply: TypeAlias = Challenges | Error | Pong | Probe
