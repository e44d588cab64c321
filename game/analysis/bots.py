"""A bot in a race is a ghost: its whole game is played first, then shown on the race's clock."""

import random

from django.db import transaction

from game.analysis.models import Job
from game.play import bot_games
from game.play.cast import BOTS, Bot
from game.play.models import Deal
from game.play.state import LogEntry
from game.protocol.errors import ErrorCode, Refused
from game.races import ghosts
from game.races.locking import changing


def play_ahead(deal: Deal, bot: Bot) -> list[LogEntry]:
    from game.mind.bots import play  # a web process seats bots too, and must not load numba

    rng = random.Random()
    plans, end = play(deal.board(), bot.paced_level, rng)
    return bot_games.timed(plans, bot.paced_level, rng, won=end.won)


@transaction.atomic
def seat(job: Job, entries: list[LogEntry]) -> None:
    """Answers the job, unless that has been done meanwhile.

    Raises `Refused`, and stores nothing, if the room has changed since the bot was asked for.
    """
    race, asker_pk, bot = job.race, job.asker_id, BOTS[job.bot]
    assert race
    if not Job.objects.unanswered(job.pk).update(status=Job.Status.DONE, percent=100):
        return
    if asker_pk is None:
        raise Refused(ErrorCode.NOT_SEATED, "whoever asked for the bot has gone")
    # The bots of an earlier round belong to the room, whoever hosts it and even if it has started.
    expected = race.round > 1 or race.match.previous_id is not None
    if not expected:
        with changing(race.pk) as locked:
            locked.format.before_bot(locked, asker_pk)
    game = bot_games.store(race.deal, bot, entries, mode=race.mode, goal=race.goal)
    ghosts.seat_ghost(race.pk, game, expected=expected)
