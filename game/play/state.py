"""A game as its log leaves it. Pure: the same entries always give the same state."""

from typing import NamedTuple

from game.engine.actions import DealRow, Move, Undo
from game.engine.playthrough import Playthrough
from game.engine.scoring import Progress, progress
from game.play.models import Game
from game.protocol.play import Event, Forfeit, Hint, Pause, Resume, RevealSeed, Status, Stop
from game.protocol.races import Milestone


class Line(NamedTuple):
    """An entry of the log, without its place in it."""

    act_id: str
    event: Event
    at_ms: int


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
    paused_ms: int = 0  # pauses that are over
    hinted: bool = False
    seed_shown: bool = False

    @classmethod
    def opening(cls, game: Game) -> "LogState":
        board = game.opening()
        return cls(Playthrough.start(board, fair_undo=game.fair_undo), progress(board))

    @property
    def over(self) -> bool:
        return self.status not in (Status.PLAYING, Status.PAUSED)

    def clock_ms(self, at_ms: int) -> int:
        """The time on the player's clock, `at_ms` after the game started."""
        running = self.status is Status.PLAYING
        return (max(at_ms, self.last_ms) if running else self.last_ms) - self.paused_ms

    def after(self, line: Line) -> "LogState":
        """Raises `Illegal` if the line breaks the rules of Spider."""
        at_ms = max(line.at_ms, self.last_ms)  # servers' clocks may disagree a little
        in_pause = at_ms - self.last_ms if self.status is Status.PAUSED else 0
        state = self._replace(
            seq=self.seq + 1,
            last_act_id=line.act_id,
            last_ms=at_ms,
            paused_ms=self.paused_ms + in_pause,
        )
        match line.event:
            case Move() | DealRow() | Undo():
                return state._with_cards(self.cards.play(line.event))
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

    def _with_cards(self, cards: Playthrough) -> "LogState":
        reached = progress(cards.board)
        if reached <= self.best:
            return self._replace(cards=cards)
        now, milestones = self.clock_ms(self.last_ms), self.milestones
        if (reached.runs, reached.turned) != (self.best.runs, self.best.turned):
            milestones += (Milestone(now, reached.runs, reached.turned),)
        return self._replace(
            cards=cards,
            best=reached,
            best_ms=now,
            milestones=milestones,
            status=Status.WON if cards.board.won else self.status,
        )


def is_ranked(game: Game, state: LogState) -> bool:
    return game.ranked and not state.seed_shown


def is_assisted(game: Game, state: LogState) -> bool:
    return game.assisted or state.hinted or state.cards.peeked
