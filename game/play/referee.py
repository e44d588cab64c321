"""Whether a player's command is allowed now, and what it adds to the log."""

from datetime import datetime

from game.engine.errors import Illegal
from game.engine.records import MAX_ACTIONS
from game.play.models import Game
from game.play.state import LogEntry, LogState
from game.protocol.errors import ErrorCode, Refused
from game.protocol.play import (
    Act,
    Command,
    Event,
    Forfeit,
    Hint,
    Pause,
    Redo,
    Resume,
    RevealSeed,
    Status,
    Stop,
)


def status_at(game: Game, state: LogState, now: datetime) -> Status:
    """The log's status, unless the game has yet to start or was ended from outside."""
    if state.over:
        return state.status
    if game.outcome:
        return Status(game.outcome)
    if now < game.started_at:
        return Status.WAITING
    return state.status


def judge_act(game: Game, state: LogState, act: Act, now: datetime) -> tuple[LogEntry, LogState]:
    """The entry to store and the state that it leads to. Raises `Refused`."""
    if state.over or game.ended_at or (game.deadline and now >= game.deadline):
        raise Refused(ErrorCode.GAME_OVER, "the game is over")
    if now < game.started_at:
        raise Refused(ErrorCode.NOT_STARTED, "the countdown has not ended")
    entry = LogEntry(act.id, _event_for(game, state, act.action), game.ms_since_start(now))
    try:
        return entry, state.after(entry)
    except Illegal as illegal:
        raise Refused(ErrorCode(illegal.reason), str(illegal)) from None


def _event_for(game: Game, state: LogState, command: Command) -> Event:
    paused = state.status is Status.PAUSED
    match command:
        case Stop() | Forfeit():
            return command
        case _ if state.seq >= MAX_ACTIONS:
            raise Refused(ErrorCode.TOO_MANY_ACTIONS, f"a game has at most {MAX_ACTIONS} actions")
        case Pause() if not game.rules.pauses:
            raise Refused(ErrorCode.SOLO_ONLY, "this game has no pause")
        case RevealSeed() if not game.rules.alone:
            raise Refused(ErrorCode.SOLO_ONLY, "only a solo game allows that")
        case Resume() if not paused:
            raise Refused(ErrorCode.NOT_PAUSED, "the game is not paused")
        case Resume() | RevealSeed():
            return command
        case _ if paused:
            raise Refused(ErrorCode.PAUSED, "the game is paused")
        case Hint() if not game.hints:
            raise Refused(ErrorCode.NO_HINTS, "this game is played without hints")
        case Redo():
            if state.cards.undone is None:
                raise Refused(ErrorCode.NOTHING_TO_REDO, "there is nothing to redo")
            return state.cards.undone.action
        case _:
            return command
