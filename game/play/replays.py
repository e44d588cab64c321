"""A finished game, to go through or to take away. `access` says who may have which."""

from collections.abc import Iterator
from typing import NamedTuple, cast

import msgspec

from game.engine.actions import Action
from game.engine.board import Board
from game.engine.records import RECORD_FORMAT
from game.engine.views import view
from game.play import log
from game.play.models import Game
from game.play.presenting import player_info
from game.play.state import LogState
from game.protocol.api import GameRecord, Outcome
from game.protocol.pages import Recording


class _Step(NamedTuple):
    at_ms: int
    action: Action
    state: LogState


def recording(game: Game) -> Recording:
    steps, opening = list(_steps(game)), game.opening()
    seen = steps[-1].state.cards.seen if steps else opening.face_up()
    return Recording(view(opening, seen), [(step.at_ms, step.action) for step in steps])


def board_at(game: Game, step: int) -> Board | None:
    """The whole board after that many actions, or None if the game had fewer."""
    boards = [game.opening(), *(played.state.cards.board for played in _steps(game))]
    return boards[step] if 0 <= step < len(boards) else None


def record(game: Game) -> GameRecord:
    """The game in the record format, which gives away every card of its deal."""
    steps = list(_steps(game))
    return GameRecord(
        format=RECORD_FORMAT,
        suits=game.deal.suit_count,
        seed=game.deal.seed,
        position=game.position or msgspec.UNSET,
        actions=[step.action for step in steps],
        times_ms=[step.at_ms for step in steps],
        player=player_info(game.player, game.bot),
        started_at=game.started_at,
        outcome=cast(Outcome, game.outcome),
    )


def _steps(game: Game) -> Iterator[_Step]:
    """What was done to the cards, without the hints and pauses in between."""
    state = LogState.opening(game)
    for line in log.lines_of(game):
        state = state.after(line)
        if isinstance(line.event, Action):
            yield _Step(state.clock_ms(state.last_ms), line.event, state)
