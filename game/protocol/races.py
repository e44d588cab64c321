"""Messages on a race's socket, `/ws/races/<code>/`. Racers send moves on their game's socket."""

from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, TypeAlias

import msgspec

from game.engine.actions import DealRow, Move
from game.engine.cards import RUNS_TO_WIN, SuitCount
from game.engine.scoring import Progress
from game.engine.views import BoardView, Shape
from game.protocol.common import (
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
from game.protocol.play import Act, Status

MAX_WATCHED_BOARDS = 12
MAX_CHAT_LENGTH = 200


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RACING = "racing"
    FINISHED = "finished"
    EXPIRED = "expired"


class Reaction(StrEnum):
    GOOD_LUCK = "good_luck"
    WELL_PLAYED = "well_played"
    WOW = "wow"
    OOPS = "oops"
    GOOD_GAME = "good_game"


class Feat(StrEnum):
    FIRST_RUN = "first_run"
    COMEBACK = "comeback"
    CLOSE_FINISH = "close_finish"


class TieBreak(StrEnum):
    """What separates two racers who are level on points."""

    WINS = "wins"
    LAST_ROUND = "last_round"


class Highlight(msgspec.Struct, frozen=True):
    """`figure` is the first run's time, the rivals passed after halfway, or the finish's gap."""

    feat: Feat
    round: int
    marks: list[int]  # the racer's mark and, for a close finish, the runner-up's
    figure: int


class MatchInfo(msgspec.Struct, frozen=True):
    code: str  # the code of its first round
    round: int  # from 1
    rounds: int | None  # null if it is open-ended


class RaceInfo(msgspec.Struct, frozen=True):
    code: str
    phase: Phase
    suits: SuitCount
    rated: bool
    ranked: bool
    public: bool
    quick: bool
    fair_undo: bool
    hints: bool
    capacity: int
    time_limit_ms: int
    host: int | None  # a seat
    created_at: Instant
    gathers_until: Instant | None  # when a quick race stops waiting for more players
    starts_at: Instant | None
    deadline: Instant | None  # comes forward after the first win
    fingerprint: str
    seed: str | None
    grade: Literal["easy", "medium", "hard"] | None
    rematch: str | None  # the code of the next race
    goal: int = RUNS_TO_WIN
    match: MatchInfo | None = None
    final: bool = False  # no round follows it in its match
    # If racers do not start together, `phase`, `starts_at` and `deadline` are the viewer's own.
    shared_start: bool = True
    days: int | None = None  # for which an any-time race is open
    closes_at: Instant | None = None  # no attempt can start after this
    takes_latecomers: bool = False  # a spectator can ask for a seat in a round after it
    allow_bots: bool = False  # bot accounts may take a seat
    # The kind of seat for which a rated race changes no rating. It is settled at the countdown.
    unrated_by: Literal["guest", "bot"] | None = None
    delayed: bool = False  # shapes and boards are held back, and the chat has reactions only


class SeatInfo(msgspec.Struct, frozen=True):
    """`place`, `won`, `points` and `game`, the id of the replay, are set once the race ends."""

    seat: int
    player: PlayerInfo
    ghost: bool
    ready: bool
    present: bool
    place: int | None
    game: str | None
    won: bool = False
    voided: bool = False
    absent: bool = False  # at the start of a rated race, and so not rated
    mark: int = 0  # from 1, and the same racer's for a whole match
    points: int | None = None
    started: bool = False  # its attempt has begun, and may have ended
    playing_solo: bool = False  # in a quick race's queue: races only after saying yes
    learning: bool = False  # is here, and taking the lesson while they wait


class MatchRow(msgspec.Struct, frozen=True):
    """A racer's standing in a match. `gained` and `place_before` tell what the last round did."""

    place: int
    player: PlayerInfo
    mark: int
    points: int
    wins: int
    gained: int
    place_before: int | None
    behind_on: TieBreak | None = None  # if the row above has the same points, and a better place


class Standing(msgspec.Struct, frozen=True):
    """`best` is the furthest position reached, at `best_ms`. For a winner, that is the finish.

    All is live but `shape`, which in a rated race is that of an earlier position.
    """

    seat: int
    seq: int
    status: Status
    best: Progress
    best_ms: int
    moves: int
    shape: Shape
    # Only while the shape is behind: how many moves had been made when the board had it.
    shape_moves: int | msgspec.UnsetType = msgspec.UNSET


class Milestone(NamedTuple):
    """A point on the progress chart."""

    at_ms: int
    runs: int
    turned: int


class SeatHistory(msgspec.Struct, frozen=True):
    seat: int
    milestones: list[Milestone]


class SeatBoard(msgspec.Struct, frozen=True):
    """A board as of `seq` and `moves`, which in a rated race can be behind the standing's."""

    seat: int
    seq: int
    board: BoardView
    last: Move | DealRow | None
    moves: int = 0
    # When a delayed board catches up: the moves since the board that this socket last received.
    steps: tuple[Move | DealRow, ...] = ()


class ChatLine(msgspec.Struct, frozen=True):
    """Either `text` or `reaction`. `speaker` is stable, for muting."""

    id: int
    speaker: str
    player: PlayerInfo
    spectator: bool
    text: str | None
    reaction: Reaction | None


class Join(Message, frozen=True, tag="join"):
    pass


class Leave(Message, frozen=True, tag="leave"):
    pass


class Ready(Message, frozen=True, tag="ready"):
    ready: bool


class Learning(Message, frozen=True, tag="learning"):
    """Tells the room that the sender has opened or closed the lesson."""

    learning: bool


class Start(Message, frozen=True, tag="start"):
    pass


class Kick(Message, frozen=True, tag="kick"):
    seat: Unsigned


class Rematch(Message, frozen=True, tag="rematch"):
    new_match: bool = False  # after a match's last round, open another on the same terms


class Close(Message, frozen=True, tag="close"):
    """Ends a match early, or closes an any-time race. Whatever is under way finishes first."""


class StandAside(Message, frozen=True, tag="stand_aside"):
    """Gives up the host's seat, but not the hosting."""


class ResetNickname(Message, frozen=True, tag="reset_nickname"):
    seat: Unsigned


class ReportNickname(Message, frozen=True, tag="report_nickname"):
    seat: Unsigned


class Watch(Message, frozen=True, tag="watch"):
    """Chooses the boards to receive, in place of the last choice."""

    seats: Annotated[tuple[Unsigned, ...], msgspec.Meta(max_length=MAX_WATCHED_BOARDS)]


class Say(Message, frozen=True, tag="say"):
    text: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_CHAT_LENGTH)]


