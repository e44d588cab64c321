from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext

from game.accounts.models import User
from game.accounts.templatetags.players import player_name
from game.engine.cards import SUIT_COUNTS
from game.notices.reading import Reading
from game.play.models import Game
from game.play.phrases import sprint_text, suits_text
from game.races import listing, own_races, showcase
from game.races.models import Race, Seat
from game.races.own_races import OwnRace
from game.races.views import queue

_NAMES_IN_A_ROW = 3

register = template.Library()

register.simple_tag(listing.listing_stamp)
register.simple_tag(listing.open_rooms)
register.simple_tag(listing.live_races)
register.simple_tag(listing.recent_races)
register.simple_tag(listing.live_solo_games)
register.simple_tag(showcase.showcase)
register.simple_tag(own_races.races_of)
register.simple_tag(queue.kept_place)


@register.simple_tag
def races_needing_attention(player: User | None, news: list[Reading]) -> list[OwnRace]:
    """Without those to which the news above them already leads."""
    told = {reading.message.path for reading in news}
    waiting = own_races.races_needing_attention(player)
    return [one for one in waiting if one.race.get_absolute_url() not in told]


@register.simple_tag
def quick_queues() -> list[tuple[int, int]]:
    waiting = listing.waiting_for_quick_race()
    return [(suits, waiting[suits]) for suits in SUIT_COUNTS]


@register.filter
def racer_name(racer: Seat | Game, nickname: str = "") -> str:
    game = racer.ghost if isinstance(racer, Seat) else racer
    if game and game.cast_bot:
        return game.cast_bot.labelled_name
    name = player_name((game or racer).player, nickname)
    if isinstance(racer, Seat) and game:
        return gettext("Ghost of %(name)s") % {"name": name}
    return name


@register.filter
def placed_name(seat: Seat) -> str:
    name = _name_in_room(seat)
    return f"{seat.place}. {name}" if seat.place else name


def _name_in_room(seat: Seat) -> str:
    """The racer's name with their nickname, which public lists do not show."""
    return racer_name(seat, seat.nickname)


@register.filter
def few_names(seats: list[Seat]) -> SafeString:
    return _first_few([racer_name(seat) for seat in seats[:_NAMES_IN_A_ROW]], len(seats))


@register.filter
def few_nicknames(seats: list[Seat]) -> SafeString:
    return _first_few([_name_in_room(seat) for seat in seats[:_NAMES_IN_A_ROW]], len(seats))


def _first_few(names: list[str], among: int) -> SafeString:
    shown = format_html_join(", ", "<bdi>{}</bdi>", ((name,) for name in names))
    return format_html("{} +{}", shown, among - len(names)) if among > len(names) else shown


@register.filter
def terms_line(race: Race) -> str:
    parts = [suits_text(race.deal.suits)]
    if race.rated:
        parts.append(pgettext("race", "Rated"))
    elif sprint := sprint_text(race.goal):
        parts.append(sprint)
    elif race.game_rules.tables:
        parts.append(pgettext("race", "Friendly"))
    if race.match.has_set_rounds:
        numbers = {"round": race.round, "rounds": race.match.rounds}
        parts.append(gettext("Round %(round)s of %(rounds)s") % numbers)
    return " · ".join([*parts, race.format.timing_text(race)])
