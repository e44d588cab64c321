"""The JSON API's answers. Their docstrings are its documentation."""

from datetime import date, datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from game.engine.actions import Action
from game.engine.cards import RUNS_TO_WIN, SuitCount
from game.engine.positions import Position
from game.protocol.arenas import ArenaStanding
from game.protocol.common import PlayerInfo
from game.protocol.errors import ErrorCode
from game.protocol.races import MatchInfo, Phase

Timestamp = Annotated[datetime, Meta(tz=True)]
Outcome = Literal["won", "stopped", "forfeited", "timed_out"]


class Problem(Struct):
    """`code` is one of the sockets' error codes. `fields` has the faults of a body, by field."""

    error: str
    code: ErrorCode | UnsetType = UNSET
    fields: dict[str, list[str]] | UnsetType = UNSET


class Me(Struct):
    """The account whose token was sent. Only a `bot` can play with it."""

    name: str
    bot: bool


class StartedGame(Struct):
    """`socket` is the path on which to play it."""

    id: str
    socket: str


class EnteredRace(Struct):
    """`socket` is the path of the room, which names your game once the countdown begins."""

    code: str
    socket: str


class ListedRace(Struct):
    """`phase` is `lobby`, `countdown` or `racing`. An any-time race has `days`, and is a lobby."""

    code: str
    phase: Phase
    suits: SuitCount
    rated: bool
    quick: bool
    goal: int
    days: int | None
    capacity: int
    players: list[PlayerInfo]
    allow_bots: bool


class ListedRaces(Struct):
    races: list[ListedRace]
    before: str | None


class FinishedGame(Struct, kw_only=True):
    """`mode` is `solo`, `strict`, `race`, `daily`, `later_try`, `sprint`, `anytime` or `imported`.

    `id` is null on a daily table with a secret seed. `held` is sent only to the game's player and
    to moderators: it says that the result is off the public tables until it is reviewed.
    """

    id: str | None
    mode: str
    started_at: Timestamp
    ended_at: Timestamp
    outcome: Outcome
    ranked: bool
    clean: bool
    paused: bool
    voided: bool
    time_ms: int
    moves: int
    score: int
    runs: int
    held: bool | UnsetType = UNSET


class RatingChange(Struct):
    before: int
    after: int
    provisional: bool


class RaceEntry(Struct):
    """`code` is null if the race was unlisted, and `rating` for a racer who was not rated."""

    code: str | None
    rated: bool
    place: int | None
    rating: RatingChange | None


class PastGame(FinishedGame, kw_only=True):
    suits: SuitCount
    race: RaceEntry | None


class PastGames(Struct):
    games: list[PastGame]
    before: str | None


class GameRecord(Struct, kw_only=True):
    """What `spider replay` reads. A game played on from the middle of another has a `position`.

    It lacks a `seed` only if it was imported without one.
    """

    format: int
    suits: SuitCount
    seed: str | UnsetType = UNSET
    position: Position | UnsetType = UNSET
    actions: list[Action]
    times_ms: list[int]
    player: PlayerInfo
    started_at: Timestamp
    ended_at: Timestamp
    outcome: Outcome
    time_ms: int
    paused: bool
    assisted: bool
    goal: int


class RecordedGame(PastGame, kw_only=True):
    player: PlayerInfo
    record: GameRecord


class TableRow(Struct):
    """By streak, `game` is the streak's last win. By rating, it is the last rated game.

    By rate, it is the last strict game, and `rate` is the share won of the last `played`.
    """

    rank: int
    player: PlayerInfo
    game: FinishedGame
    streak: int | UnsetType = UNSET
    rating: int | UnsetType = UNSET
    provisional: bool | UnsetType = UNSET
    rate: float | UnsetType = UNSET
    played: int | UnsetType = UNSET
    grade: Literal["easy", "medium", "hard"] | UnsetType = UNSET  # of the game's deal


class TablePage(Struct):
    suits: SuitCount
    games: str
    page: int
    pages: int
    count: int
    rows: list[TableRow]
    player_row: TableRow | None


class RankedPage(TablePage):
    by: str
    period: str


class PracticePage(TablePage):
    by: str
    seed: str


class DailyPage(TablePage):
    """`seed` is null while an attempt may still be going, and for a day that nobody has played."""

    day: date
    seed: str | None


class RatingPoint(Struct):
    at: Timestamp
    value: int


class Rating(Struct):
    value: int
    provisional: bool
    races: int
    history: list[RatingPoint]


class SuitRecord(Struct):
    """`won` counts tables cleared, and `races_won` first places. `rating` needs a rated race."""

    suits: SuitCount
    played: int
    won: int
    races: int
    races_won: int
    streak: int
    best_streak: int
    bests: dict[Literal["time", "score", "moves"], FinishedGame]
    rating: Rating | None


class Profile(Struct):
    name: str
    joined_on: date
    daily_streak: int
    best_daily_streak: int
    records: list[SuitRecord]
    bot: bool


class PlacedSeat(Struct):
    """`seat` is as on the race's socket. A ghost has the `player` and `game` that it replays."""

    seat: int
    place: int | None
    player: PlayerInfo
    ghost: bool
    game: FinishedGame | None
    rating: RatingChange | None
    points: int | None = None


class FinishedRace(Struct):
    """`unrated_by` is the kind of seat for which a rated race changed no rating."""

    code: str
    suits: SuitCount
    seed: str
    ranked: bool
    rated: bool
    fair_undo: bool
    hints: bool
    time_limit_ms: int
    started_at: Timestamp
    ended_at: Timestamp
    seats: list[PlacedSeat]
    goal: int = RUNS_TO_WIN
    days: int | None = None
    match: MatchInfo | None = None
    unrated_by: Literal["guest", "bot"] | None = None


class PointsRow(Struct):
    place: int
    player: PlayerInfo
    points: int


class Match(Struct):
    """`rounds` lists the codes of its finished races. The host ends an open-ended match."""

    code: str
    finished: bool
    rounds: list[str]
    standings: list[PointsRow]


class Arena(Struct):
    """`standings` come by place. They are final once it has `finished`."""

    code: str
    name: str
    finished: bool
    standings: list[ArenaStanding]


class Club(Struct):
    """`members` are in order of joining, and `season` is this month's closed deals, by place.

    `race` is the code of the present deal's race, which only members can open. Asking opens it,
    so it is null only on a day with no deal, or for a crawler that comes before anyone else.
    """

    code: str
    name: str
    members: list[PlayerInfo]
    race: str | None
    season: list[PointsRow]
