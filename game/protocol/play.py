"""Messages on a game's socket, `/ws/games/<id>/`."""

from enum import StrEnum
from typing import Literal, TypeAlias

import msgspec

from game.engine.actions import Action, DealRow, Move, Verb
from game.engine.cards import RUNS_TO_WIN, SuitCount
from game.engine.views import BoardView
from game.mind.purposes import Purpose
from game.protocol.common import (
    Error,
    Identifier,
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


class Redo(Verb, frozen=True, tag="redo"):
    pass


class Hint(Verb, frozen=True, tag="hint"):
    pass


class Pause(Verb, frozen=True, tag="pause"):
    pass


class Resume(Verb, frozen=True, tag="resume"):
    pass


class RevealSeed(Verb, frozen=True, tag="reveal"):
    """Shows a solo game's seed, which makes the game practice."""


class Stop(Verb, frozen=True, tag="stop"):
    """Ends the game and keeps its progress: "I'm stuck"."""


class Forfeit(Verb, frozen=True, tag="forfeit"):
    """Ends the game, in last place if it is part of a race."""


# A redo is logged as the action that it plays again.
Event: TypeAlias = Action | Hint | Pause | Resume | RevealSeed | Stop | Forfeit
Command: TypeAlias = Event | Redo


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    PAUSED = "paused"
    WON = "won"
    STOPPED = "stopped"
    FORFEITED = "forfeited"
    TIMED_OUT = "timed_out"


class GameRules(msgspec.Struct, frozen=True):
    """What the table needs to know of a game's mode."""

    alone: bool  # its player may restart it, replace it with a new game, or ask for its seed
    pauses: bool  # its clock stops for a pause, and while its player is away
    in_race: bool
    daily: bool  # it is a try at a daily deal: the first attempt, unless it pauses
    strict: bool  # it counts for the strict tables, and nobody may watch it


class GameInfo(msgspec.Struct, frozen=True):
    """What never changes in a game."""

    id: str
    mode: Literal["solo", "strict", "race", "daily", "later_try", "sprint", "anytime", "imported"]
    rules: GameRules
    player: PlayerInfo
    suits: SuitCount
    fingerprint: str
    fair_undo: bool
    hints: bool
    starts_at: Instant
    grade: Literal["easy", "medium", "hard"] | None  # set if the deal is proven winnable
    goal: int = RUNS_TO_WIN  # how many runs win it


class GameState(msgspec.Struct, frozen=True):
    """`board` is null while the table is covered. `clock_ms` is as of sending."""

    seq: int
    status: Status
    board: BoardView | None
    last: Move | DealRow | None
    moves: int
    score: int
    clock_ms: int
    can_undo: bool
    can_redo: bool
    ranked: bool
    clean: bool
    seed: str | None


class Act(Message, frozen=True, tag="act"):
    """`base` is the `seq` that it follows. If that act is still unanswered, `after` is its id."""

    id: Identifier
    base: Unsigned
    action: Command
    after: Identifier | None = None


class Assess(Message, frozen=True, tag="assess"):
    """Asks whether the game is stuck, or certain to be won. Unlike a hint, it is free."""


class GameSnapshot(Message, frozen=True, tag="game"):
    protocol: int
    info: GameInfo
    state: GameState
    yours: bool


class Ack(Message, frozen=True, tag="ack"):
    """The act is stored as number `seq`. After a retry, `state` may be later than that."""

    id: str
    seq: int
    state: GameState
    hints: list[Move | DealRow] | None = None
    purposes: list[Purpose] | msgspec.UnsetType = msgspec.UNSET  # what each hint is for
    # For each hint, how many moves its purpose takes. Above 1, it is a step of a longer plan.
    moves_needed: list[int] | msgspec.UnsetType = msgspec.UNSET


class Update(Message, frozen=True, tag="update"):
    """The game was changed by something other than this socket."""

    state: GameState


class Assessment(Message, frozen=True, tag="assessment"):
    seq: int
    stuck: bool
    finish: list[Move] | None


GameRequest: TypeAlias = Act | Assess | Sync | Ping | Receipt
GameReply: TypeAlias = GameSnapshot | Ack | Update | Assessment | Error | Pong | Probe
