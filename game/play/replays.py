"""Replays and records of finished games. `access` says who may have them."""

from functools import reduce
from typing import cast

import msgspec
from django.core.cache.backends.locmem import LocMemCache

from game.engine.actions import Action
from game.engine.board import Board
from game.engine.cards import RUNS_TO_WIN
from game.engine.playthrough import Playthrough
from game.engine.records import RECORD_FORMAT
from game.engine.views import view
from game.play import log, long_work
from game.play.models import Game
from game.play.presenting import player_info
from game.play.state import LogEntry
from game.protocol.api import GameRecord, Outcome
from game.protocol.pages import Recording
from game.protocol.play import Pause, Resume

# A finished game never changes. The longest take half a megabyte each.
_encoded = LocMemCache("replays", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 32}})


def timed_actions(game: Game) -> list[tuple[int, Action]]:
    return on_players_clock(log.entries_of(game))


def on_players_clock(entries: list[LogEntry]) -> list[tuple[int, Action]]:
    """The moves, deals and undos, each with its time less any pauses. It replays nothing."""
    actions, clock_ms, last_ms, paused = [], 0, 0, False
    for _, event, at_ms in entries:
        elapsed = max(0, at_ms - last_ms)  # servers' clocks may disagree a little
        last_ms += elapsed
        clock_ms += 0 if paused else elapsed
        if isinstance(event, Action):
            actions.append((clock_ms, event))
        elif isinstance(event, Pause | Resume):
            paused = isinstance(event, Pause)
    return actions


def recording(game: Game, *, every_face: bool = False) -> Recording:
    with long_work.reading(game):
        return _recording(game, every_face=every_face)


def recording_json(game: Game) -> bytes:
    """A finished game's replay, cached. Concurrent requests for a long one share the work."""
    if kept := _encoded.get(game.public_id):
        return cast(bytes, kept)
    with long_work.reading(game):
        made = _encoded.get_or_set(game.public_id, lambda: msgspec.json.encode(_recording(game)))
    return cast(bytes, made)


def _recording(game: Game, *, every_face: bool = False) -> Recording:
    actions, opening = timed_actions(game), game.opening()
    goal = game.goal if game.goal < RUNS_TO_WIN else msgspec.UNSET
    known = range(len(opening.deck)) if every_face else _play(opening, actions).seen
    return Recording(view(opening, known), actions, goal=goal)


def board_at(game: Game, step: int) -> Board | None:
    """The whole board after that many actions, or None if the game had fewer."""
    with long_work.reading(game):
        actions = timed_actions(game)
        return _play(game.opening(), actions[:step]).board if 0 <= step <= len(actions) else None


def record(game: Game) -> GameRecord:
    """A finished game, with all that an import reads. It gives away every card of its deal."""
    with long_work.reading(game):
        actions = timed_actions(game)
    assert game.ended_at is not None
    return GameRecord(
        format=RECORD_FORMAT,
        suits=game.deal.suit_count,
        seed=game.deal.seed or msgspec.UNSET,
        position=game.position or msgspec.UNSET,
        actions=[action for _, action in actions],
        times_ms=[at_ms for at_ms, _ in actions],
        player=player_info(game.player, game.bot),
        started_at=game.started_at,
        ended_at=game.ended_at,
        outcome=cast(Outcome, game.outcome),
        time_ms=game.result.time_ms,
        paused=game.result.paused,
        assisted=game.result.assisted,
        goal=game.goal,
    )


def _play(opening: Board, actions: list[tuple[int, Action]]) -> Playthrough:
    return reduce(Playthrough.play, (action for _, action in actions), Playthrough.start(opening))
