"""A game's state, worked out from its log. The same entries always give the same state."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from game.engine.actions import DealRow, Move, Undo
from game.engine.board import Board, CardId
from game.engine.cards import RUNS_TO_WIN
from game.engine.playthrough import Done, Playthrough
from game.engine.scoring import Progress, progress, progress_after
from game.protocol.play import Event, Forfeit, Hint, Pause, Resume, RevealSeed, Status, Stop
from game.protocol.races import Milestone

if TYPE_CHECKING:
    from game.play.models import Game

_ACTIONS = (Move, DealRow, Undo)
_UNDER_WAY = (Status.PLAYING, Status.PAUSED)


class LogEntry(NamedTuple):
    """One thing that happened in a game. `at_ms` is the time since the game started."""

    act_id: str
    event: Event
    at_ms: int


class Checkpoint(NamedTuple):
    """The board after `seq` entries, and the actions that are `done` to reach it."""

    seq: int
    moves: int
    board: Board
    done: Done | None


class Sighting(NamedTuple):
    """Cards that the player saw for the first time, and where the game stood just before."""

    cards: tuple[CardId, ...]
    before: Checkpoint


class LogState(NamedTuple):
    cards: Playthrough
    best: Progress
    best_ms: int = 0
    milestones: tuple[Milestone, ...] = ()
    seq: int = 0
    last_act_id: str = ""
    last_ms: int = 0
    status: Status = Status.PLAYING
    was_paused: bool = False
    paused_ms: int = 0  # in pauses that have ended
    hinted: bool = False
    seed_shown: bool = False
    reached: Progress | None = None  # of the present position; None until an action is played
    goal: int = RUNS_TO_WIN
    sightings: tuple[Sighting, ...] = ()  # oldest first; at most one for each hidden card

    @classmethod
    def opening(cls, game: "Game") -> "LogState":
        return _opening(game.opening(), game.fair_undo, game.goal)

    @property
    def over(self) -> bool:
        return self.status not in _UNDER_WAY

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.seq, self.cards.moves, self.cards.board, self.cards.done)

    def clock_ms(self, at_ms: int) -> int:
        """The time on the player's clock, `at_ms` after the game started."""
        running = self.status is Status.PLAYING
        return (max(at_ms, self.last_ms) if running else self.last_ms) - self.paused_ms

    def after(self, entry: LogEntry) -> "LogState":
        """Raises `Illegal` if the entry breaks the rules of Spider."""
        act_id, event, at_ms = entry
        at_ms = max(at_ms, self.last_ms)  # servers' clocks may disagree a little
        in_pause = at_ms - self.last_ms if self.status is Status.PAUSED else 0
        cards, reached, sightings = self.cards, self.reached, self.sightings
        if isinstance(event, _ACTIONS):
            cards = cards.play(event)
            if len(cards.seen) > len(self.cards.seen):
                sightings += (Sighting(tuple(cards.seen - self.cards.seen), self.checkpoint),)
            if reached and isinstance(event, Move):
                reached = progress_after(reached, self.cards.board, event, cards.board)
            else:
                reached = progress(cards.board)
        # Spelled out, since this runs for every move and `_replace` takes three times as long.
        state = LogState(
            cards,
            self.best,
            self.best_ms,
            self.milestones,
            self.seq + 1,
            act_id,
            at_ms,
            self.status,
            self.was_paused,
            self.paused_ms + in_pause,
            self.hinted,
            self.seed_shown,
            reached,
            self.goal,
            sightings,
        )
        match event:
            case Move() | DealRow() | Undo():
                return state._with_best(reached) if reached and reached > self.best else state
            case Hint():
                return state._replace(hinted=True)
            case Pause():
                return state._replace(status=Status.PAUSED, was_paused=True)
            case Resume():
                return state._replace(status=Status.PLAYING)
            case RevealSeed():
                return state._replace(seed_shown=True)
            case Stop():
                return state._replace(status=Status.STOPPED)
            case Forfeit():
                return state._replace(status=Status.FORFEITED)

    def _with_best(self, reached: Progress) -> "LogState":
        now, milestones = self.clock_ms(self.last_ms), self.milestones
        if (reached.runs, reached.turned) != (self.best.runs, self.best.turned):
            milestones += (Milestone(now, reached.runs, reached.turned),)
        return self._replace(
            best=reached,
            best_ms=now,
            milestones=milestones,
            status=Status.WON if reached.runs >= self.goal else self.status,
        )


@lru_cache(maxsize=256)  # a race's games all ask for the same
def _opening(board: Board, fair_undo: bool, goal: int) -> LogState:
    return LogState(Playthrough.start(board, fair_undo=fair_undo), progress(board), goal=goal)


def is_ranked(game: "Game", state: LogState) -> bool:
    return game.ranked and not state.seed_shown


def is_assisted(game: "Game", state: LogState) -> bool:
    return game.assisted or state.hinted or state.cards.peeked
