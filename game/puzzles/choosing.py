"""Which puzzle to show: the one asked for, the day's, or the next that fits a player."""

import random
from datetime import date

from django.db.models import Case, F, When
from django.db.models.functions import Abs

from game.accounts.models import User
from game.puzzles import beginners, stocking
from game.puzzles.models import Puzzle
from game.puzzles.ratings import rating_of

_EASIER_BY = 100  # than the player's rating, so that more are solved than missed
_CANDIDATES = 12
_DAILY_MOVES = (4, 8)


def by_key(key: str) -> Puzzle | None:
    stocking.store_book()
    return Puzzle.objects.filter(key=key.lower()).first()


def next_for(player: User | None, goal: str = "") -> Puzzle:
    """One that they have begun, or else an untried one that suits their level, or else any."""
    stocking.store_book()
    puzzles = Puzzle.objects.filter(goal=goal) if goal else Puzzle.objects.all()
    untried = puzzles
    if player:
        tries = player.puzzle_tries.all()
        if begun := puzzles.filter(pk__in=tries.filter(solved=None).values("puzzle")).first():
            return begun
        untried = puzzles.exclude(pk__in=tries.values("puzzle"))
    if beginners.is_beginner(player):
        short = untried.filter(suits=beginners.SUITS, moves__lte=beginners.MOST_MOVES)
        if shortest := short.order_by("moves", "mu", "key")[:_CANDIDATES]:
            return random.choice(shortest)
    nearest = untried.order_by(Abs(F("mu") - (rating_of(player).mu - _EASIER_BY)), "key")
    return random.choice(nearest[:_CANDIDATES] or puzzles.order_by("?")[:1])


def of_the_day(day: date) -> Puzzle:
    """The puzzles take turns. One query decides, so concurrent requests choose the same one."""
    stocking.store_book()
    in_turn = Puzzle.objects.filter(moves__range=_DAILY_MOVES).order_by(
        Case(When(day=day, then=0), default=1), F("day").asc(nulls_first=True), "pk"
    )
    chosen = in_turn[0]
    if chosen.day != day:
        chosen.day = day
        chosen.save(update_fields=["day"])
    return chosen
