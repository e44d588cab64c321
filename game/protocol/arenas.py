"""Messages on an arena's socket, `/ws/arenas/<code>/`. A duel is played on its game's socket."""

from enum import StrEnum
from typing import Literal, TypeAlias

import msgspec

from game.engine.cards import SuitCount
from game.protocol.common import (
    Away,
    Error,
    Instant,
    Message,
    Ping,
    PlayerInfo,
    Pong,
    Probe,
    Receipt,
    Sync,
    Unsigned,
)
from game.protocol.races import Chat, Close, Join, Leave, React, Report, Say

PAGE_SIZE = 100


class ArenaPhase(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"


class DuelOutcome(StrEnum):
    WIN = "win"
    SMALL_WIN = "small_win"  # over a bot, or a rival who hardly played
    HELD = "held"  # a win that gives nothing unless a moderator clears it
    DRAW = "draw"
    LOSS = "loss"


class ArenaStanding(msgspec.Struct, frozen=True):
    """`duels` counts those that have ended. No two players share a place."""

    place: int
    player: PlayerInfo
    points: int
    duels: int


class LiveStanding(ArenaStanding, frozen=True):
    entrant: int
    streak: int
    sheet: list[int]  # the points from each of the latest duels
    race: str | None  # the code of their duel under way
    active: bool  # they are there, and not paused


class ArenaState(Message, frozen=True, tag="arena"):
    """Sent on connecting, and when it has changed. `standings` are one `page` of a hundred."""

    protocol: int
    phase: ArenaPhase
    code: str
    name: str
    suits: SuitCount
    goal: int
    starts_at: Instant
    pairs_until: Instant
    ends_at: Instant
    called_off: bool
    repeat: Literal["day", "week"] | None
    next_at: Instant | None  # the next date, once a repeating arena has finished
    players: int
    page: int
    standings: list[LiveStanding]
    podium: list[LiveStanding]  # once it has finished
    featured: str | None  # the duel of the highest placed player who has one
    removed_lines: list[int]


class ArenaYou(Message, frozen=True, tag="you"):
    """`race` and `game` are those of your duel, from its countdown until it is placed."""

    race: str | None
    game: str | None
    standing: LiveStanding | None  # null unless you have joined
    paused: bool
    last: DuelOutcome | None
    removed: bool
    organiser: bool
    blocked: list[str]  # speakers whose lines are not sent


class SetPaused(Message, frozen=True, tag="pause"):
    paused: bool = True


class TurnPage(Message, frozen=True, tag="page"):
    page: Unsigned


class Remove(Message, frozen=True, tag="remove"):
    entrant: Unsigned


class ReportEntrant(Message, frozen=True, tag="report_nickname"):
    entrant: Unsigned


ArenaCommand: TypeAlias = (
    Join | Leave | SetPaused | Remove | Close | Say | React | Report | ReportEntrant
)
ArenaRequest: TypeAlias = ArenaCommand | Away | TurnPage | Sync | Ping | Receipt
ArenaReply: TypeAlias = ArenaState | ArenaYou | Chat | Error | Pong | Probe
