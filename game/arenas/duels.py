"""Starting duels, between two entrants or against the bot that stands in for a rival."""

import random
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from functools import reduce
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.arenas.formats.duel import Duel
from game.arenas.models import Arena, Entrant, Pairing, arena_topic, lock_arena
from game.changes import announce
from game.engine import rules
from game.internals.prepared import prepared
from game.mind.plans import Plan
from game.play import bot_games, dealing
from game.play.cast import BOTS
from game.play.models import Deal, Game
from game.play.state import LogEntry
from game.races import lifecycle
from game.races.clock import milliseconds
from game.races.models import Seat
from game.races.terms import MIN_RACERS, Terms

LAST_CALL = timedelta(seconds=15)  # no duel starts this close to the end
STAND_IN = BOTS["turbo"]


class BotGame(NamedTuple):
    deal: Deal  # yet to be saved
    entries: list[LogEntry]


def is_pairing(arena: Arena, now: datetime) -> bool:
    return arena.starts_at <= now < arena.ends_at - LAST_CALL


@transaction.atomic
def start(arena_pk: int, sides: Sequence[Collection[int]], bot: BotGame | None = None) -> None:
    """Start a duel for each pair of entrants' keys, or for one entrant against the `bot`.

    A duel is dropped if one of its players is no longer free, as when another process came first.
    """
    arena, now = lock_arena(arena_pk), timezone.now()
    if is_pairing(arena, now):
        free = {one.pk: one for one in _free([pk for pks in sides for pk in pks], now)}
        for pks in sides:
            if all(pk in free for pk in pks):
                _start_one(arena, [free[pk] for pk in pks], bot)
    announce(arena_topic(arena_pk))


@prepared
def _free(pks: Collection[int], now: datetime) -> QuerySet[Entrant]:
    there = Entrant.objects.filter(pk__in=pks, present_until__gt=now, paused=False, removed=False)
    return there.exclude(pairings__outcome="").exclude(player=None)


def _start_one(arena: Arena, entrants: list[Entrant], bot: BotGame | None) -> None:
    start = lifecycle.after_countdown()
    terms = _terms(arena, min(_terms(arena).usual_time_limit, arena.ends_at - start))
    race = lifecycle.arrange(
        None, terms, bot.deal if bot else dealing.shuffled(arena.suits), race_format=Duel
    )
    race.starts_at, race.deadline = start, start + race.time_limit
    seats = [
        Seat.objects.create(race=race, player_id=one.player_id, nickname=one.nickname, mark=mark)
        for mark, one in enumerate(entrants, start=1)
    ]
    lifecycle.deal_in(race, seats, start)
    for seat, entrant in zip(seats, entrants, strict=True):
        Pairing(seat=seat, entrant=entrant).save(force_insert=True)
    if bot:
        ghost = bot_games.store(race.deal, STAND_IN, bot.entries, mode=race.mode, goal=race.goal)
        race.seats.create(ghost=ghost, ready=True, mark=MIN_RACERS)
        if ghost.outcome == Game.Outcome.WON:
            won_at = start + timedelta(milliseconds=ghost.result.time_ms)
            race.deadline = min(race.deadline, won_at)
            Game.objects.filter(seat__race=race).update(deadline=race.deadline)
    race.save(update_fields=["starts_at", "deadline"])


def _terms(arena: Arena, time_limit: timedelta | None = None) -> Terms:
    return Terms(
        suits=arena.suits,
        goal=arena.goal,
        time_limit=time_limit,
        fair_undo=True,
        hints=False,
        capacity=MIN_RACERS,
        rounds=1,
        allow_bots=arena.allow_bots,
    )


def play_stand_in(arena: Arena) -> BotGame:
    """The bot's game on a fresh deal. It uses the hints' search, so it needs no worker."""
    from game.mind.hint_search import best_plans  # only a process that needs it loads numpy

    deal, plans, level = dealing.shuffled(arena.suits), list[Plan](), STAND_IN.paced_level
    board = deal.board()
    # More than it can make in time, even at its quickest.
    actions_left = 2 * milliseconds(_terms(arena).usual_time_limit) // level.move_ms
    while len(board.runs) < arena.goal and actions_left > 0 and (ranked := best_plans(board)):
        plans.append(ranked[0])
        board = reduce(rules.apply, ranked[0].actions(), board)
        actions_left -= len(ranked[0].actions())
    won = len(board.runs) >= arena.goal
    return BotGame(deal, bot_games.timed(plans, level, random.Random(), won=won))
