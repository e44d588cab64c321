"""The front page: a welcome for a first visitor, and their own games for a returning player."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from typing import Any

import msgspec
from django.db.models import Exists, QuerySet, Value
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.accounts.guests import current_player
from game.accounts.models import User
from game.accounts.zones import browser_zone
from game.analysis.models import Drill
from game.dailies.calendar import month_of
from game.dailies.history import history_of
from game.internals.prepared import prepared
from game.play import log, long_work, modes, starting
from game.play.models import Game, Result
from game.play.presenting import game_state
from game.preferences.dates import date_text
from game.protocol.play import GameState
from game.puzzles import beginners


@dataclass(frozen=True)
class GameInProgress:
    """Its log is read only if the page has no copy cached for this `pk` and `seq`."""

    pk: int
    seq: int | None

    @cached_property
    def game(self) -> Game:
        return log.games().get(pk=self.pk)

    @cached_property
    def state(self) -> GameState:
        with long_work.reading(self.game):
            return game_state(self.game, log.state_of(self.game), timezone.now())

    @property
    def date(self) -> str:
        """Of a try at a daily."""
        return date_text(self.game.deal.daily.day)

    @property
    def board(self) -> Any:
        """None while the game is paused."""
        return msgspec.to_builtins(self.state.board)


@never_cache
@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return render(request, "home.html")
    dailies = history_of(player, browser_zone(request))
    counting = [one.game_id for one in dailies.tries if one.may_yet_count(dailies.now)]
    latest = dailies.tries[-1].game_id if dailies.tries else ""
    rows = _look_up(player.pk, counting[-1] if counting else "", latest, dailies.now)
    found = {kind for kind, *_ in rows}
    games = {kind: GameInProgress(pk, seq) for kind, pk, seq in rows if pk}
    unhurried = (games[kind] for kind in ("solo", "catching_up") if kind in games)
    context = {
        "in_progress": games.get("daily") or max(unhurried, key=attrgetter("pk"), default=None),
        "has_held_results": "held" in found,
        "newcomer": "newcomer" in found,
        "beginner": "beginner" in found,
        "has_drill_due": "drill" in found,
        "dailies": dailies,
        "month": month_of(dailies.today, dailies),
        "todays_try": dailies.best_tries.get(dailies.today),
    }
    return render(request, "home_returning.html", context)


@prepared
def _look_up(
    player: int, counting_try: str, latest_try: str, now: datetime
) -> QuerySet[Game, tuple[Any, ...]]:
    """Rows of a kind, and for a game its key and `seq`.

    A UNION, so that it is one query and each part can use an index.
    """
    parts = {
        "solo": starting.unfinished_solos(player).filter(log.has_entries(), adopted=False),
        "daily": Game.objects.filter(public_id=counting_try),
        "catching_up": Game.objects.filter(
            log.has_entries(),
            public_id=latest_try,
            mode__in=modes.where(pauses=True),
            ended_at=None,
        ),
        "held": Game.objects.filter(player=player, pk__in=Result.objects.filter(held=True)),
    }
    first, *rest = (
        games.order_by().values_list(Value(kind), "pk", log.last_entry("seq"))
        for kind, games in parts.items()
    )
    played = Result.objects.filter(game__player=player, moves__gt=0)
    due = Drill.objects.filter(player=player, due_at__lte=now)
    traits = {
        "newcomer": User.objects.filter(~Exists(played), pk=player),
        "beginner": beginners.if_beginner(player),
        "drill": User.objects.filter(Exists(due), pk=player),
    }
    flags = (users.values_list(Value(kind), Value(0), Value(0)) for kind, users in traits.items())
    return first.union(*rest, *flags, all=True)
