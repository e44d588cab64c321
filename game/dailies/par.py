"""The par: a bot's attempt at a daily. It is as secret as any other, and on no table."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from game.dailies.models import Daily
from game.internals.prepared import prepared
from game.play import access, bot_games
from game.play.cast import BOTS
from game.play.models import Deal, Game
from game.play.state import LogEntry

# Who sets the par, by number of suits.
SETTERS = {1: BOTS["tango"], 2: BOTS["vortex"], 4: BOTS["titan"]}


def for_attempt(attempt: Game, viewer: int | None) -> Game | None:
    """The par, for the player of an attempt that has ended, once the bot has played."""
    is_own_attempt = attempt.mode == Game.Mode.DAILY and access.owns(attempt, viewer)
    if not is_own_attempt or attempt.ended_at is None:
        return None
    return _pars().filter(deal=attempt.deal_id).select_related("result").first()


def dailies_without_par() -> list[Daily]:
    """The dailies that may still be in play, and have no par."""
    return _without_par(timezone.now().date() - timedelta(days=1))


@prepared
def _without_par(since: date) -> QuerySet[Daily]:
    dailies = Daily.objects.filter(day__gte=since).select_related("deal")
    return dailies.filter(~Exists(_pars().filter(deal=OuterRef("deal"))))


@transaction.atomic
def store(daily: Daily, entries: list[LogEntry]) -> None:
    """If two workers played the same daily, only the first game is stored."""
    list(Deal.objects.filter(pk=daily.deal_id).select_for_update(no_key=True).values("pk"))
    if not _pars().filter(deal=daily.deal_id).exists():
        bot_games.store(daily.deal, SETTERS[daily.suits], entries, mode=Game.Mode.DAILY)


def _pars() -> QuerySet[Game]:
    return Game.objects.filter(mode=Game.Mode.DAILY).exclude(bot="")
