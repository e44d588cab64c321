"""Storing a game that a bot has played, at a human pace. Nothing here needs numba."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from game.engine.cards import RUNS_TO_WIN
from game.mind.levels import Level, paced
from game.mind.plans import Plan
from game.play import ending, log, packing
from game.play.cast import Bot
from game.play.models import Deal, Game
from game.play.state import LogEntry, LogState
from game.protocol.play import Event, Stop

_GIVING_UP_MS = 8000


def timed(plans: Sequence[Plan], level: Level, rng: random.Random, *, won: bool) -> list[LogEntry]:
    events: list[tuple[int, Event]] = list(paced(plans, level, rng))
    if not won:
        events.append((events[-1][0] + _GIVING_UP_MS, Stop()))
    return [LogEntry("bot", event, at_ms) for at_ms, event in events]


@transaction.atomic
def store(
    deal: Deal,
    bot: Bot,
    entries: list[LogEntry],
    *,
    mode: str = Game.Mode.RACE,  # the end of a solo game would reveal the deal
    goal: int = RUNS_TO_WIN,
    started_at: datetime | None = None,
) -> Game:
    game = Game.objects.create(
        bot=bot.slug,
        deal=deal,
        mode=mode,
        goal=goal,
        hints=False,
        started_at=started_at or timezone.now() - timedelta(milliseconds=entries[-1].at_ms),
    )
    state = LogState.opening(game)
    for entry in entries:
        if not state.over:  # a sprint ends at its goal
            state = state.after(entry)
    log.store_packed(game.pk, state.seq, packing.pack(entries[: state.seq], state))
    outcome = state.status if state.over else Game.Outcome.STOPPED
    ending.record(game, state, outcome, timezone.now())
    game.refresh_from_db()
    return game
