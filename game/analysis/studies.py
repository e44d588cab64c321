"""The answer to each question about a finished game. `report` is given the share done."""

from collections.abc import Callable

import msgspec

from game.engine.visible import VisiblePosition
from game.mind.coach.coaching import coach
from game.mind.coach.parting import Line
from game.mind.coach.report import Decision
from game.mind.solver.review import review
from game.mind.solver.search import Win, shorten, solve
from game.play import replays
from game.play.models import Game
from game.protocol.pages import Coaching, Findings

REVIEW_SECONDS = 25
SOLVING_SECONDS = 10
SHORTENING_SECONDS = 3


def coaching_of(game: Game, report: Callable[[float], None]) -> Coaching:
    actions = [action for _, action in replays.timed_actions(game)]
    return msgspec.convert(coach(game.opening(), actions, report).as_mapping(), Coaching)


def decision_at(position: str, line: Line) -> Decision | None:
    """The coach's view of a line to the next new card. With no line, it is that of stopping."""
    return next(iter(coach(VisiblePosition.parse(position).board(), line).decisions), None)


def review_of(game: Game, report: Callable[[float], None]) -> Findings:
    actions = [action for _, action in replays.timed_actions(game)]
    found = review(game.opening(), actions, REVIEW_SECONDS, report, _known_win(game))
    return Findings(found.line, found.verdicts, found.last_chance)


def solution_of(game: Game, report: Callable[[float], None]) -> Findings:
    if known := _known_win(game):
        return Findings(known)
    board = game.opening()
    win = solve(board, SOLVING_SECONDS)
    report(0.7)
    return Findings(shorten(board, win, SHORTENING_SECONDS) if win else [])


def _known_win(game: Game) -> Win | None:
    known: Win | None = None if game.position else msgspec.convert(game.deal.solution, Win | None)
    return known
