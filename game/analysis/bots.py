"""A bot in a race is a ghost: its whole game is played first, then shown on the race's clock."""

import random
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from game.play import ending, log
from game.play.models import Deal, Game
from game.play.state import Line
from game.protocol.errors import ErrorCode, Refused
from game.protocol.play import Event, Stop
from game.races import ghosts, lobby, matchmaking
from game.races.locking import changing
from game.races.models import Race
from game.solver.bots.levels import LEVELS, paced
from game.solver.bots.playing import play

_GIVING_UP_MS = 8000


def play_ahead(deal: Deal, level: str) -> list[Line]:
    chance = random.Random()
    plans, end = play(deal.board(), LEVELS[level], chance)
    events: list[tuple[int, Event]] = list(paced(plans, LEVELS[level], chance))
    if not end.won:
        events.append((events[-1][0] + _GIVING_UP_MS, Stop()))
    return [Line(f"bot-{seq}", event, at_ms) for seq, (at_ms, event) in enumerate(events)]


@transaction.atomic
def seat(race: Race, asker_pk: int | None, level: str, lines: list[Line]) -> None:
    """Raises `Refused`, and stores nothing, if the room has changed since the bot was asked for."""
    if asker_pk is None:
        raise Refused(ErrorCode.NOT_SEATED, "whoever asked for the bot has gone")
    with changing(race.pk) as locked:
        quick = locked.quick
    if quick:
        matchmaking.take_over(race.pk, asker_pk)
    race.refresh_from_db()
    # A rematch's bots belong to the room, whoever hosts it by now and even if it has started.
    expected = race.series_id is not None
    if not expected:
        lobby.require_host(race, asker_pk)
    game = Game.objects.create(
        bot=level,
        deal=race.deal,
        mode=Game.Mode.RACE,  # the end of a solo game would reveal the deal
        hints=False,
        started_at=timezone.now() - timedelta(milliseconds=lines[-1].at_ms),
    )
    log.store_whole_log(game, lines)
    ending.end(game.pk, Game.Outcome.STOPPED)
    game.refresh_from_db()
    ghosts.seat_ghost(race.pk, game, expected=expected)
