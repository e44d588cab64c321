"""Picks a deal that the bot has already played: from the book, or else a `SpareDeal`."""

import random

import msgspec
from django.db.models import Max
from django_tasks import task

from game.accounts.models import User
from game.engine.cards import SuitCount
from game.engine.seeds import pick_seed
from game.ladder import book
from game.ladder.book import PlayedDeal
from game.ladder.models import SpareDeal
from game.play.cast import Bot

RESERVE = 10  # with this many unseen deals or fewer, each race has the worker add a spare


def deal_for(player: User, bot: Bot) -> PlayedDeal:
    """A deal that the player has not seen, or else the book's deal that they saw longest ago."""
    shipped = book.shipped(bot.suits)
    games = player.games.filter(deal__suits=bot.suits)
    of_the_book = games.filter(deal__seed__in=shipped).values_list("deal__seed")
    last_played = dict(of_the_book.annotate(Max("pk")))
    unseen = [played for seed, played in shipped.items() if seed not in last_played]
    if len(unseen) <= RESERVE:
        spares = SpareDeal.objects.filter(suits=bot.suits, runs__has_key=bot.level)
        spares = spares.exclude(seed__in=games.values("deal__seed"))
        unseen += msgspec.convert(list(spares.values()[: RESERVE + 1]), list[PlayedDeal])
    if len(unseen) <= RESERVE:
        add_spare.enqueue(bot.suits)
    return random.choice(unseen) if unseen else shipped[min(shipped, key=last_played.__getitem__)]


@task(priority=-10)  # nobody waits for it
def add_spare(suits: SuitCount) -> None:
    SpareDeal.objects.create(**msgspec.to_builtins(book.completed(PlayedDeal(pick_seed(), suits))))
