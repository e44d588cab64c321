"""Starts a ladder race, in which the bot is a ghost."""

import random

from django.db import transaction

from game.accounts.models import User, lock_player
from game.ladder import fresh_deals, progress
from game.ladder.formats.ladder import Ladder
from game.ladder.models import LadderRace
from game.ladder.rungs import TIME_LIMIT
from game.play import bot_games, dealing
from game.play.cast import CAST, Bot
from game.protocol.errors import ErrorCode, Refused
from game.races.models import Race
from game.races.terms import Terms


@transaction.atomic
def race_against(player: User, bot: Bot) -> Race:
    """Start a race against the bot, or return the one under way. Raises `Refused`."""
    lock_player(player)
    step = progress.steps_of(player)[CAST.index(bot)]
    if step.running:
        return Race.objects.get(code=step.running)
    if not step.open:
        raise Refused(ErrorCode.FORBIDDEN, "the bot below has yet to be beaten")
    played = fresh_deals.deal_for(player, bot)
    run = played.runs[bot.level]
    entries = bot_games.timed(run.plans(), bot.paced_level, random.Random(), won=run.won)
    ghost = bot_games.store(dealing.typed_deal(played.seed, bot.suits), bot, entries)
    terms = Terms(suits=bot.suits, time_limit=TIME_LIMIT)
    race = Ladder.against(player, ghost, terms)
    LadderRace.objects.create(race=race, rung=bot.slug)
    return race
