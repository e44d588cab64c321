"""The words in a list of past games. Choosing them in the template would cost three times more."""

from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext, pgettext

from game.leaderboards.templatetags.leaderboards import stopwatch
from game.play.models import Game
from game.play.phrases import runs_text, suits_text
from game.preferences.dates import date_text
from game.races.models import Seat

register = template.Library()


@register.simple_tag
def icon(name: str) -> str:
    """For an icon that every row shows, so that it is rendered once."""
    return render_to_string("site/icon.html", {"name": name})


@register.filter
def history_rows(games: list[Game], yours: bool) -> list[dict[str, Any]]:
    this_year = timezone.now().year
    return [_row(game, yours, this_year) for game in games]


def _row(game: Any, yours: bool, this_year: int) -> dict[str, Any]:
    result, seat = game.result, getattr(game, "seat", None)
    rating_change = None if result.voided else getattr(seat, "rating_change", None)
    outcome, look = _outcome(game, seat)
    day = date_text(game.ended_at, "j N")
    date = f"{day} {game.ended_at.year}"
    return {
        "kind": _kind(game, seat),
        "race_link": seat and _may_open(game, seat, yours) and seat.race.get_absolute_url(),
        "suits": suits_text(game.deal.suits),
        "date": date,
        "short_date": day if game.ended_at.year == this_year else date,
        "outcome": outcome,
        "look": look,
        "rating_change": rating_change,
        "held": yours and result.held,
        "won": result.won,
        "time": result.time_ms and stopwatch(result.time_ms),
        "moves": str(result.moves),
        "replay_link": (yours or not game.deal.secret) and f"{game.get_absolute_url()}replay/",
    }


def _may_open(game: Any, seat: Seat, yours: bool) -> bool:
    """Whether the viewer may be given the address of the game's race."""
    return seat.race.public or (yours and (game.in_own_club or not seat.race.format.members_only))


def _kind(game: Game, seat: Seat | None) -> str:
    if game.rules.on_trust and not game.from_the_start:
        return gettext("Imported, from mid-game")
    if label := str(game.rules.label):
        return label
    if seat:
        return gettext("Rated race") if seat.race.rated else gettext("Friendly race")
    if game.result.ranked:
        return gettext("Solo game")
    return gettext("Practice") if game.from_the_start else gettext("Practice, from mid-game")


def _outcome(game: Game, seat: Seat | None) -> tuple[str, str]:
    """The words, and their CSS class."""
    if game.result.voided:
        return gettext("Voided"), "bad-news"
    if seat:
        return _place_text(seat.place), "good-news" if seat.won else "muted"
    if game.result.lost_by_sharing:
        return gettext("Shared, so counted as lost"), "muted"
    if game.result.won:
        return pgettext("game", "Won"), "good-news"
    return runs_text(game.result.runs, game.goal), "muted"


def _place_text(place: int | None) -> str:
    podium = {1: gettext("1st place"), 2: gettext("2nd place"), 3: gettext("3rd place")}
    return podium.get(place or 0) or gettext("No. %(place)s") % {"place": place}
