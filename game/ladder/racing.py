"""Starts a ladder race, in which the rung's bot is a ghost."""

import random

from django.db import transaction

from game.accounts.models import User, lock_player
from game.ladder import fresh_deals, progress
from game.ladder.formats.ladder import Ladder
from game.ladder.models import LadderRace
from game.ladder.rungs import TIME_LIMIT, Rung
from game.play import bot_games, dealing
from game.protocol.errors import ErrorCode, Refused
from game.races.models import Race
from game.races.terms import Terms


@transaction.atomic
def race_against(player: User, rung: Rung) -> Race:
    """Start a race against the rung, or return the one under way. Raises `Refused`."""
    lock_player(player)
    step = progress.steps_of(player)[rung.number - 1]
    if step.running:
        return Race.objects.get(code=step.running)
    if not step.open:
        raise Refused(ErrorCode.FORBIDDEN, "the bot below has yet to be beaten")
    played = fresh_deals.deal_for(player, rung)
    run = played.runs[rung.level]
    entries = bot_games.timed(run.plans(), rung.bot, random.Random(), won=run.won)
    ghost = bot_games.store(dealing.typed_deal(played.seed, rung.suits), rung.level, entries)
    terms = Terms(suits=rung.suits, time_limit=TIME_LIMIT)
    race = Ladder.against(player, ghost, terms, nickname=rung.name)
    LadderRace.objects.create(race=race, rung=rung.slug)
    return race
