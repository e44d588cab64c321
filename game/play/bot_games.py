"""Storing a game that a bot has played, at a human pace. Nothing here needs numba."""

import random
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from game.engine.cards import RUNS_TO_WIN
from game.mind.levels import Level, paced
from game.mind.plans import Plan
from game.play import ending, log
from game.play.models import Deal, Game
from game.play.state import Line, LogState
from game.protocol.play import Event, Stop

_GIVING_UP_MS = 8000


def timed(plans: Sequence[Plan], level: Level, chance: random.Random, *, won: bool) -> list[Line]:
    events: list[tuple[int, Event]] = list(paced(plans, level, chance))
    if not won:
        events.append((events[-1][0] + _GIVING_UP_MS, Stop()))
    return [Line(f"bot-{seq}", event, at_ms) for seq, (at_ms, event) in enumerate(events)]


@transaction.atomic
def store(
    deal: Deal,
    level: str,
    lines: list[Line],
    *,
    mode: str = Game.Mode.RACE,  # the end of a solo game would reveal the deal
    goal: int = RUNS_TO_WIN,
    started_at: datetime | None = None,
) -> Game:
    game = Game.objects.create(
        bot=level,
        deal=deal,
        mode=mode,
        goal=goal,
        hints=False,
        started_at=started_at or timezone.now() - timedelta(milliseconds=lines[-1].at_ms),
    )
    log.store_whole_log(game, _until_over(game, lines))
    ending.end(game.pk, Game.Outcome.STOPPED)
    game.refresh_from_db()
    return game


def _until_over(game: Game, lines: list[Line]) -> Iterator[Line]:
    """A sprint ends at its goal."""
    state = LogState.opening(game)
    for line in lines:
        if state.over:
            return
        state = state.after(line)
        yield line