class React(Message, frozen=True, tag="react"):
    reaction: Reaction


class Report(Message, frozen=True, tag="report"):
    """Shows a chat line to the moderators."""

    line: Unsigned


class Room(Message, frozen=True, tag="room"):
    """The race and its seats, sent on connecting and whenever either changes."""

    protocol: int
    race: RaceInfo
    seats: list[SeatInfo]
    removed_lines: list[int] = []
    table: list[MatchRow] = []  # over the match's finished rounds, up to this one
    latecomers: list[PlayerInfo] = []  # who will sit in the next round
    host_present: bool = False
    # Set when a round ends. After this time, any racer can go on if the host has gone.
    host_awaited_until: Instant | None = None
    highlights: list[Highlight] = []  # of this race, or of the whole match once that is over


class You(Message, frozen=True, tag="you"):
    """This socket's place in the room. `game` is set from the countdown on."""

    seat: int | None
    game: str | None
    kicked: bool
    blocked: list[str] = []  # speakers whose lines are not sent
    host: bool = False  # with or without a seat
    waiting: bool = False  # for a seat in the next round
    mark: int | None = None  # in the match's table, also after a missed round
    requeue: bool = False  # gave up a quick race's seat to accounts: its page leads to another


class History(Message, frozen=True, tag="history"):
    """The progress chart so far. Later standings extend it."""

    seats: list[SeatHistory]


class Tick(Message, frozen=True, tag="tick"):
    """The standings and watched boards that changed. `order` lists every seat, leader first."""

    viewers: int
    order: list[int]
    standings: list[Standing]
    boards: list[SeatBoard]


class Chat(Message, frozen=True, tag="chat"):
    lines: list[ChatLine]


HostCommand: TypeAlias = Kick | Close | StandAside | ResetNickname
ChatCommand: TypeAlias = Say | React | Report | ReportNickname
SeatCommand: TypeAlias = Join | Leave | Ready | Learning
RoomCommand: TypeAlias = SeatCommand | Start | Rematch | HostCommand | ChatCommand
# `Act` is included only so that a move sent to the wrong socket gets a clear error.
RaceRequest: TypeAlias = RoomCommand | Watch | Act | Sync | Ping | Receipt
RaceReply: TypeAlias = Room | You | History | Tick | Chat | Error | Pong | Probe
