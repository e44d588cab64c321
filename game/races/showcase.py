"""The one table that the front page shows: a live public race, or else a replay."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.db.models import QuerySet

from game.engine.cards import RUNS_TO_WIN
from game.engine.records import read_record
from game.engine.views import view
from game.internals.prepared import prepared
from game.play.cast import BOTS, Bot
from game.play.models import Game
from game.protocol.pages import Recording
from game.races import listing
from game.races.models import Race, Seat

# Shown until the site has a race of its own. It is no ladder deal, which it would give away.
BOT_GAME = Path(__file__).with_name("bot_game.json")
BOT = BOTS["vortex"]  # whose level played it
_BOT_STEP_MS = 900
_RACES_LOOKED_AT = 20


class Showcase(NamedTuple):
    """If both are None, the page shows `BOT_GAME`."""

    live: Race | None = None
    winner: Seat | None = None
    bot: Bot = BOT


def showcase() -> Showcase:
    if live := listing.live_races(1):
        return Showcase(live=live[0])
    return Showcase(winner=next(iter(_latest_winner()), None))


@prepared
def _latest_winner() -> QuerySet[Seat]:
    latest = Race.objects.filter(public=True, starts_at__isnull=False, ended_at__isnull=False)
    seats = Seat.objects.filter(
        race__in=latest.order_by("-pk").values("pk")[:_RACES_LOOKED_AT],
        race__goal=RUNS_TO_WIN,
        place=1,
        player__is_active=True,
        game__outcome=Game.Outcome.WON,
        game__result__voided=False,
        game__result__held=False,
    )
    return seats.select_related("race", "player", "game").order_by("-race_id")[:1]


@cache
def bot_recording() -> Recording:
    record = read_record(BOT_GAME.read_bytes())
    *_, end = record.replay()
    actions = [(_BOT_STEP_MS * n, action) for n, action in enumerate(record.actions, start=1)]
    return Recording(view(record.opening(), end.seen), actions)
