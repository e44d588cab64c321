"""A browser in some time zone, that plays dailies by the site's own forms."""

from datetime import UTC, date, datetime
from functools import cache, reduce
from zoneinfo import ZoneInfo

import msgspec
from django.db import transaction
from django.test import Client
from django.utils import timezone

from game.accounts.zones import ZONE_COOKIE
from game.engine.actions import Action
from game.play import ending
from game.play.models import Deal, Game
from game.play.state import LogEntry, LogState
from tools.harness import winning
from tools.harness.sessions import open_session

AUCKLAND, PARIS, LOS_ANGELES = "Pacific/Auckland", "Europe/Paris", "America/Los_Angeles"


class DailyPlayer:
    def __init__(self, player, clock, zone):
        self.player, self.clock, self.client = player, clock, Client()
        self.client.cookies["sessionid"] = open_session(player)
        self.move_to(zone)

    def move_to(self, zone):
        self.zone = self.client.cookies[ZONE_COOKIE] = zone
        return self

    def at(self, day, hour, minute=0):
        """Move the clock on to that time on the player's wall. A bare number is a day of June."""
        day = date(2026, 6, day) if isinstance(day, int) else day
        moment = datetime(day.year, day.month, day.day, hour, minute, tzinfo=ZoneInfo(self.zone))
        assert moment >= self.clock.moment
        self.clock.moment = moment.astimezone(UTC)
        return self

    def start(self, **fields):
        return self._post("/daily/play/", {"suits": 1, "zone": self.zone, **fields})

    def catch_up(self, day, **fields):
        return self._post(f"/daily/{day}/practise/", {"suits": 1, **fields})

    def page(self, day=None):
        return self.client.get(f"/daily/{day}/" if day else "/daily/")

    @property
    def streak(self):
        return self.page().context["dailies"].streak

    def marks(self, day=None):
        weeks = self.page(day).context["month"].weeks
        return {
            cell.day.day: cell.mark.name for week in weeks for cell in week if cell and cell.mark
        }

    def _post(self, path, fields):
        """The game that the form leads to, or None."""
        return Game.objects.filter(
            public_id=self.client.post(path, fields).url.split("/")[2]
        ).first()


def win(game):
    return _end(game, len(winning.ACTIONS), Game.Outcome.WON)


def lose(game):
    return _end(game, len(winning.to_runs(3)), Game.Outcome.STOPPED)


@transaction.atomic
def _end(game, actions, outcome):
    """As `play` would, without storing each move."""
    game = Game.objects.get(pk=game.pk)
    assert game.ended_at is None
    now = timezone.now()
    state = _state_after(actions)._replace(last_ms=game.ms_since_start(now))
    ending.record(game, state, outcome, now)
    return game


@cache
def _state_after(actions):
    entries = (LogEntry("", msgspec.convert(one, Action), 0) for one in winning.ACTIONS[:actions])
    opening = LogState.opening(Game(deal=Deal(seed=winning.SEED, suits=1)))
    return reduce(LogState.after, entries, opening)
