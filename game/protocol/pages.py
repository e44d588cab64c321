"""The JSON that pages are served with or fetch. Only the site's own scripts read it."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from game.engine.actions import Action, DealRow, Move
from game.engine.cards import SuitCount
from game.engine.views import BoardView
from game.mind.coach.lessons import Lesson
from game.mind.coach.reasons import LessonReason
from game.mind.purposes import Purpose
from game.protocol.arenas import ArenaState, ArenaYou
from game.protocol.errors import ErrorCode
from game.protocol.races import Room, You

JobStatus = Literal["waiting", "done", "failed"]
Question = Literal["replay", "coach", "review", "solution", "analysis", "drill"]


class NextRace(Struct, frozen=True):
    """A button, and the address that it posts to."""

    label: str
    action: str


class NextRaces(Struct, frozen=True):
    """What a race's results offer its racer in place of a rematch."""

    after_win: NextRace
    otherwise: NextRace


class BackLink(Struct, frozen=True):
    """The club or arena that a page belongs to."""

    name: str
    path: str


class BotInfo(Struct, frozen=True):
    name: str
    level: Literal["easy", "medium", "hard", "expert"]
    line: str  # in the reader's language
    leads_level: bool  # it is the one that plays when only its level is asked for


class RoomPage(Struct, frozen=True):
    """What a race's page is served with, to show until its socket connects."""

    room: Room
    you: You
    speaker: str | None  # the visitor's `ChatLine.speaker`, if they have a session
    csrf_token: str
    invitation: str  # the path to send to others
    nickname: str | None  # the nickname field's value, or null if there is no field
    nickname_error: str | None
    bots: list[BotInfo] = []  # those that the host can add
    host_name: str = ""  # empty if there is no host, or they are a guest with no nickname
    ghost_on_offer: bool = False
    next_races: NextRaces | None = None
    club: BackLink | None = None  # the race's club, if the visitor is a member
    arena: BackLink | None = None  # a duel's arena, if the visitor may know its link


class ArenaPage(Struct, frozen=True):
    """As `RoomPage`, for an arena."""

    arena: ArenaState
    you: ArenaYou
    speaker: str | None
    csrf_token: str
    nickname: str | None
    nickname_error: str | None
    club: BackLink | None


class Recording(Struct, frozen=True):
    """A game to replay: its opening, with every face that it reveals, and its timed actions."""

    opening: BoardView
    actions: list[tuple[int, Action]]
    label: str | UnsetType = UNSET  # written above its board, when there are several
    goal: int | UnsetType = UNSET  # how many runs win, in a sprint


class Findings(Struct, frozen=True):
    """As in `game.mind.solver.review.Review`. A solution has only a line, from the opening."""

    line: list[Move | DealRow]  # empty if no win was found
    verdicts: list[Literal["win", "none", "unknown"]] | UnsetType = UNSET
    last_chance: int | UnsetType | None = UNSET


class CoachedDecision(Struct, frozen=True):
    """As in `game.mind.coach.report.Decision`."""

    at: int
    until: int
    chance: float
    loss: float
    luck: float
    better: list[Move | DealRow] | None
    purpose: Purpose | None


class Coaching(Struct, frozen=True):
    """As in `game.mind.coach.report.Report`."""

    accuracy: float
    luck: float
    skill: float
    decisions: list[CoachedDecision]


class Teaching(Struct, frozen=True):
    """What the coach's report has to teach."""

    lessons: list[Lesson]
    lost_after_hints: float  # the part of `skill` that fell in decisions with a hint, as a loss


class DrillVerdict(Struct, frozen=True):
    passed: bool
    chance: float  # with the best line
    loss: float | None  # null if no line was tried
    best: list[Move | DealRow]
    back_in_days: int | None  # null once it has been learnt
    reason: LessonReason | None = None  # why `best` is better, after a miss


class RatedLine(Struct, frozen=True):
    plays: list[Move | DealRow]
    chance: float


class Outlook(Struct, frozen=True):
    """What one search makes of a position."""

    chance: float
    lines: list[RatedLine]  # best first


class EvaluationReport(Struct, frozen=True):
    outlook: Outlook | None  # null until the first search has ended
    depth: int  # how many searches have ended
    depths: int
    goes_on: bool


class VariationInfo(Struct, frozen=True):
    id: str
    step: int  # how many of the game's actions come before it
    plays: list[Move | DealRow]
    note: str
    author: str | None = None  # null for the visitor's own


class StudyPage(Recording, frozen=True, kw_only=True):
    """A finished game's page, or a position's. It has every face, if the deal is known."""

    kind: Question  # what the page's address asks for
    suits: SuitCount
    subject: dict[str, str]  # the form field that names it: `game` or `position`
    deal_known: bool = False
    findings: Findings | None = None  # null until the answer is ready
    coaching: Coaching | None = None  # likewise, for the coach
    teaching: Teaching | None = None
    variations: list[VariationInfo] = []  # the visitor's, and any that the address names
    yours: bool = False
    given_up: bool = False  # by choice, rather than cut short by a clock or a sprint's goal


class JobAnswer(Struct, frozen=True, omit_defaults=True):
    """The address at which to poll a requested job, or the reason that it was refused."""

    url: str | None = None
    error: ErrorCode | None = None


class JobReport(Struct, frozen=True):
    status: JobStatus
    error: ErrorCode | None
    started: bool  # whether the worker has taken it up
    percent: int
    findings: Findings | None
    coaching: Coaching | None = None  # the coach's answer, in place of findings
    teaching: Teaching | UnsetType = UNSET  # with `coaching`
    verdict: DrillVerdict | UnsetType = UNSET  # a drill's answer
    wait_seconds: int | UnsetType = UNSET  # until the worker is expected to take it up


class RaceCoaching(JobReport, frozen=True):
    """One report for the coach's jobs on all of a race's games."""

    accuracies: dict[str, float] | UnsetType = UNSET  # by game, for those that are done


class PracticeDeal(Struct, frozen=True):
    suits: SuitCount
    seed: str
    grade: Literal["easy", "medium", "hard"] | None  # set if it is proven winnable


class OfflineSession(Struct, frozen=True):
    """What a browser needs to upload its offline games, and deals to play offline later."""

    account: str  # as in `User.browser_key`, or empty for a guest
    csrf_token: str
    deals: list[PracticeDeal]


class PuzzleVerdict(Struct, frozen=True):
    """The result of a line of moves in a puzzle, with the player's rating and history."""

    line: list[Move]
    faces: list[str | None]  # by card id, of the cards that are face up after it
    solved: bool
    first_solved: bool | None  # null until their first try has ended
    rating: int
    change: int | None  # what that try did to their rating
    committed: int = 0  # how many moves their first try can no longer take back
    ever_solved: bool = False  # on any try


class PuzzlePage(Struct, frozen=True):
    opening: BoardView
    moves: int
    practising: str  # the goal that the next puzzle should have, or empty for any
    verdict: PuzzleVerdict
    spotlight: list[int]  # for a beginner, the columns that matter


class NoticeChoices(Struct, frozen=True):
    """The topics that are on. Null if this browser has no push, or the player can get no mail."""

    csrf_token: str
    push_key: str
    by_push: list[str] | None
    by_mail: list[str] | None


class PushMessage(Struct, frozen=True):
    title: str
    body: str
    url: str
    icon: str
    language: str
    stop_url: str  # to post to
    stop_label: str
