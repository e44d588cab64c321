"""A finished game, to go through or to take away. `access` says who may have which."""

from functools import reduce
from typing import cast

import msgspec

from game.engine.actions import Action
from game.engine.board import Board
from game.engine.cards import RUNS_TO_WIN
from game.engine.playthrough import Playthrough
from game.engine.records import RECORD_FORMAT
from game.engine.views import view
from game.play import log
from game.play.models import Game
from game.play.presenting import player_info
from game.protocol.api import GameRecord, Outcome
from game.protocol.pages import Recording
from game.protocol.play import Pause, Resume


def timed_actions(game: Game) -> list[tuple[int, Action]]:
    """What was done to the cards, and when on the player's clock. No card is played to tell."""
    actions, clock_ms, last_ms, paused = [], 0, 0, False
    for _, event, at_ms in log.lines_of(game):
        elapsed = max(0, at_ms - last_ms)  # servers' clocks may disagree a little
        last_ms += elapsed
        clock_ms += 0 if paused else elapsed
        if isinstance(event, Action):
            actions.append((clock_ms, event))
        elif isinstance(event, Pause | Resume):
            paused = isinstance(event, Pause)
    return actions


def recording(game: Game, *, every_face: bool = False) -> Recording:
    actions, opening = timed_actions(game), game.opening()
    goal = game.goal if game.goal < RUNS_TO_WIN else msgspec.UNSET
    known = range(len(opening.deck)) if every_face else _play(opening, actions).seen
    return Recording(view(opening, known), actions, goal=goal)


def board_at(game: Game, step: int) -> Board | None:
    """The whole board after that many actions, or None if the game had fewer."""
    actions = timed_actions(game)
    return _play(game.opening(), actions[:step]).board if 0 <= step <= len(actions) else None


def record(game: Game) -> GameRecord:
    """The game in the record format, which gives away every card of its deal."""
    actions = timed_actions(game)
    return GameRecord(
        format=RECORD_FORMAT,
        suits=game.deal.suit_count,
        seed=game.deal.seed or msgspec.UNSET,
        position=game.position or msgspec.UNSET,
        actions=[action for _, action in actions],
        times_ms=[at_ms for at_ms, _ in actions],
        player=player_info(game.player, game.bot),
        started_at=game.started_at,
        outcome=cast(Outcome, game.outcome),
    )


def _play(opening: Board, actions: list[tuple[int, Action]]) -> Playthrough:
    return reduce(Playthrough.play, (action for _, action in actions), Playthrough.start(opening))
