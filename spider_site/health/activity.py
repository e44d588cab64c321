"""Players and games by day, in UTC."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count
from django.db.models.functions import TruncDate
from django.utils import timezone

from game.accounts.models import User
from game.play.models import Game

DAYS = 14


class Day(NamedTuple):
    day: date
    players: int
    games: int
    new_accounts: int


def by_day() -> list[Day]:
    """Today first. It counts the games in which a person made a move, on the day they ended."""
    today = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    since = today - timedelta(days=DAYS - 1)
    games = Game.objects.filter(ended_at__gte=since, bot="", result__moves__gt=0)
    counts = games.values_list(TruncDate("ended_at")).annotate(
        Count("player", distinct=True), Count("pk")
    )
    played = {day: (players, ended) for day, players, ended in counts}
    accounts = User.objects.filter(date_joined__gte=since, is_guest=False)
    joined = dict(accounts.values_list(TruncDate("date_joined")).annotate(Count("pk")))
    days = (today.date() - timedelta(days=back) for back in range(DAYS))
    return [Day(day, *played.get(day, (0, 0)), joined.get(day, 0)) for day in days]
